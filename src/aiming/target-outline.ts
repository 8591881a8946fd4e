import { Vec } from "../math/vec.js";
import type { Shooter } from "./shooter.js";
import type { Target } from "./target.js";
import type { Trajectory } from "./trajectory.js";
import { Aim } from "./turn-limits.js";

/** Samples across the outline: in 2D, and each way in 3D. */
const SAMPLES_IN_LINE = 33;
const SAMPLES_IN_GRID = 9;

/** One of the outline's axes, square to the shell's arrival. */
export interface Axis {
  readonly direction: Vec;
  readonly halfLength: number;
}

/** Names one convex thing that spoils a shot: a wall's id, with its primitive if it has many, or minus an ally's id. */
export type Spoiler = number | string;

const aim = new Aim();

/** A target as an arriving shell sees it: a line in 2D and a rectangle in 3D. */
export class TargetOutline {
  /** The point of the target's bounds that is nearest the pivot. */
  readonly nearest: Vec;
  /** The target's centre, or `nearest` for a target that is larger than the gun's reach. */
  readonly middle: Vec;
  readonly axes: readonly Axis[];

  /** An upper bound on the seconds that a shell takes to pass the target. */
  readonly crossingTime: number;
  readonly #count: number;

  /** `flight` is scratch space. */
  constructor(shooter: Shooter, target: Target, flight: Trajectory) {
    const { pivot, weapon, gravity } = shooter;
    const { space } = shooter.env;
    const { placement, reach } = target;
    const { radius } = target.body.geometry;
    this.nearest = placement.nearestInBounds(pivot);
    const limit = Math.min(shooter.range, (weapon.topSpeed * weapon.topSpeed) / gravity.length(), 1e9);
    this.middle = radius > limit ? this.nearest : target.centre;

    const arrival = this.middle.clone().subtract(pivot).normalize().scale(weapon.speed);
    const isMet =
      radius > limit ? target.solve(shooter, this.middle, 0, aim) : target.isReachable && aim.copy(target.aim);
    if (isMet && aim.time > 0) {
      shooter.launch(aim, flight.launch);
      flight.begin(shooter).velocityAt(aim.time, arrival).subtract(placement.velocity);
    }
    const isFlat = space.dimensions === 2;
    const level = (isFlat ? new Vec().set(0, 0, 1) : space.up.clone()).cross(arrival).normalize();
    this.axes = (isFlat ? [level] : [level.clone().cross(arrival).normalize(), level]).map((direction) => ({
      direction,
      halfLength: Math.min(placement.halfWidthAlong(direction), limit) + reach,
    }));
    this.#count = isFlat ? SAMPLES_IN_LINE : SAMPLES_IN_GRID;

    this.crossingTime = (2.5 * (radius + reach)) / arrival.length();
  }

  /** Its corners, or those of the part of it within so large a share of each axis. */
  corners(share = 1): Vec[] {
    const row = (upward: number): Vec[] => [this.#point(upward, share), this.#point(upward, -share)];
    return this.axes.length === 1 ? [this.#point(share, 0), this.#point(-share, 0)] : [...row(share), ...row(-share)];
  }

  /**
   * Goes over a grid of points. `sample` returns the convex thing, if any, that spoils the shot at a point. One that
   * spoils all four corners of a block spoils all of it, so the rest of that block is left out.
   */
  cover(sample: (point: Vec) => Spoiler | undefined): void {
    const count = this.#count;
    const sampled = new Map<number, Spoiler | undefined>();
    const at = (row: number, column: number): Spoiler | undefined => {
      const index = row * count + column;
      if (!sampled.has(index))
        sampled.set(index, sample(this.#point((2 * row + 1) / count - 1, (2 * column + 1) / count - 1)));
      return sampled.get(index);
    };
    const coverBlock = (top: number, bottom: number, left: number, right: number): void => {
      const [a, b, c, d] = [at(top, left), at(top, right), at(bottom, left), at(bottom, right)];
      const needsRows = bottom - top > 1 && !(a && b && a === c && b === d);
      const needsColumns = right - left > 1 && !(a && c && a === b && c === d);
      if (needsRows && (!needsColumns || bottom - top >= right - left)) {
        coverBlock(top, (top + bottom) >> 1, left, right);
        coverBlock((top + bottom) >> 1, bottom, left, right);
      } else if (needsColumns) {
        coverBlock(top, bottom, left, (left + right) >> 1);
        coverBlock(top, bottom, (left + right) >> 1, right);
      }
    };
    coverBlock(0, count - 1, 0, this.axes.length === 1 ? 0 : count - 1);
  }

  /** Of some open points, the one with the most others round it. The favourite wins near ties, so that the aim stays put. */
  roomiest(points: readonly Vec[], favourite: Vec | undefined): Vec | undefined {
    const [first, second] = this.axes;
    const cellOf = (point: Vec, axis: Axis | undefined): number =>
      axis ? (point.dot(axis.direction) * this.#count) / (2 * axis.halfLength || 1) : 0;
    const rows = points.map((point) => cellOf(point, first));
    const columns = points.map((point) => cellOf(point, second));
    const scores = points.map((point, index) => {
      let score = 0;
      for (let other = 0; other < points.length; other++) {
        const [down, across] = [rows[other] - rows[index], columns[other] - columns[index]];
        score += 1 / (1 + down * down + across * across);
      }
      return point === favourite ? 1.25 * score : score;
    });
    // Mirror images tie, and rounding, which varies with the frame rate, must not be what settles it.
    const best = Math.max(...scores) * (1 - 1e-9);
    return points[scores.findIndex((score) => score >= best)];
  }

  /** The point at the given shares of each axis. */
  #point(firstShare: number, secondShare: number): Vec {
    const [first, second] = this.axes;
    const point = this.middle.clone().addScaled(first.direction, firstShare * first.halfLength);
    return second ? point.addScaled(second.direction, secondShare * second.halfLength) : point;
  }
}
