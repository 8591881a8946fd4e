// #region rules
import type { Body, Turret, Vector } from "gunnery/2d";
import { createGunnery, type Gunnery, type GunneryEvent, type GunOptions, type SceneObject } from "gunnery/phaser";
import Phaser from "phaser";

type Round = "bullet" | "grenade" | "spit" | "spore";
type Sprite = Phaser.Types.Physics.Arcade.SpriteWithDynamicBody;
type Gun = Turret<SceneObject, Round>;
/** No hopper can stop the grenade on the first `surePoints` of its `path`. `bursts` has the likeliest place first. */
type Preview = { path: Vector[]; surePoints: number; bursts: Vector[] };

/** # is earth, X is rock and = is a plank. The hero starts at @, hoppers at h and pods at p. */
const MAP = [
  "                                                                                ",
  "                                                     p                      p   ",
  "                                                   =====                  ===== ",
  "                h                                                               ",
  "            ======                             h           h                    ",
  "                              h             ======       =====        ##        ",
  "                            #####                               ====  ##        ",
  "      =====      ====     #########                                   ##        ",
  "                         ###########     =====              h        ###        ",
  "                        ####      ###                  h  #####      ###  h  p  ",
  "   @       ###      h ######      ###               ############## h ###########",
  "############################   p  #####   h    h  ##############################",
  "################################################################################",
  "################################################################################",
  "################################################################################",
  "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX",
];
const TILE = 24;
const [WIDTH, HEIGHT] = [MAP[0].length * TILE, MAP.length * TILE];
const [GRASS, EARTH, ROCK, PLANK] = [0, 1, 2, 3];
const GRAVITY = { x: 0, y: 1400 };
const HEALTH = { hero: 100, hopper: 30, pod: 70 };
const SPLASH = 70;
/** Hoppers have a layer of their own, so that the grenade's preview can leave them out. */
const LAYERS = { hero: 1, pod: 1, hopper: 2 };
/** The farthest that a hopper can get while a grenade flies, with its own size. */
const HOPPER_REACH = 210;

// An arc is relative to the mount, so it is ahead whichever way the sprite faces.
const AHEAD = { from: -1.2, to: 1.2 };
// What is thrown falls at half the pace of those who jump, and feels the wind.
const THROWN = { gravityScale: 0.5, drag: 0.001, radius: 4, friendlyFire: false };
const BOUNCY = { bounce: Infinity, restitution: 0.3, friction: 1.5, lifetime: 1.3 };

const GUNS = {
  rifle: {
    shell: { data: "bullet", speed: 800, gravityScale: 0, radius: 2, lifetime: 0.4, damage: 5 },
    ...{ arc: AHEAD, range: 230, reload: 0.22, turnRate: 9, barrelLength: 24, spread: 0.03 },
  },
  launcher: {
    shell: { data: "grenade", speed: 520, ...THROWN, ...BOUNCY, damage: 75, splash: SPLASH },
    ...{ reload: 1, turnRate: Infinity, barrelLength: 18 },
  },
  snout: {
    shell: { data: "spit", speed: 400, gravityScale: 0.2, radius: 4, friendlyFire: false, damage: 7 },
    ...{ arc: AHEAD, range: 310, reload: 1.6, turnRate: 4, barrelLength: 18, spread: 0.05 },
  },
  stalk: {
    // It throws no harder than it must.
    shell: { data: "spore", minSpeed: 200, speed: 680, ...THROWN, damage: 20, splash: SPLASH },
    ...{ lob: true, range: 460, reload: 3, turnRate: 2, barrelLength: 24, angle: -Math.PI / 2 },
  },
} satisfies Record<string, GunOptions<SceneObject, Round>>;
// #endregion rules

// #region terrain
class Hills extends Phaser.Scene {
  gunnery!: Gunnery<SceneObject, Round>;
  ground!: Phaser.Tilemaps.TilemapLayer;
  hero!: Sprite;
  rifle!: Gun;
  launcher!: Gun;
  pests!: Phaser.GameObjects.Group;
  #scenery!: Scenery;
  #keys!: Record<string, Phaser.Input.Keyboard.Key>;

  create(): void {
    Phaser.Math.RND.sow(["hills"]); // so that every try starts alike
    this.#scenery = new Scenery(this);
    this.gunnery = createGunnery<SceneObject, Round>(this, { gravity: GRAVITY });
    this.gunnery.drawShells = false;
    this.#addGround();
    this.#addHero();
    this.#addPests();
    this.gunnery.on("hit", (hit) => this.#settle(hit));
    this.gunnery.on("expire", (expiry) => this.#settle(expiry));
    this.gunnery.on("afterStep", (seconds) => this.#draw(seconds));
    this.time.addEvent({ delay: 7000, startAt: 7000, loop: true, callback: () => this.#gust() });
  }

  #addGround(): void {
    const tileAt = (mark: string, x: number, y: number): number =>
      ({ "#": MAP[y - 1]?.[x] === "#" ? EARTH : GRASS, X: ROCK, "=": PLANK })[mark] ?? -1;
    const data = MAP.map((row, y) => [...row].map((mark, x) => tileAt(mark, x, y)));
    const map = this.make.tilemap({ data, tileWidth: TILE, tileHeight: TILE });
    this.ground = map.createLayer(0, map.addTilesetImage("tiles") ?? []) as Phaser.Tilemaps.TilemapLayer;
    this.ground.setCollision([GRASS, EARTH, ROCK]);
    // A tile that collides only on top is one-way for feet, and so for shells too.
    this.ground.forEachTile((tile) => tile.index === PLANK && tile.setCollision(false, false, true, false));
    this.gunnery.addTilemapLayer(this.ground);
    this.physics.world.setBounds(0, -HEIGHT, WIDTH, 2 * HEIGHT);
  }

  /** The adapter sees that the tiles have gone, and so do the guns and any grenade that lay on them. */
  #dig(position: Vector): void {
    for (const touch of this.gunnery.world.overlap({ position, radius: 0.6 * SPLASH })) {
      const { tile } = this.gunnery.identify(touch);
      if (tile?.index !== GRASS && tile?.index !== EARTH) continue;
      this.ground.removeTileAt(tile.x, tile.y);
      this.#scenery.spray({ x: tile.getCenterX(), y: tile.getCenterY() }, "earth", 5);
    }
  }

  /** The wind holds while a grenade flies, so that the grenade keeps to its preview. */
  #gust(): void {
    let isGrenadeFlying = false;
    this.gunnery.world.shells.forEach(({ data }) => {
      isGrenadeFlying ||= data === "grenade";
    });
    if (isGrenadeFlying) return;
    this.gunnery.world.wind = { x: 60 * Phaser.Math.RND.pick([-4, -3, -2, 2, 3, 4]), y: 0 };
  }
  // #endregion terrain

  // #region fighters
  /** Arcade moves the sprite. Its body follows, with Arcade's hitbox for a shape. */
  #addFighter(kind: keyof typeof HEALTH, { x, y }: Vector): Sprite {
    const sprite = this.physics.add.sprite(x, y, kind).setCollideWorldBounds().setMaxVelocity(400, 800).setDepth(2);
    sprite.setName(kind).setBodySize(sprite.width - 6, sprite.height);
    this.physics.add.collider(sprite, this.ground);
    this.gunnery.addBody(sprite, {
      team: kind === "hero" ? "hero" : "pests",
      health: HEALTH[kind],
      layer: LAYERS[kind],
    });
    return sprite;
  }

  /** From here on the gun keeps its place on the sprite, and flips with it. */
  #arm(mount: Sprite, name: keyof typeof GUNS, x: number, y: number, depth: number): Gun {
    const art = this.add.image(mount.x + x, mount.y + y, name);
    art.setOrigin(0.15, 0.5).setDepth(depth);
    mount.once("destroy", () => art.destroy());
    return this.gunnery.addTurret(art, { ...GUNS[name], mount });
  }

  #addHero(): void {
    this.hero = this.#addFighter("hero", placesOf("@")[0]);
    this.rifle = this.#arm(this.hero, "rifle", 2, 4, 3);
    this.launcher = this.#arm(this.hero, "launcher", -11, -8, 1);
    this.cameras.main.startFollow(this.hero, true, 0.12, 0.05, 0, -90);
    this.#keys = this.input.keyboard?.addKeys("A,D,W,LEFT,RIGHT,UP,SPACE") as Record<string, Phaser.Input.Keyboard.Key>;
    // The trigger stays down until the grenade has left, so a throw is not lost to the reload.
    this.input.on("pointerup", () => {
      this.launcher.trigger = true;
    });
    this.gunnery.on("fire", ({ turret, position, data }) => {
      turret.trigger = false;
      if (data === "grenade") byId("notice").hidden = true;
      this.#scenery.spray(position, data, 1);
    });
  }

  /** Their guns need no orders: they lead the hero, and allow for gravity and the wind. */
  #addPests(): void {
    this.pests = this.add.group();
    for (const place of placesOf("p")) {
      const pod = this.#addFighter("pod", place);
      this.#arm(pod, "stalk", 0, -6, 1);
      this.pests.add(pod);
    }
    for (const place of placesOf("h")) {
      const hopper = this.#addFighter("hopper", place);
      this.#arm(hopper, "snout", 6, 2, 3);
      this.pests.add(hopper.setFlipX(true));
    }
  }

  override update(time: number): void {
    if (this.hero.active) this.#steer(time);
    for (const hopper of this.pests.getMatching("name", "hopper") as Sprite[]) this.#hop(hopper, time);
  }

  #steer(time: number): void {
    const { hero } = this;
    const { A, D, W, LEFT, RIGHT, UP, SPACE } = this.#keys;
    const way = +(D.isDown || RIGHT.isDown || held.has("right")) - +(A.isDown || LEFT.isDown || held.has("left"));
    const { down } = hero.body.blocked;
    hero.setVelocityX(190 * way).setTexture(!down || (way !== 0 && time % 240 < 120) ? "stride" : "hero");
    if (way !== 0) hero.setFlipX(way < 0);
    if (down && (W.isDown || UP.isDown || SPACE.isDown || held.has("jump"))) hero.setVelocityY(-570);
    // The hero scrambles up any wall but the map's ends, so no crater is a trap.
    const isClimbing = hero.body.onWall() && hero.x > TILE && hero.x < WIDTH - TILE;
    if (isClimbing) hero.setVelocityY(Math.min(hero.body.velocity.y, -220));
    const atEase = { x: hero.x + (hero.flipX ? -300 : 300), y: hero.y - 100 };
    this.launcher.aimAt(this.#isAiming ? this.gunnery.pointer : atEase);
  }

  get #isAiming(): boolean {
    const { isDown, wasTouch, moveTime } = this.input.activePointer;
    return isDown || this.launcher.trigger || (!wasTouch && moveTime > 0);
  }

  /** It sits a moment, then leaps: toward the hero from afar, and either way when it is close. */
  #hop(hopper: Sprite, time: number): void {
    const { RND } = Phaser.Math;
    const gap = this.hero.x - hopper.x;
    hopper.setFlipX(gap < 0);
    if (!hopper.body.blocked.down) return;
    hopper.setVelocityX(0);
    if (Math.abs(gap) > 380 || time < (hopper.getData("restsUntil") ?? 0)) return;
    const way = Math.abs(gap) > 150 ? Math.sign(gap) : RND.sign();
    hopper.setVelocity(way * RND.between(70, 140), -RND.between(400, 600));
    hopper.setData("restsUntil", time + RND.between(1000, 1700));
  }
  // #endregion fighters

  // #region hits
  /** The world has taken off the damage already. What is left is to show it, dig, and clear away the dead. */
  #settle(event: Exclude<GunneryEvent<SceneObject, Round>, { type: "fire" }>): void {
    if (event.splash) {
      this.#scenery.burst(event.position, event.data);
      this.#dig(event.position);
    }
    if (event.type === "hit" && event.outcome === "stop") this.#scenery.spray(event.position, event.data, 3);
    for (const { body, object, killed } of [...(event.type === "hit" ? [event] : []), ...(event.splash ?? [])]) {
      if (object === this.hero) this.cameras.main.shake(100, 0.004);
      if (!killed) continue;
      this.#scenery.spray(body.position, object === this.hero ? "bullet" : "spit", 24);
      object?.destroy();
      const hero = this.gunnery.bodyOf(this.hero);
      if (hero && hero.health > 0) hero.health = Math.min(HEALTH.hero, hero.health + 5);
      if (!hero || this.pests.getLength() === 0) showEnding(hero ? "The hills are clear" : "Overrun");
    }
  }

  /** The path is exact, with the wind and every bounce. But hoppers leap at random, so one may cut it short. */
  preview(): Preview {
    const { gunnery, launcher } = this;
    const { speed, ...grenade } = GUNS.launcher.shell;
    const velocity = { x: speed * launcher.direction.x, y: speed * launcher.direction.y };
    const launch = { position: launcher.muzzle, velocity, owner: gunnery.bodyOf(this.hero) };
    const path = evenlySpaced(gunnery.world.trace({ ...grenade, ...launch, mask: ~LAYERS.hopper }).points);
    const hoppers = this.pests.getMatching("name", "hopper") as Sprite[];
    const inReach = path.findIndex((point) => hoppers.some((hopper) => distance(point, hopper) < HOPPER_REACH));
    const end = path[path.length - 1];
    if (inReach < 0) return { path, surePoints: path.length, bursts: [end] };
    // This trace has the hoppers in it, and supposes that they keep moving as they are.
    const guess = launcher.trace().points.at(-1) ?? end;
    return { path, surePoints: inReach, bursts: distance(guess, end) > 1 ? [guess, end] : [end] };
  }

  #draw(seconds: number): void {
    const { world } = this.gunnery;
    const scenery = this.#scenery;
    scenery.begin(world.wind.x * seconds);
    world.shells.forEach(({ position, data, radius }) => void scenery.dot(position, data, radius + 1));
    for (const body of this.gunnery.bodies) if (body.team) scenery.healthBar(body);
    if (this.hero.active && this.#isAiming) scenery.preview(this.preview(), this.launcher.reloadLeft === 0);
    showReadings(this.gunnery.bodyOf(this.hero)?.health ?? 0, this.pests.getLength(), world.wind.x);
  }
}
// #endregion hits

// #region art
const COLORS = { bullet: 0xffe9a0, grenade: 0xffb62e, spit: 0xb6f25c, spore: 0xff6ad5, earth: 0x8a5a3c };
const INKS: Record<string, string> = {
  ...{ k: "#1d1a2b", w: "#fff6e0", s: "#f5c08e", b: "#3fa7d6", n: "#27608f", o: "#ffb62e", m: "#aab3c5", r: "#565d75" },
  ...{ g: "#8fd14f", d: "#4f9440", e: "#8a5a3c", f: "#70462f", t: "#dba463", p: "#e0529f", v: "#8e2f7a" },
};
const TORSO = "..oooo.. .oooooo. .ooooooo .fssksk. .fsssss. ..ssss.. nbbbbbb. nbbbbbb. nbkkokb.";
/** Rows of pixels, in the inks above. The tiles are four pictures side by side. */
const PICTURES = {
  hero: `${TORSO} ..nnnn.. ..n..n.. ..kk.kk.`,
  stride: `${TORSO} .nnnnnn. kn....n. k.....kk`,
  hopper: "..ww.ww... ..wk.wk... .gggggggg. gggggggggg gdgggggggg gggggwwwg. .ddgwwwd.. ddd..ddd..",
  pod: "...pppp... .ppwppppp. pppppppwpp pwpppppppp ppppwppppv .vvvvvvvv. ...wwww... ..wwwwww..",
  rifle: "ff.rr.... ffmmmmmmm .sr.s....",
  launcher: "rrrrrro rmmmmmo rrrrrro",
  snout: "....dd gggggk ....dd",
  stalk: ".......pp vvvvvvvpk vvvvvvvpk .......pp",
  dot: "ww ww",
  tiles: `ggggggggeeeeeeeemmmmmmmrtttttttf gggdggggeefeeeeemrrrrrrkeeeeeeef dgdddgddeeeeeeeemrrrrrrk.f....f.
    fdffdfdfeeeeeffemrrrrrrk........ eeeeeeeeeeeeeeeemrrrrrrk........ eefeeeeeteeeeeeemrrrrrrk........
    eeeeeeteeeefeeeemrrrrrrk........ eeeeeeeeeeeeeeeerkkkkkkk........`,
};

function placesOf(mark: string): Vector[] {
  return MAP.flatMap((row, y) =>
    [...row].flatMap((at, x) => (at === mark ? [{ x: (x + 0.5) * TILE, y: y * TILE }] : [])),
  );
}

const distance = Phaser.Math.Distance.BetweenPoints;

/** The same line with a point about every 6 pixels, for drawing dashes. */
function evenlySpaced(points: Vector[]): Vector[] {
  const spaced = [points[0]];
  for (const [index, to] of points.slice(1).entries()) {
    const from = points[index];
    const steps = Math.ceil(distance(from, to));
    for (let step = 1; step <= steps; step++) {
      const point = new Phaser.Math.Vector2(from).lerp(to, step / steps);
      if (distance(point, spaced[spaced.length - 1]) >= 6) spaced.push(point);
    }
  }
  return [...spaced, points[points.length - 1]];
}

/** All that is only for show. */
class Scenery {
  readonly #scene: Phaser.Scene;
  readonly #ink: Phaser.GameObjects.Graphics;
  readonly #sparks: Phaser.GameObjects.Particles.ParticleEmitter;
  readonly #caption: Phaser.GameObjects.Text;
  #blown = 0;

  constructor(scene: Phaser.Scene) {
    this.#scene = scene;
    for (const [name, picture] of Object.entries(PICTURES))
      if (!scene.textures.exists(name)) this.#paint(name, picture);
    scene.add.circle(520, 105, 46, 0xffc9a0, 0.55).setScrollFactor(0.1, 1);
    for (const [far, color] of [0x8a5f96, 0x654a82, 0x463a68].entries()) {
      const hills = scene.add.graphics().fillStyle(color);
      hills.setScrollFactor(0.2 + 0.2 * far, 1);
      for (let x = -WIDTH / 2; x < 1.5 * WIDTH; x += TILE) {
        const rise = 34 * Math.sin(x / 150 + 2 * far) + 14 * Math.sin(x / 53 + far);
        hills.fillRect(x, 130 + 45 * far + 6 * Math.round(rise / 6), TILE, HEIGHT);
      }
    }
    // What lies behind the earth, and shows in a crater.
    for (const x of Array.from(MAP[0], (_, column) => column)) {
      const top = MAP.findIndex((row) => row[x] === "#") * TILE + 9;
      scene.add.rectangle(x * TILE, top, TILE, 2 * HEIGHT, 0x3a2622).setOrigin(0);
    }
    this.#ink = scene.add.graphics().setDepth(4);
    const lettering = {
      font: "bold 13px sans-serif",
      align: "center",
      stroke: "#1d1a2b",
      strokeThickness: 3,
      resolution: 3,
    };
    this.#caption = scene.add.text(0, 0, "A guess:\nhoppers move", lettering).setOrigin(0.5, 1).setDepth(4);
    const flying = { speed: { min: 40, max: 240 }, gravityY: 600, lifespan: 450, scale: { start: 1.1, end: 0.2 } };
    this.#sparks = scene.add.particles(0, 0, "dot", { ...flying, emitting: false }).setDepth(4);
  }

  /** Starts a frame: fits the camera to the page, and carries the streaks of wind along. */
  begin(blown: number): void {
    const camera = this.#scene.cameras.main;
    camera.setZoom(Math.min(camera.height / (HEIGHT + 60), camera.width / 520));
    camera.setBounds(6, -2 * HEIGHT, WIDTH - 12, 3 * HEIGHT + 40);
    this.#blown += blown;
    this.#caption.setVisible(false);
    this.#ink.clear().fillStyle(0xffffff, 0.3);
    for (let streak = 0; streak < 50; streak++) {
      const x = Phaser.Math.Wrap(streak * 397 + this.#blown * (1 + (streak % 3) / 4), 0, WIDTH);
      this.#ink.fillRect(x, 230 - ((streak * 131) % 400), 14 + (streak % 4) * 6, 1.5);
    }
  }

  dot({ x, y }: Vector, round: Round, radius: number): void {
    this.#ink.fillStyle(0x1d1a2b).fillCircle(x, y, radius + 1.5);
    this.#ink.fillStyle(COLORS[round]).fillCircle(x, y, radius);
  }

  healthBar({ position: { x, y }, health, data }: Body<SceneObject>): void {
    const share = health / HEALTH[data.name as keyof typeof HEALTH];
    if (share === 1) return;
    this.#ink.fillStyle(0x1d1a2b).fillRect(x - 16, y - 32, 32, 6);
    this.#ink.fillStyle(data.name === "hero" ? 0x9bd35a : 0xff5d43).fillRect(x - 15, y - 31, 30 * share, 4);
  }

  /** What is sure is drawn solid, and what is a guess is dashed. */
  preview({ path, surePoints, bursts }: Preview, isLoaded: boolean): void {
    const [ink, isGuess] = [this.#ink, surePoints < path.length];
    ink.lineStyle(2, 0xfff6e0, isLoaded ? 0.85 : 0.3);
    for (const [index, to] of path.slice(1).entries()) {
      if (index < surePoints || index % 2 === 0) ink.lineBetween(path[index].x, path[index].y, to.x, to.y);
    }
    const dash = Math.PI / 24;
    for (const { x, y } of bursts) {
      if (!isGuess) ink.strokeCircle(x, y, SPLASH);
      else
        for (let at = 0; at < 48; at += 2)
          ink
            .beginPath()
            .arc(x, y, SPLASH, at * dash, (at + 1) * dash)
            .strokePath();
    }
    this.#caption.setVisible(isGuess).setPosition(bursts[0].x, bursts[0].y - SPLASH);
  }

  spray({ x, y }: Vector, kind: keyof typeof COLORS, count: number): void {
    this.#sparks.setParticleTint(COLORS[kind]).explode(count, x, y);
  }

  burst(position: Vector, round: Round): void {
    const flash = this.#scene.add.circle(position.x, position.y, SPLASH, COLORS[round]).setDepth(4).setScale(0.5);
    this.#scene.tweens.add({ targets: flash, scale: 1, alpha: 0, duration: 280, onComplete: () => flash.destroy() });
    this.#scene.cameras.main.shake(140, 0.005);
    this.spray(position, round, 16);
  }

  #paint(name: string, picture: string): void {
    const rows = picture.split(/\s+/);
    const texture = this.#scene.textures.createCanvas(name, 3 * rows[0].length, 3 * rows.length);
    if (!texture) return;
    for (const [y, row] of rows.entries()) {
      for (const [x, ink] of [...row].entries()) {
        texture.context.fillStyle = INKS[ink] ?? "transparent";
        texture.context.fillRect(3 * x, 3 * y, 3, 3);
      }
    }
    texture.refresh();
  }
}
// #endregion art

// #region page
const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

/** The touch buttons that are down. */
const held = new Set<string>();
for (const id of ["left", "right", "jump"]) {
  const button = byId(id);
  button.onpointerdown = ({ pointerId }: PointerEvent): void => {
    // A touch belongs to the button that it began on until it is released. Then a thumb can slide to the next.
    button.releasePointerCapture(pointerId);
    held.add(id);
  };
  button.onpointerenter = ({ buttons }: PointerEvent): unknown => buttons > 0 && held.add(id);
  button.onpointerup = button.onpointerleave = (): unknown => held.delete(id);
  button.oncontextmenu = (event: Event): void => event.preventDefault();
}

function showReadings(health: number, pests: number, wind: number): void {
  const arrows = (wind < 0 ? "‹" : "›").repeat(Math.abs(wind) / 60);
  (byId("health") as HTMLMeterElement).value = health;
  // A screen reader says an output again each time that it is written.
  for (const [id, text] of Object.entries({ pests: String(pests), wind: arrows })) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }
}

/** The first side to fall has lost, whatever is still in the air. */
function showEnding(outcome: string): void {
  if (!byId("ending").hidden) return;
  byId("outcome").textContent = outcome;
  byId("ending").hidden = false;
  byId("again").focus();
}

byId("again").onclick = (): void => {
  byId("ending").hidden = true;
  scene.scene.restart();
};

export const scene = new Hills();
export const game = new Phaser.Game({
  scene,
  parent: "stage",
  transparent: true,
  pixelArt: true,
  scale: { mode: Phaser.Scale.RESIZE },
  physics: { default: "arcade", arcade: { gravity: GRAVITY } },
  // A thumb on a touch button is not the pointer that aims.
  input: { windowEvents: false },
  audio: { noAudio: true },
  banner: false,
});
// #endregion page
