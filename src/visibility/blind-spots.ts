import type { Shooter } from "../aiming/shooter.js";
import { Target } from "../aiming/target.js";
import { Aim } from "../aiming/turn-limits.js";
import { NODE_MAX_SPEED } from "../bodies/body-tree.js";
import { Caster } from "../bodies/caster.js";
import type { Collider } from "../bodies/collider.js";
import { SweptBall } from "../collision/parabola.js";
import { Placement } from "../collision/placement.js";
import { Sweep } from "../collision/sweep.js";
import type { Environment } from "../flight/environment.js";
import { wrapAngle } from "../math/angles.js";
import { assign } from "../math/assign.js";
import { atan2 } from "../math/trig.js";
import { Vec, ZERO } from "../math/vec.js";
import type { Occlusion, OcclusionQuery } from "./occlusion-query.js";

/** Radians. How far to each side of a blocked aim the blocker is measured, and to how fine an edge. */
const WIDEST = 0.25;
const FINEST = 0.002;
/** Radians above and below a blocked aim that are tried, before the target's own height. */
const HEIGHTS = [0.3, 0.08];
const MOST_SPOTS = 64;

/** A range of aims. For a blind spot, all of them are stopped by `time`. For a target, none arrives before `time`. */
class Window {
  angle = 0;
  left = 0;
  right = 0;
  low = 0;
  high = 0;
  time = 0;
  /** The id of what stops them. */
  blocker = 0;
}

/**
 * What a gun with straight shots can see in 3D. When a convex body stops the shot at an enemy's centre, it measures
 * the range of aims that this body stops, so that one wall is not found again for every enemy behind it.
 */
export class BlindSpots implements Occlusion, OcclusionQuery {
  hasGuessed = false;
  #shooter!: Shooter;
  #centresOnly = false;
  readonly #target: Target;
  readonly #caster = new Caster();
  readonly #sweep = new Sweep();
  readonly #ray = new SweptBall();
  #spots: Window[] = [];

  readonly #wanted = new Window();
  readonly #placement = new Placement();
  readonly #box = new Float64Array(6);
  readonly #aim = new Aim();
  readonly #middle = new Vec();
  readonly #half = new Vec();
  /** The gun's own axes in the world: ahead, toward angle π/2, and up. */
  readonly #axes = [new Vec(), new Vec(), new Vec()];

  constructor(env: Environment) {
    this.#target = new Target(env);
  }

  around(shooter: Shooter, centresOnly: boolean): this {
    const { orientation, env } = shooter;
    const [ahead, across, up] = this.#axes;
    this.#shooter = shooter;
    this.#centresOnly = centresOnly;
    this.#spots = [];
    this.hasGuessed = false;
    orientation.rotate(ahead.set(1, 0, 0));
    orientation.rotate(across.copy(env.space.across));
    orientation.rotate(up.copy(env.space.up));
    return this;
  }

  hidesBox(boxes: Float64Array, at: number): boolean {
    return this.#spots.length > 0 && this.#measure(boxes, at, ZERO, boxes[at + NODE_MAX_SPEED]) && this.#isCovered();
  }

  hides(body: Collider): boolean {
    const shooter = this.#shooter;
    const target = this.#target.see(shooter, body, { isLob: false });
    const { placement, motion, aim, view } = target;
    if (motion.spins || !target.isReachable) return false;
    const isMeasured = this.#measure(placement.bound(this.#box), 0, placement.velocity, 0);
    if (isMeasured && this.#isCovered()) return true;
    const ray = this.#rayAlong(aim, isMeasured ? this.#wanted.time : target.soonest(shooter));
    const blocker = this.#caster.cast(ray, view, shooter.obstacles, (other) => target.isBehind(shooter, other));
    if (!blocker) return false;
    // Nothing can be learnt of a mesh, and trying the centre again would only meet it again.
    this.hasGuessed ||= !blocker.convex;
    return !blocker.convex || (isMeasured && !blocker.oneWay && this.#learn(target, blocker)) || this.#centresOnly;
  }

  #rayAlong(aim: Aim, until: number): SweptBall {
    const ray = this.#ray;
    this.#shooter.launch(aim, ray.parabola);
    ray.radius = this.#shooter.weapon.shell.radius;
    ray.until = until;
    return ray;
  }

  /** Measures what a convex body hides round the aim at a target's centre. Returns true if the target is now hidden. */
  #learn({ aim: { angle, elevation }, view }: Target, blocker: Collider): boolean {
    const wanted = this.#wanted;
    const isKnown = (spot: Window): boolean =>
      spot.blocker === blocker.id && this.#serves(spot) && reaches(spot, wrapAngle(angle - spot.angle));
    const placement = view.place(blocker, this.#placement);
    if (this.#spots.length === MOST_SPOTS || placement.spins || this.#spots.some(isKnown)) return false;

    const spot = assign(new Window(), { angle, blocker: blocker.id });
    const stopOf = (turn: number, rise: number): number => {
      const ray = this.#rayAlong(this.#aim.set(angle + turn, rise, 0), wanted.time);
      return this.#sweep.against(ray, placement) ? this.#sweep.hit.age : Infinity;
    };
    const isStopped = (turn: number): boolean => {
      const high = stopOf(turn, spot.high);
      const stop = high === Infinity ? high : Math.max(high, stopOf(turn, spot.low));
      if (stop < Infinity) spot.time = Math.max(spot.time, stop);
      return stop < Infinity;
    };
    const own = Math.max(wanted.high - elevation, elevation - wanted.low);
    const isTallEnough = (height: number): boolean => {
      [spot.low, spot.high] = [elevation - height, elevation + height];
      return isStopped(0);
    };
    if (![...HEIGHTS.filter((height) => height > own), 1.3 * own, own].some(isTallEnough)) return false;
    [spot.left, spot.right] = [-extent(WIDEST, (turn) => isStopped(-turn)), extent(WIDEST, isStopped)];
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
   * Bounds the aims of the shots at a box that has a velocity, give or take `maxSpeed`. They are straight lines into
   * the room that the box sweeps between the soonest and the latest arrival.
   */
  #measure(boxes: Float64Array, at: number, velocity: Vec, maxSpeed: number): boolean {
    const { pivot, inherited, weapon, sideways } = this.#shooter;
    const { speed, shell, barrelLength } = weapon;
    const drift = this.#shooter.driftOf(maxSpeed);
    const middle = this.#middle
      .read(boxes, at)
      .add(this.#half.read(boxes, at + 3))
      .scale(0.5);
    const half = this.#half.subtract(middle);
    const { x, y, z } = middle.subtract(pivot);
    const room = shell.hitRadius + Math.abs(sideways);
    const nearest = length(
      Math.max(0, Math.abs(x) - half.x),
      Math.max(0, Math.abs(y) - half.y),
      Math.max(0, Math.abs(z) - half.z),
    );
    const furthest = length(Math.abs(x) + half.x, Math.abs(y) + half.y, Math.abs(z) + half.z) + room;
    const closing = velocity.distanceTo(inherited) + Math.sqrt(3) * drift;
    const latest = furthest / (speed - closing);
    const soonest = Math.min(latest, (nearest - room - barrelLength) / (speed + closing));
    if (!(soonest > 0 && latest > 0)) return false;

    const [time, span] = [(soonest + latest) / 2, (latest - soonest) / 2];
    middle.addScaled(velocity, time).addScaled(inherited, -time);
    const [ahead, across, up] = this.#axes;
    const spread = (axis: Vec): number =>
      Math.abs(axis.x) * (half.x + drift * latest) +
      Math.abs(axis.y) * (half.y + drift * latest) +
      Math.abs(axis.z) * (half.z + drift * latest) +
      Math.abs(velocity.dot(axis) - inherited.dot(axis)) * span;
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
    wanted.time = time;
    wanted.angle = atan2(y, x);
    wanted.left = atan2(least, 1);
    wanted.right = atan2(most, 1);
    wanted.low = atan2(z - halfZ, z < halfZ ? near : far);
    wanted.high = atan2(z + halfZ, z > -halfZ ? near : far);
    return true;
  }
}

function length(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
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
