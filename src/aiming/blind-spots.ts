import type { Collider } from "../bodies/collider.js";
import { Placement } from "../collision/placement.js";
import { Future } from "../forecast/future.js";
import { wrapAngle } from "../math/angles.js";
import { atan2 } from "../math/trig.js";
import { Vec, ZERO } from "../math/vec.js";
import type { Battlefield, Shooter } from "./shooter.js";
import type { Survey } from "./survey.js";
import type { Target } from "./target.js";
import { Aim } from "./traverse.js";
import type { Trial } from "./trial.js";

/** Radians. How far to each side of a blocked aim the blocker is felt for, in 2D and in 3D, and to how fine an edge. */
const WIDEST = [1, 0.25];
const FINEST = 0.002;
/** Radians above and below a blocked aim that are tried, before the target's own height. */
const HEIGHTS = [0.3, 0.08];
const MOST_SPOTS = 64;

/** A range of aims, and a time: by which all of them are stopped, or before which none of them arrives. */
class Window {
  angle = 0;
  left = 0;
  right = 0;
  low = 0;
  high = 0;
  time = 0;
  blocker: Collider | undefined;
}

/**
 * The survey of a gun that has to sample its shots. As it goes through a crowd it feels out how much each convex thing
 * in its way hides, so that one wall is not found again for every enemy behind it.
 */
export class BlindSpots implements Survey {
  #shooter!: Shooter;
  #spots: Window[] = [];
  readonly #future: Future;
  readonly #wanted = new Window();
  readonly #placement = new Placement();
  readonly #box = new Float64Array(6);
  readonly #aim = new Aim();
  readonly #middle = new Vec();
  readonly #half = new Vec();
  /** The gun's own axes in the world: ahead, toward angle π/2, and up. */
  readonly #axes = [new Vec(), new Vec(), new Vec()];

  constructor({ scene, forecaster }: Battlefield) {
    this.#future = new Future(scene, forecaster);
  }

  begin(shooter: Shooter): this {
    const { orientation, now, pivot, weapon, field } = shooter;
    const [ahead, across, up] = this.#axes;
    this.#shooter = shooter;
    this.#spots = [];
    this.#future.set(now, pivot, weapon.speed);
    orientation.rotate(ahead.set(1, 0, 0));
    orientation.rotate(across.copy(field.space.across));
    orientation.rotate(up.copy(field.space.up));
    return this;
  }

  hidesBox(boxes: Float64Array, at: number, pace: number): boolean {
    return this.#spots.length > 0 && this.#measure(boxes, at, ZERO, pace) && this.#isCovered();
  }

  hides(body: Collider): boolean {
    if (this.#spots.length === 0) return false;
    const placement = (this.#shooter.weapon.lead ? this.#future : this.#shooter.present).place(body, this.#placement);
    return this.#measure(placement.bound(this.#box), 0, placement.velocity, 0) && this.#isCovered();
  }

  /** Feels out a convex body that has stopped the shot at a target's centre. Returns true if the target is now hidden. */
  learn(target: Target, blocker: Collider, trial: Trial): boolean {
    const shooter = this.#shooter;
    const wanted = this.#wanted;
    const { angle, elevation, time } = target.aim;
    const isFlat = shooter.field.space.dimensions === 2;
    if (!this.#measure(target.placement.bound(this.#box), 0, target.placement.velocity, 0)) return false;
    const isKnown = (spot: Window): boolean =>
      spot.blocker === blocker && this.#serves(spot) && reaches(spot, wrapAngle(angle - spot.angle));
    if (this.#spots.length === MOST_SPOTS || this.#spots.some(isKnown)) return false;

    const spot = Object.assign(new Window(), { angle, blocker });
    const placement = target.view.place(blocker, this.#placement);
    const stopOf = (turn: number, rise: number): number =>
      trial.touch(
        shooter,
        this.#aim.set(angle + turn, rise, time),
        placement,
        shooter.weapon.shell.radius,
        wanted.time,
      );
    const isStopped = (turn: number): boolean => {
      const high = stopOf(turn, spot.high);
      const stop = isFlat || high === Infinity ? high : Math.max(high, stopOf(turn, spot.low));
      if (stop < Infinity) spot.time = Math.max(spot.time, stop);
      return stop < Infinity;
    };
    const own = Math.max(wanted.high - elevation, elevation - wanted.low);
    const heights = isFlat ? [0] : [...HEIGHTS.filter((height) => height > own), 1.3 * own, own];
    const isTallEnough = (height: number): boolean => {
      [spot.low, spot.high] = [elevation - height, elevation + height];
      return isStopped(0);
    };
    if (!heights.some(isTallEnough)) return false;
    const widest = WIDEST[isFlat ? 0 : 1];
    [spot.left, spot.right] = [-extent(widest, (turn) => isStopped(-turn)), extent(widest, isStopped)];
    this.#spots.push(spot);
    return this.#isCovered();
  }

  #serves({ low, high, time }: Window): boolean {
    const wanted = this.#wanted;
    return time < wanted.time && low <= wanted.low && high >= wanted.high;
  }

  /** Whether the spots that are tall and near enough join up across the wanted window. */
  #isCovered(): boolean {
    const wanted = this.#wanted;
    const spots = this.#spots;
    let reached = wanted.left;
    for (let index = 0; index < spots.length; index++) {
      const spot = spots[index];
      const offset = wrapAngle(spot.angle - wanted.angle);
      if (offset + spot.left > reached || offset + spot.right <= reached || !this.#serves(spot)) continue;
      reached = offset + spot.right;
      if (reached >= wanted.right) return true;
      index = -1;
    }
    return false;
  }

  /**
   * Bounds the aims of the low shots at a box that has a velocity, give or take `pace`. Seen from a frame that falls with
   * the shell, they are straight lines into the room that the box sweeps between the soonest and the latest arrival.
   */
  #measure(boxes: Float64Array, at: number, velocity: Vec, pace: number): boolean {
    const { pivot, gravity, inherited, weapon, sideways } = this.#shooter;
    const { speed, shell, barrelLength } = weapon;
    const pull = gravity.length();
    if (shell.drag > 0 || shell.turnRate > 0 || (pull > 0 && weapon.lob !== false)) return false;
    const middle = this.#middle
      .read(boxes, at)
      .add(this.#half.read(boxes, at + 3))
      .scale(0.5);
    const half = this.#half.subtract(middle);
    const { x, y, z } = middle.subtract(pivot);
    const room = shell.reach + Math.abs(sideways);
    const nearest = length(
      Math.max(0, Math.abs(x) - half.x),
      Math.max(0, Math.abs(y) - half.y),
      Math.max(0, Math.abs(z) - half.z),
    );
    const furthest = length(Math.abs(x) + half.x, Math.abs(y) + half.y, Math.abs(z) + half.z) + room;
    const closing = velocity.distanceTo(inherited) + Math.sqrt(3) * pace;
    const drop = gravity.dot(middle);
    const depth = Math.abs(gravity.x) * half.x + Math.abs(gravity.y) * half.y + Math.abs(gravity.z) * half.z;
    const slack = room + barrelLength;
    // A low shot takes no longer than the longest throw, and that bounds how far the box can get meanwhile.
    let latest =
      pull > 0
        ? (closing + Math.sqrt(closing * closing + 2 * pull * (furthest + slack))) / pull
        : furthest / (speed - closing);
    for (let round = 0; round < 2 && pull > 0; round++) {
      const stray = slack + closing * latest;
      latest = Math.min(latest, lowFlight(speed, pull, furthest + stray, drop - depth - pull * stray));
    }
    const stray = slack + closing * latest;
    const plainly = (nearest - slack) / (speed + closing + (pull * latest) / 2);
    const closely =
      pull > 0 && nearest > stray ? lowFlight(speed, pull, nearest - stray, drop + depth + pull * stray) : 0;
    const soonest = Math.min(latest, Math.max(plainly, closely));
    if (!(soonest > 0 && latest > 0)) return false;

    const [time, span] = [(soonest + latest) / 2, (latest - soonest) / 2];
    middle
      .addScaled(velocity, time)
      .addScaled(inherited, -time)
      .addScaled(gravity, -(time * time + span * span) / 2);
    const [ahead, across, up] = this.#axes;
    const spread = (axis: Vec): number =>
      Math.abs(axis.x) * (half.x + pace * latest) +
      Math.abs(axis.y) * (half.y + pace * latest) +
      Math.abs(axis.z) * (half.z + pace * latest) +
      (Math.abs(velocity.dot(axis) - inherited.dot(axis)) + Math.abs(gravity.dot(axis)) * time) * span;
    return this.#frame(
      soonest,
      middle.dot(ahead),
      middle.dot(across),
      middle.dot(up),
      spread(ahead) + room,
      spread(across) + room,
      spread(up) + room,
    );
  }

  /** Sets the wanted window to the directions into a box of the gun's frame, given as its middle and half its sizes. */
  #frame(time: number, x: number, y: number, z: number, halfX: number, halfY: number, halfZ: number): boolean {
    const wanted = this.#wanted;
    const [near, far] = [
      length(Math.max(0, Math.abs(x) - halfX), Math.max(0, Math.abs(y) - halfY), 0),
      length(Math.abs(x) + halfX, Math.abs(y) + halfY, 0),
    ];
    let [least, most] = [0, 0];
    for (let corner = 0; corner < 4; corner++) {
      const [cornerX, cornerY] = [corner & 1 ? x + halfX : x - halfX, corner & 2 ? y + halfY : y - halfY];
      const along = x * cornerX + y * cornerY;
      if (along <= 0) return false;
      least = Math.min(least, (x * cornerY - y * cornerX) / along);
      most = Math.max(most, (x * cornerY - y * cornerX) / along);
    }
    const isFlat = this.#shooter.field.space.dimensions === 2;
    wanted.time = time;
    wanted.angle = atan2(y, x);
    wanted.left = atan2(least, 1);
    wanted.right = atan2(most, 1);
    wanted.low = isFlat ? 0 : atan2(z - halfZ, z < halfZ ? near : far);
    wanted.high = isFlat ? 0 : atan2(z + halfZ, z > -halfZ ? near : far);
    return true;
  }
}

function length(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}

/** Seconds that the low shot at a still point takes, or Infinity. `drop` is the way there, dotted with gravity. */
function lowFlight(speed: number, pull: number, distance: number, drop: number): number {
  const energy = speed * speed + drop;
  const spare = energy * energy - pull * pull * distance * distance;
  return energy > 0 && spare >= 0 ? distance * Math.sqrt(2 / (energy + Math.sqrt(spare))) : Infinity;
}

function reaches({ left, right }: Window, turn: number): boolean {
  return turn >= left - FINEST && turn <= right + FINEST;
}

/** The largest turn, up to `widest`, for which a test that holds at 0 still does. */
function extent(widest: number, holds: (turn: number) => boolean): number {
  if (holds(widest)) return widest;
  let held = 0;
  for (let stride = widest / 2; stride > FINEST / 2; stride /= 2) if (holds(held + stride)) held += stride;
  return held;
}
