import type { Vector } from "gunnery/2d";
import { createGunnery, type Gunnery, type GunneryEvent, type SceneObject } from "gunnery/phaser";
import Phaser from "phaser";
import { paintPictures } from "./art.js";
import { addGround, dig, type Ground } from "./ground.js";
import { byId, held, showEnding, showReadings } from "./page.js";
import { type Preview, previewThrow } from "./preview.js";
import { GRAVITY, GUNS, type Gun, HEALTH, LAYERS, placesOf, type Round, type Sprite, TILE, WIDTH } from "./rules.js";
import { Scenery } from "./scenery.js";

export class Hills extends Phaser.Scene {
  gunnery!: Gunnery<SceneObject, Round>;
  ground!: Ground;
  hero!: Sprite;
  rifle!: Gun;
  launcher!: Gun;
  pests!: Phaser.GameObjects.Group;
  #scenery!: Scenery;
  #keys!: Record<string, Phaser.Input.Keyboard.Key>;

  create(): void {
    Phaser.Math.RND.sow(["hills"]); // so that every try starts alike
    paintPictures(this.textures);
    this.#scenery = new Scenery(this);
    this.gunnery = createGunnery<SceneObject, Round>(this, { gravity: GRAVITY });
    this.gunnery.drawShells = false;
    this.ground = addGround(this, this.gunnery);
    this.#addHero();
    this.#addPests();
    this.gunnery.on("hit", (hit) => this.#settle(hit));
    this.gunnery.on("expire", (expiry) => this.#settle(expiry));
    this.gunnery.on("afterStep", (seconds) => this.#draw(seconds));
    this.time.addEvent({ delay: 7000, startAt: 7000, loop: true, callback: () => this.#gust() });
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

  /** The world has taken off the damage already. What is left is to show it, dig, and clear away the dead. */
  #settle(event: Exclude<GunneryEvent<SceneObject, Round>, { type: "fire" }>): void {
    if (event.splash) {
      this.#scenery.burst(event.position, event.data);
      for (const place of dig(this.ground, this.gunnery, event.position)) this.#scenery.spray(place, "earth", 5);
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

  preview(): Preview {
    return previewThrow(this.launcher, this.gunnery.world, this.pests.getMatching("name", "hopper"));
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
