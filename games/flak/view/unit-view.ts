import type { Vector } from "gunnery/2d";
import type { Gunnery } from "gunnery/phaser";
import Phaser from "phaser";
import { ahead, distance } from "../../common/vectors.js";
import { SHARPNESS } from "../art/sprites.js";
import type { Round } from "../rules/rounds.js";
import type { Unit } from "../rules/unit.js";
import { DEPTH } from "./depths.js";
import type { Particles } from "./particles.js";
import type { TownView } from "./town-view.js";

/** Units between one print of the tracks and the next. */
const TREAD_PITCH = 6;
const BURN_SECONDS = 14;
const CHARRED = 0x6b5d55;

/** A sprite and its shadow. The adapter poses the holder, and the sprite can be jolted within that. */
class Part {
  readonly holder: Phaser.GameObjects.Container;
  readonly image: Phaser.GameObjects.Image;
  #shadow: Phaser.GameObjects.Image;
  #fall: Vector;

  constructor(scene: Phaser.Scene, name: string, depth: number, fall: Vector) {
    this.#shadow = scene.add.image(0, 0, name).setTint(0x0a0a28).setAlpha(0.33);
    this.image = scene.add.image(0, 0, name);
    for (const image of [this.#shadow, this.image]) image.setScale(1 / SHARPNESS);
    this.holder = scene.add.container(0, 0, [this.#shadow, this.image]).setDepth(depth);
    this.#fall = fall;
  }

  /** Shifts it by `units` along `angle`, which is in the world, and twists it. */
  jolt(angle: number, units: number, twist = 0): void {
    const { rotation } = this.holder;
    const { x, y } = ahead({ x: 0, y: 0 }, angle - rotation, units);
    const fall = Phaser.Math.Rotate({ ...this.#fall }, -rotation);
    this.image.setPosition(x, y).setRotation(twist);
    this.#shadow.setPosition(x + fall.x, y + fall.y).setRotation(twist);
  }
}

export interface Surroundings {
  town: TownView;
  particles: Particles;
  sun: Vector;
}

/** A unit's base and gun, with its recoil, its tracks, and its smoke once it is hurt. */
export class UnitView {
  #unit: Unit;
  #surroundings: Surroundings;
  #base: Part;
  #gun: Part | undefined;
  #lastPrint: Vector;
  #recoil = 0;
  #flash = 0;
  #deadFor = 0;

  constructor(scene: Phaser.Scene, gunnery: Gunnery<Unit, Round>, unit: Unit, surroundings: Surroundings) {
    this.#unit = unit;
    this.#surroundings = surroundings;
    this.#lastPrint = unit.position;
    const fall = { x: surroundings.sun.x * 5, y: surroundings.sun.y * 5 };
    // Online, the other side's players drive in the garrison's paint.
    const art = unit.kind === "player" && unit.side === "garrison" ? "tank" : unit.kind;
    this.#base = new Part(scene, `${art}-base`, DEPTH.bases, fall);
    // A player who joins late finds wrecks.
    if (unit.isAlive) gunnery.bindBody(this.#base.holder, unit.body, { follow: true });
    if (!unit.gun) return;
    this.#gun = new Part(scene, `${art}-gun`, DEPTH.guns, fall);
    if (unit.isAlive) gunnery.bindTurret(this.#gun.holder, unit.gun, { follow: true, artAngle: 0 });
  }

  destroy(): void {
    for (const part of [this.#base, this.#gun]) part?.holder.destroy();
  }

  kick(units: number): void {
    this.#recoil = units;
  }

  flinch(): void {
    this.#flash = 0.08;
  }

  draw(seconds: number): void {
    const { isAlive, blueprint } = this.#unit;
    if (!isAlive) this.#poseWreck(seconds);
    const gunAngle = this.#gun?.holder.rotation ?? 0;
    // The blast throws the gun off its ring.
    const thrown = 1 - Math.exp(-7 * this.#deadFor);
    this.#base.jolt(gunAngle, blueprint.engine ? -0.3 * this.#recoil : 0);
    this.#gun?.jolt(gunAngle, -this.#recoil - 9 * thrown, 1.1 * thrown);
    for (const part of [this.#base, this.#gun]) {
      const isLit = this.#flash > 0;
      part?.image.setTint(isLit || isAlive ? 0xffffff : CHARRED);
      part?.image.setTintMode(isLit ? Phaser.TintModes.FILL : Phaser.TintModes.MULTIPLY);
    }
    this.#recoil *= Math.exp(-7 * seconds);
    this.#flash -= seconds;
    if (isAlive) this.#leaveTracks();
    this.#smoulder(seconds);
  }

  /** A wreck has no body to follow, and can still be shoved. */
  #poseWreck(seconds: number): void {
    const { position, angle, kind } = this.#unit;
    this.#deadFor += seconds;
    this.#base.holder.setRotation(angle).setVisible(kind !== "fuel");
    for (const part of [this.#base, this.#gun]) part?.holder.setPosition(position.x, position.y);
  }

  #leaveTracks(): void {
    const { position, angle, speed } = this.#unit;
    const { town, particles } = this.#surroundings;
    for (let gap = distance(this.#lastPrint, position); gap > TREAD_PITCH; gap -= TREAD_PITCH) {
      const { x, y } = this.#lastPrint;
      const share = TREAD_PITCH / gap;
      this.#lastPrint = { x: x + (position.x - x) * share, y: y + (position.y - y) * share };
      town.mark("tread", this.#lastPrint, { angle, alpha: 0.2 });
      const side = Math.random() < 0.5 ? -0.55 : 0.55;
      if (Math.random() < 0.6) particles.spray("dust", ahead(position, angle + side, -22 * Math.sign(speed)));
    }
  }

  #smoulder(seconds: number): void {
    const { position, health, blueprint, isAlive } = this.#unit;
    const { particles } = this.#surroundings;
    const happens = (perSecond: number): boolean => Math.random() < perSecond * seconds;
    const isBurning = !isAlive && this.#deadFor < BURN_SECONDS;
    if (isBurning && happens(14)) particles.spray("flame", ahead(position, Math.random() * 7, 7), { speed: 30 });
    if (health < 0.4 * blueprint.health && happens(isBurning || isAlive ? 5 : 1)) particles.spray("smoke", position);
  }
}
