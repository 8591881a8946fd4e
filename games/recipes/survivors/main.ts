// #region rules
import { circle, type ShellOptions, type TurretOptions, type Vector, World } from "gunnery/2d";
import { createGunnery } from "gunnery/pixi";
import {
  Application,
  Container,
  Graphics,
  Particle,
  ParticleContainer,
  Rectangle,
  Sprite,
  Texture,
  TilingSprite,
} from "pixi.js";

type MonsterKind = keyof typeof MONSTERS;
type Weapon = "gun" | "boomerang" | "spark" | "rocket";
/** The `data` of a shell. Curses are the monsters' bullets. */
type Bullet = Weapon | "curse";
type Upgrade = Weapon | "boots" | "heart";

/** Seconds until dawn. */
const NIGHT = 150;
/** The screen always shows a circle of this radius from corner to corner, and monsters appear just outside it. */
const VIEW = 600;
const HERO_RADIUS = 11;
const TOP_LEVEL = 5;
/** Each side's bullets have the other side's layer as their `mask`, and so pass through their own. */
const [MONSTER_LAYER, HERO_LAYER] = [1, 2];
const CURSE = { radius: 5, damage: 10, lifetime: 5, team: "monsters", mask: HERO_LAYER, data: "curse" } as const;

/** `from` is when they first come, in seconds, and `share` how common they are. */
const MONSTERS = {
  ghoul: { radius: 9, health: 3, speed: 42, bite: 16, worth: 1, from: 0, share: 10 },
  bat: { radius: 7, health: 1, speed: 92, bite: 10, worth: 1, from: 20, share: 3 },
  ogre: { radius: 20, health: 45, speed: 34, bite: 45, worth: 8, from: 45, share: 0.35 },
};

const UPGRADES: Record<Upgrade, [name: string, about: string]> = {
  gun: ["Gun", "Aims itself, and fires faster and through more."],
  boomerang: ["Boomerangs", "They circle back, and cut again and again."],
  spark: ["Sparks", "A spiral that grows into a storm."],
  rocket: ["Rockets", "They seek, speed up and explode."],
  boots: ["Boots", "Run faster, and pull in gems from further."],
  heart: ["Heart", "Heals you."],
};

interface Volley {
  perSecond: number;
  speed: number;
  /** Radians from each shot's heading to the next. */
  turn: number;
  shell: ShellOptions<Bullet>;
}

/** The weapons that fire all round the hero, by their level. */
const VOLLEYS: Record<Exclude<Weapon, "gun">, (level: number) => Volley> = {
  // A curve of 2.4 radians a second at this speed is a circle of radius 100, which ends where it began.
  boomerang: (level) => ({
    perSecond: 0.9 * level,
    speed: 240,
    turn: 2.4,
    shell: { curve: 2.4, pierce: Infinity, rehit: 0.15, radius: 14, damage: 1 + level, lifetime: 2.6 },
  }),
  spark: (level) => ({
    perSecond: 30 * level ** 2.6,
    speed: 140 + 60 * Math.random(),
    turn: (2 * Math.PI) / (level + 2) + 0.09 / level ** 2.6,
    shell: { curve: -0.45, radius: 2, damage: 1 / level ** 0.6, lifetime: 3 },
  }),
  rocket: (level) => ({
    perSecond: 0.9 * level,
    speed: 40,
    turn: 2.4,
    shell: {
      thrust: { acceleration: 420, maxSpeed: 560 },
      homing: { turnRate: 3, retarget: true },
      radius: 4,
      damage: 6 + 3 * level,
      splash: 50 + 8 * level,
      lifetime: 3,
    },
  }),
};
// #endregion rules

// #region art
/** Each picture is a list of coloured paths in a square from −16 to 16. Whatever flies points right. */
const PICTURES = {
  hero: {
    "#ffffff55": "M0-16a16 16 0 1 0 .1 0z",
    "#4cc9f0": "M-11 14q0-16 11-16t11 16z",
    "#ffe3c2": "M0-10a7 7 0 1 0 .1 0z",
    "#1d6fd1": "M-12-6L0-16l12 10z",
  },
  barrel: { "#f3ecd9": "M4-2h12v4H4z" },
  ghoul: { "#5f9e57": "M-12 13V-2a12 12 0 0 1 24 0v15l-6-4-6 4-6-4z", "#10200f": "M-7-4h5v6h-5zM2-4h5v6H2z" },
  bat: { "#a877e0": "M-16-8L-4-3l1-6 3 4 3-4 1 6 12-5-3 14-5-3-8 9-8-9-5 3z", "#fff": "M-4 0h3v3h-3zM1 0h3v3H1z" },
  ogre: {
    "#c9503c": "M0-12a12 12 0 1 0 .1 0z",
    "#ffe9c4": "M-11-5l-3-10 9 5zM11-5l3-10-9 5zM-7-3l5 2v3h-5zM7-3L2-1v3h5zM-5 6H5v2H-5z",
  },
  gun: { "#fff3b0": "M-12 0l16-3 4 3-4 3z" },
  boomerang: { "#ff9ecb": "M-6-15Q22 0-6 15L-9 10Q6 0-9-10z" },
  spark: { "#ffc247c0": "M-5 0l6-2 2 2-2 2z" },
  rocket: { "#ff7b2e": "M-16 0l12-4v8z", "#f3ecd9": "M-6-6l3 3h7l5 3-5 3h-7l-3 3z" },
  curse: { "#ff2d55": "M0-9a9 9 0 1 0 .1 0zM-16 0L-2-8V8z", "#fff": "M0-5a5 5 0 1 0 .1 0z" },
  gem: { "#5df2ff": "M0-6l4 6-4 6-4-6z" },
  puff: { "#fff": "M0-15a15 15 0 1 0 .1 0z" },
};
type Picture = keyof typeof PICTURES;

function paint(width: number, height: number, draw: (pen: CanvasRenderingContext2D) => void): Texture {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  draw(canvas.getContext("2d") as CanvasRenderingContext2D);
  return Texture.from({ resource: canvas, resolution: 2 });
}

// The particles of one container must share a source, so all the pictures are on one sheet.
const NAMES = Object.keys(PICTURES) as Picture[];
const { source } = paint(72 * NAMES.length, 72, (pen) => {
  NAMES.forEach((name, index) => {
    pen.setTransform(2, 0, 0, 2, 72 * index + 36, 36);
    for (const [fillStyle, path] of Object.entries(PICTURES[name]))
      Object.assign(pen, { fillStyle }).fill(new Path2D(path));
  });
});
const frameAt = (index: number): Texture => new Texture({ source, frame: new Rectangle(36 * index, 0, 36, 36) });
const TEXTURES = Object.fromEntries(NAMES.map((name, index) => [name, frameAt(index)])) as Record<Picture, Texture>;

const grass = paint(512, 512, (pen) => {
  Object.assign(pen, { fillStyle: "#141c22" }).fillRect(0, 0, 512, 512);
  pen.fillStyle = "#22323a";
  for (let tuft = 1; tuft < 24; tuft++)
    pen.fill(new Path2D(`M${(tuft ** 2 * 89) % 490} ${21 * tuft}l3-13 4 9 4-15 4 15 4-9 3 13z`));
});

function particleOf(picture: Picture, { x, y }: Vector, scale = 1): Particle {
  return new Particle({ texture: TEXTURES[picture], anchorX: 0.5, anchorY: 0.5, x, y, scaleX: scale, scaleY: scale });
}

/** Removes any number of particles in one pass. */
function keepOnly(layer: ParticleContainer, keep: (particle: Particle) => boolean): void {
  layer.particleChildren = (layer.particleChildren as Particle[]).filter(keep);
  layer.update();
}
// #endregion art

// #region scene
export const app = new Application();
const ground = app.stage.addChild(new TilingSprite({ texture: grass }));
/** The world is in this container's pixels, so scrolling and zooming it moves nothing in the fight. */
const field = app.stage.addChild(new Container());

const dynamicProperties = { position: true, rotation: true, vertex: true, uvs: true, color: true };
const addLayer = (): ParticleContainer =>
  field.addChild(new ParticleContainer({ texture: TEXTURES.gem, dynamicProperties }));
export const [gems, horde, puffs, bullets] = [addLayer(), addLayer(), addLayer(), addLayer()];
export const hero = field.addChild(new Container());
const heroPicture = hero.addChild(new Sprite({ texture: TEXTURES.hero, anchor: 0.5, scale: 1.2 }));
const barrel = hero.addChild(new Sprite({ texture: TEXTURES.barrel, anchor: 0.5, scale: 1.4 }));

export const gunnery = createGunnery<unknown, Bullet>(field);
gunnery.drawShells = false;

const newGame = () => ({
  time: 0,
  health: 100,
  kills: 0,
  level: 1,
  experience: 0,
  levels: { gun: 1, boomerang: 1, spark: 0, rocket: 0, boots: 0, heart: 0 } as Record<Upgrade, number>,
  /** How many monsters, and shots of each weapon, are due so far. The whole part of each has been made. */
  due: { monster: 0, curse: 0, boomerang: 0, spark: 0, rocket: 0 },
});
export const game = newGame();

/** A monster is its particle. The adapter keeps a body on it, for as long as it is in the horde. */
class Monster extends Particle {
  readonly kind: MonsterKind;
  isDead = false;

  constructor(kind: MonsterKind) {
    const scale = MONSTERS[kind].radius / 12;
    super({ texture: TEXTURES[kind], anchorX: 0.5, anchorY: 0.5, scaleX: scale, scaleY: scale });
    this.kind = kind;
  }
}

/** The shape is in a picture's own pixels, and scales with each monster. */
const MONSTER_SHAPE = circle(12);

function begin(): void {
  Object.assign(game, newGame());
  for (const layer of [gems, horde, puffs]) layer.removeParticles();
  hero.position.set(0, 0);
  gunnery.world = new World();
  gunnery.addBody(hero, { team: "hero", shape: circle(HERO_RADIUS), layer: HERO_LAYER });
  gunnery.addTurret(barrel, { range: 330, turnRate: 14, barrelLength: 22, ...gunAt(1) });
  gunnery.addInstances(horde, (particle) => ({
    team: "monsters",
    layer: MONSTER_LAYER,
    shape: MONSTER_SHAPE,
    health: MONSTERS[(particle as Monster).kind].health * (1 + (game.time / 62) ** 2),
  }));
  for (let gap = 240; gap < VIEW; gap += 12) spawn(gap);
}

function gunAt(level: number): TurretOptions<unknown, Bullet> {
  return {
    reload: 0.36 / level,
    shell: {
      speed: 700,
      radius: 3,
      damage: 2 + level,
      pierce: level - 1,
      lifetime: 0.8,
      mask: MONSTER_LAYER,
      data: "gun",
    },
  };
}
// #endregion scene

// #region monsters
const distance = (a: Vector, b: Vector): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

/** Counts up something that comes so many times a second, and calls `make` with the number of each that is due. */
function atRate(name: keyof typeof game.due, perSecond: number, seconds: number, make: (count: number) => void): void {
  const before = Math.floor(game.due[name]);
  game.due[name] += perSecond * seconds;
  for (let count = before; count < Math.floor(game.due[name]); count++) make(count);
}

function place(monster: Monster, angle: number, gap = VIEW + 30): void {
  monster.x = hero.x + gap * Math.cos(angle);
  monster.y = hero.y + gap * Math.sin(angle);
}

function spawn(gap?: number): void {
  if (horde.particleChildren.length >= 3000) return;
  const kinds = (Object.keys(MONSTERS) as MonsterKind[]).filter((kind) => game.time >= MONSTERS[kind].from);
  let roll = Math.random() * kinds.reduce((sum, kind) => sum + MONSTERS[kind].share, 0);
  const kind = kinds.find((kind) => {
    roll -= MONSTERS[kind].share;
    return roll < 0;
  });
  place(horde.addParticle(new Monster(kind ?? "ghoul")) as Monster, 2 * Math.PI * Math.random(), gap);
}

/** A monster that is far enough away to be dodged casts a slow curse at the hero. */
function curse(): void {
  const casters = horde.particleChildren.filter((monster) => distance(monster, hero) > 220);
  const position = casters[Math.floor(Math.random() * casters.length)];
  if (!position) return;
  const scale = 150 / distance(position, hero);
  const { x, y } = position;
  gunnery.world.fire({ ...CURSE, position: { x, y }, velocity: { x: (hero.x - x) * scale, y: (hero.y - y) * scale } });
}

/** The last monster to be seen in each cell of a grid that wraps round. The next one there is pushed away from it. */
const occupants = new Array<Monster | undefined>(128 * 128);

function moveMonsters(seconds: number): void {
  const { x, y } = hero;
  occupants.fill(undefined);
  for (const monster of horde.particleChildren as Monster[]) {
    const { speed, radius, bite } = MONSTERS[monster.kind];
    const gap = distance(monster, { x, y }) || 1;
    // One that is left behind comes back ahead. The adapter sees a teleport, so no bullet hits it on the way.
    if (gap > VIEW + 150) place(monster, Math.atan2(y - monster.y, x - monster.x) + Math.random() - 0.5);
    else if (gap < radius + HERO_RADIUS) game.health -= bite * seconds;
    else {
      monster.x += ((x - monster.x) / gap) * speed * seconds;
      monster.y += ((y - monster.y) / gap) * speed * seconds;
    }
    const cell = ((monster.x >> 4) & 127) * 128 + ((monster.y >> 4) & 127);
    const other = occupants[cell];
    occupants[cell] = monster;
    if (!other) continue;
    const push = (90 * seconds) / (distance(monster, other) || 1);
    monster.x += (monster.x - other.x) * push;
    monster.y += (monster.y - other.y) * push;
  }
}
// #endregion monsters

// #region fighting
/** Where the player wants to go. Its length is at most 1. */
export const steering = { x: 0, y: 0 };
const experienceNeeded = (): number => Math.round(4 + 3 * game.level + 0.2 * game.level ** 3.2);

gunnery.on("beforeStep", (seconds) => {
  game.time += seconds;
  const speed = 115 + 15 * game.levels.boots;
  hero.position.set(hero.x + steering.x * speed * seconds, hero.y + steering.y * speed * seconds);
  atRate("monster", 5 + 270 * (game.time / NIGHT) ** 2, seconds, () => spawn());
  atRate("curse", 0.3 + game.time / 100, seconds, curse);
  moveMonsters(seconds);

  for (const weapon of ["boomerang", "spark", "rocket"] as const) {
    const volley = (): Volley => VOLLEYS[weapon](game.levels[weapon]);
    atRate(weapon, volley().perSecond, seconds, (count) => {
      const { speed, turn, shell } = volley();
      const velocity = { x: speed * Math.cos(count * turn), y: speed * Math.sin(count * turn) };
      gunnery.world.fire({
        ...shell,
        position: hero.position,
        velocity,
        team: "hero",
        mask: MONSTER_LAYER,
        data: weapon,
      });
    });
  }
});

// The world has taken off the damage. What is left is to clear away the dead, and to collect their gems.
gunnery.on("afterStep", (seconds, events) => {
  for (const event of events) {
    if (event.type === "fire") continue;
    if (event.type === "hit" && event.object === hero) game.health -= CURSE.damage;
    if (event.splash) addPuff(event.position, 50 + 8 * game.levels.rocket, 0xff9040);
    for (const { particle, killed } of [...(event.type === "hit" ? [event] : []), ...(event.splash ?? [])]) {
      if (killed && particle instanceof Monster) kill(particle);
    }
  }
  keepOnly(horde, (monster) => !(monster as Monster).isDead);
  collectGems(seconds);
  keepOnly(puffs, (puff) => {
    puff.alpha -= 2.5 * seconds;
    return puff.alpha > 0;
  });
});

function kill(monster: Monster): void {
  const { radius, worth } = MONSTERS[monster.kind];
  monster.isDead = true;
  game.kills++;
  addPuff(monster, 1.3 * radius, 0xffffff);
  // A gem's worth is its volume.
  gems.addParticle(particleOf("gem", monster, Math.cbrt(worth)));
}

function addPuff(centre: Vector, radius: number, tint: number): void {
  puffs.addParticle(Object.assign(particleOf("puff", centre, radius / 15), { tint, alpha: 0.6 }));
}

/** Gems fly to the hero when they are near, and so do the oldest when there are too many. */
function collectGems(seconds: number): void {
  let surplus = gems.particleChildren.length - 250;
  keepOnly(gems, (gem) => {
    const gap = distance(gem, hero);
    const isPulled = surplus-- > 0 || gap < 90 + 30 * game.levels.boots;
    const share = isPulled ? Math.min((420 * seconds) / gap, 1) : 0;
    gem.x += (hero.x - gem.x) * share;
    gem.y += (hero.y - gem.y) * share;
    if (share === 1) game.experience += Math.round(gem.scaleX ** 3);
    return share < 1;
  });
}

function upgrade(choice: Upgrade): void {
  game.experience -= experienceNeeded();
  game.level++;
  if (choice === "heart") game.health = Math.min(game.health + 50, 100);
  else game.levels[choice]++;
  gunnery.turretOf(barrel)?.set(gunAt(game.levels.gun));
}
// #endregion fighting

// #region drawing
/** Bullets live in the world alone. Each frame lends them particles from this pool. */
const pool: Particle[] = [];
const stick = app.stage.addChild(
  new Graphics({ visible: false }).circle(0, 0, 40).stroke({ color: 0xffffff, alpha: 0.3, width: 2 }),
);
const knob = stick.addChild(new Graphics().circle(0, 0, 16).fill({ color: 0xffffff, alpha: 0.3 }));
/** It trails the true health, and the hero is red meanwhile. */
let shownHealth = 100;

function draw(): void {
  let count = 0;
  gunnery.world.shells.forEach(({ position, velocity, age, data }) => {
    pool[count] ??= particleOf(data, position);
    const particle = pool[count++];
    particle.x = position.x;
    particle.y = position.y;
    particle.rotation = data === "boomerang" ? 14 * age : Math.atan2(velocity.y, velocity.x);
    particle.texture = TEXTURES[data];
  });
  bullets.particleChildren = pool.slice(0, count);
  bullets.update();

  const { width, height } = app.screen;
  const zoom = Math.hypot(width, height) / (2 * VIEW);
  field.scale = ground.tileScale = { x: zoom, y: zoom };
  field.position = ground.tilePosition = { x: width / 2 - zoom * hero.x, y: height / 2 - zoom * hero.y };
  ground.setSize(width, height);
  shownHealth = Math.max(shownHealth - 1, game.health);
  heroPicture.tint = shownHealth > game.health ? 0xff4030 : 0xffffff;
  heroPicture.rotation = 0.15 * Math.hypot(steering.x, steering.y) * Math.sin(14 * game.time);

  const left = Math.ceil(Math.max(NIGHT - game.time, 0));
  const readings = {
    health: game.health,
    experience: game.experience / experienceNeeded(),
    level: game.level,
    clock: `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`,
    monsters: horde.particleChildren.length,
    bullets: count,
    kills: game.kills,
  };
  for (const [id, value] of Object.entries(readings)) Object.assign(byId(id), { value });
}
// #endregion drawing

// #region page
const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const [stage, menu, choices] = [byId("stage"), byId("menu"), byId("choices")];
const PAUSED = "Paused";

/** The game stands still while a menu is open. */
function ask(heading: string, message: string, answers: [name: string, about: string, act?: () => void][]): void {
  const buttons = answers.map(([name, about, act], index) => {
    const button = document.createElement("button");
    button.append(
      answers.length > 1 ? `${index + 1}. ${name}` : name,
      Object.assign(document.createElement("small"), { textContent: about }),
    );
    button.onclick = () => {
      menu.hidden = true;
      act?.();
    };
    return button;
  });
  byId("heading").textContent = heading;
  byId("message").textContent = message;
  choices.replaceChildren(...buttons);
  menu.hidden = false;
  buttons[0].focus();
}

function offerUpgrades(): void {
  const isOfUse = (name: Upgrade): boolean => (name === "heart" ? game.health < 70 : game.levels[name] < TOP_LEVEL);
  const open = (Object.keys(UPGRADES) as Upgrade[]).filter(isOfUse);
  while (open.length > 3) open.splice(Math.floor(Math.random() * open.length), 1);
  if (open.length === 0) upgrade("heart");
  else {
    const label = (name: Upgrade): string =>
      `${UPGRADES[name][0]} ${"★".repeat(name === "heart" ? 0 : game.levels[name] + 1)}`;
    ask(
      `Level ${game.level + 1}`,
      "",
      open.map((name) => [label(name), UPGRADES[name][1], () => upgrade(name)]),
    );
  }
}

/** Plays one frame, unless a menu is open. */
export function play(seconds: number): void {
  if (!menu.hidden) return;
  gunnery.update(seconds);
  const score = `You slew ${game.kills} monsters, and reached level ${game.level}.`;
  if (game.health <= 0) ask("Overrun", score, [["Try again", "", begin]]);
  else if (game.time >= NIGHT) ask("Dawn!", score, [["Play again", "", begin]]);
  else if (game.experience >= experienceNeeded()) offerUpgrades();
}

function togglePause(): void {
  if (menu.hidden) ask(PAUSED, "", [["Resume", ""]]);
  else if (byId("heading").textContent === PAUSED) menu.hidden = true;
}

function steer(x: number, y: number): void {
  const length = Math.max(Math.hypot(x, y), 1);
  Object.assign(steering, { x: x / length, y: y / length });
  knob.position.set(40 * steering.x, 40 * steering.y);
}

const keys = new Set<string>();
function onKey({ type, code, repeat }: KeyboardEvent): void {
  keys[type === "keydown" ? "add" : "delete"](code);
  const held = (...codes: string[]): number => Number(codes.some((code) => keys.has(code)));
  steer(held("KeyD", "ArrowRight") - held("KeyA", "ArrowLeft"), held("KeyS", "ArrowDown") - held("KeyW", "ArrowUp"));
  if (type !== "keydown" || repeat) return;
  if (code === "KeyP" || code === "Escape") togglePause();
  if (code.startsWith("Digit") && !menu.hidden) choices.querySelectorAll("button")[Number(code.at(-1)) - 1]?.click();
}
addEventListener("keydown", onKey);
addEventListener("keyup", onKey);
addEventListener("blur", () => {
  keys.clear();
  steer(0, 0);
  if (menu.hidden) togglePause();
});
byId("pause").onclick = togglePause;

// A finger or the mouse makes a joystick wherever it comes down.
stage.onpointerdown = ({ pointerId, offsetX, offsetY, isPrimary }) => {
  if (!menu.hidden || !isPrimary) return;
  stage.setPointerCapture(pointerId);
  Object.assign(stick, { x: offsetX, y: offsetY, visible: true });
};
stage.onpointermove = ({ pointerId, offsetX, offsetY }) => {
  if (stage.hasPointerCapture(pointerId)) steer((offsetX - stick.x) / 40, (offsetY - stick.y) / 40);
};
stage.onlostpointercapture = () => {
  stick.visible = false;
  steer(0, 0);
};

export const ready = app.init({ autoDensity: true, resolution: Math.min(devicePixelRatio, 2) }).then(() => {
  stage.prepend(app.canvas);
  new ResizeObserver(() => {
    app.renderer.resize(stage.clientWidth, stage.clientHeight);
    draw();
    app.render();
  }).observe(stage);
  app.ticker.add(({ deltaMS }) => {
    play(deltaMS / 1000);
    draw();
  });
  begin();
  ask(
    "Survive until dawn",
    "Your weapons fire by themselves. Dodge the red curses, and collect gems to grow stronger.",
    [["Start", "Run with WASD, the arrows or a drag. P pauses."]],
  );
});
// #endregion page
