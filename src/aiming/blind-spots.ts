import type { Collider } from "../bodies/collider.js";
import { wrapAngle } from "../math/angles.js";
import { Vec } from "../math/vec.js";
import type { Shooter } from "./shooter.js";
import type { Target } from "./target.js";
import { Aim } from "./traverse.js";
import type { Trial } from "./trial.js";

/** Radians each way: the widest blind spot that is tried, and how much less high it is than wide. */
const WIDEST = 0.5;
const FLATNESS = 5;
const MOST_SPOTS = 48;
/** The corners of a blind spot and the middles of its long sides. In 2D only the first two differ. */
const RIM = [
  [-1, 1],
  [1, 1],
  [0, 1],
  [-1, -1],
  [1, -1],
  [0, -1],
];

/** Aims round one, all of which run into one convex body within so many seconds. */
interface BlindSpot {
  readonly angle: number;
  readonly elevation: number;
  readonly halfWidth: number;
  readonly halfHeight: number;
  readonly stop: number;
}

/** What a gun that samples its shots learns as it goes through a crowd, so that one wall is not found for each enemy. */
export class BlindSpots {
  readonly #spots: BlindSpot[] = [];
  readonly #aim = new Aim();
  readonly #arrival = new Vec();
  /** Of the last target measured: how far, in radians, an aim at it can be from that at its centre, and when it arrives. */
  #half = 0;
  #soonest = 0;

  clear(): this {
    this.#spots.length = 0;
    return this;
  }

  hide(shooter: Shooter, target: Target): boolean {
    if (this.#spots.length === 0 || !this.#measure(shooter, target)) return false;
    const { angle, elevation } = target.aim;
    const half = this.#half;
    const isFlat = shooter.field.space.dimensions === 2;
    return this.#spots.some(
      (spot) =>
        spot.stop < this.#soonest &&
        Math.abs(wrapAngle(angle - spot.angle)) + half <= spot.halfWidth &&
        (isFlat || Math.abs(elevation - spot.elevation) + half <= spot.halfHeight),
    );
  }

  /** Finds the widest blind spot that a convex body makes round the target. Returns false if it does not hide it. */
  learn(shooter: Shooter, target: Target, blocker: Collider, trial: Trial): boolean {
    if (this.#spots.length === MOST_SPOTS || !this.#measure(shooter, target)) return false;
    const { angle, elevation, time } = target.aim;
    const isFlat = shooter.field.space.dimensions === 2;
    for (let halfWidth = WIDEST; halfWidth >= 2 * this.#half; halfWidth /= 2) {
      const halfHeight = isFlat ? 0 : Math.max(1.5 * this.#half, halfWidth / FLATNESS);
      let stop = 0;
      for (let index = 0; index < (isFlat ? 2 : RIM.length) && stop < Infinity; index++) {
        const aim = this.#aim.set(angle + RIM[index][0] * halfWidth, elevation + RIM[index][1] * halfHeight, time);
        stop = Math.max(stop, trial.touch(shooter, target, aim, blocker, shooter.weapon.shell.radius, this.#soonest));
      }
      if (stop === Infinity) continue;
      this.#spots.push({ angle, elevation, halfWidth, halfHeight, stop });
      return true;
    }
    return false;
  }

  /** Moving the point aimed at by d turns the aim by at most d·(1 + |drop| / closing) / (speed·time). */
  #measure(shooter: Shooter, { body, reach, aim, placement, isReachable }: Target): boolean {
    const { speed, shell } = shooter.weapon;
    if (!isReachable || shell.drag > 0 || Math.abs(aim.elevation) > 1) return false;
    // How the target moves in the frame that falls with the shell.
    const drop = this.#arrival
      .copy(placement.velocity)
      .subtract(shooter.inherited)
      .addScaled(shooter.gravity, -aim.time);
    const pace = drop.length();
    const closing = Math.abs(speed - drop.dot(shooter.direction(aim, new Vec())));
    const size = 1.1 * (body.geometry.radius + reach + Math.abs(shooter.sideways));
    const level = 1 - (aim.elevation * aim.elevation) / 2;
    this.#half = (size * (1 + pace / closing)) / (speed * aim.time * level);
    this.#soonest = aim.time - size / closing;
    return this.#half < WIDEST / 2 && this.#soonest > 0;
  }
}
