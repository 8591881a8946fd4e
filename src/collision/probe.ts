import { Vec } from "../math/vec.js";
import type { SweptBall } from "./parabola.js";

/** Keeps 1 / 0 finite, so that multiplying it by 0 gives 0 and not NaN. */
const NUDGE = 1e-150;

/** Seconds. A parabola that is longer than this may stray far from its chord, and is worth a closer test. */
const LONG_ARC = 0.2;

/** A padded segment to test against boxes. A box is six numbers: the least x, y and z, then the greatest. */
export class Probe {
  readonly start = new Vec();
  readonly travel = new Vec();
  readonly pad = new Vec();
  /** Padding on every axis on top of `pad`, which a search may change from box to box. */
  extra = 0;
  /** The fraction of the segment that counts. */
  limit = 1;
  /** Seconds for which bodies may go on moving before the probe has passed. */
  lookAhead = 0;
  /** How many of those it takes to travel its length. What it meets sooner has had less time to move. */
  duration = 0;
  /** After `meets`: the fraction at which it leaves that box. */
  leaves = 0;
  /** The nodes that a search has still to visit. Each probe has its own, so one search may start another. */
  readonly stack: number[] = [];
  readonly #inverse = new Vec();
  /** For a long arc: at a fraction f it is `bulge` × f (f − 1) from the chord, and it has this radius. */
  #isArc = false;
  readonly #bulge = new Vec();
  #radius = 0;

  /** Covers a swept ball, up to an age, with its chord, padded by the sag on each axis. */
  cover(ball: SweptBall, until = ball.until): this {
    const { parabola, from } = ball;
    const { origin, acceleration } = parabola;
    const { start, travel, pad } = this;
    const duration = until - from;
    const sag = (duration * duration) / 8;
    parabola.age = from;
    parabola.locate(start, travel);
    travel.x = (travel.x + (acceleration.x * duration) / 2) * duration;
    travel.y = (travel.y + (acceleration.y * duration) / 2) * duration;
    travel.z = (travel.z + (acceleration.z * duration) / 2) * duration;
    const radius = ball.radius + 1e-12 * (Math.abs(origin.x) + Math.abs(origin.y) + Math.abs(origin.z));
    pad.x = radius + Math.abs(acceleration.x) * sag;
    pad.y = radius + Math.abs(acceleration.y) * sag;
    pad.z = radius + Math.abs(acceleration.z) * sag;
    this.#isArc = duration > LONG_ARC && !acceleration.isZero();
    if (this.#isArc) {
      this.#bulge.copy(acceleration).scale(4 * sag);
      this.#radius = radius + 1e-12 * (pad.largest() + travel.largest());
    }
    this.lookAhead = ball.clock + until;
    this.duration = duration;
    return this;
  }

  /** Covers a ball. */
  surround(centre: Vec, radius: number): this {
    this.start.copy(centre);
    this.travel.set(0, 0, 0);
    this.pad.set(radius, radius, radius);
    this.lookAhead = this.duration = 0;
    this.#isArc = false;
    return this;
  }

  /** Call before `meets`, once `travel` is set. */
  prepare(): void {
    const { x, y, z } = this.travel;
    this.#inverse.x = 1 / (x + NUDGE);
    this.#inverse.y = 1 / (y + NUDGE);
    this.#inverse.z = 1 / (z + NUDGE);
    this.extra = 0;
    this.limit = 1;
  }

  /** Ends it at a hit. The margin keeps a body that ties with that one, whatever the rounding. */
  shorten(fraction: number): void {
    this.limit = Math.min(1, fraction + 1e-6);
  }

  /** Whether a box is within `extra` of the start. */
  isNear(boxes: Float64Array, at: number): boolean {
    return distanceToBox(this.start, boxes, at) <= this.extra;
  }

  /** The slab test: the fractions spent between each pair of faces must overlap. */
  meets(boxes: Float64Array, at: number): boolean {
    const { start, pad, extra } = this;
    const inverse = this.#inverse;
    const lowX = (boxes[at] - start.x - pad.x - extra) * inverse.x;
    const highX = (boxes[at + 3] - start.x + pad.x + extra) * inverse.x;
    const lowY = (boxes[at + 1] - start.y - pad.y - extra) * inverse.y;
    const highY = (boxes[at + 4] - start.y + pad.y + extra) * inverse.y;
    const lowZ = (boxes[at + 2] - start.z - pad.z - extra) * inverse.z;
    const highZ = (boxes[at + 5] - start.z + pad.z + extra) * inverse.z;
    const enters = Math.max(Math.min(lowX, highX), Math.min(lowY, highY), Math.min(lowZ, highZ), 0);
    this.leaves = Math.min(Math.max(lowX, highX), Math.max(lowY, highY), Math.max(lowZ, highZ), this.limit);
    return enters <= this.leaves && !(this.#isArc && this.#arcMisses(boxes, at, enters));
  }

  /** Whether the stretch of the arc whose chord is beside a box is wholly to one side of it. */
  #arcMisses(boxes: Float64Array, at: number, from: number): boolean {
    const { start, travel, leaves: to } = this;
    const bulge = this.#bulge;
    const radius = this.#radius + this.extra;
    return (
      isOutside(boxes[at] - start.x - radius, boxes[at + 3] - start.x + radius, travel.x, bulge.x, from, to) ||
      isOutside(boxes[at + 1] - start.y - radius, boxes[at + 4] - start.y + radius, travel.y, bulge.y, from, to) ||
      isOutside(boxes[at + 2] - start.z - radius, boxes[at + 5] - start.z + radius, travel.z, bulge.z, from, to)
    );
  }
}

export function distanceToBox(point: Vec, boxes: Float64Array, at: number): number {
  const x = Math.max(boxes[at] - point.x, 0, point.x - boxes[at + 3]);
  const y = Math.max(boxes[at + 1] - point.y, 0, point.y - boxes[at + 4]);
  const z = Math.max(boxes[at + 2] - point.z, 0, point.z - boxes[at + 5]);
  return Math.sqrt(x * x + y * y + z * z);
}

/** Whether f (travel + bulge (f − 1)) stays outside an interval, for f between two fractions. */
function isOutside(low: number, high: number, travel: number, bulge: number, from: number, to: number): boolean {
  if (bulge === 0) return false;
  const first = from * (travel + bulge * (from - 1));
  const last = to * (travel + bulge * (to - 1));
  const sag = (bulge * (to - from) * (to - from)) / 4;
  return Math.min(first, last) - Math.max(sag, 0) > high || Math.max(first, last) - Math.min(sag, 0) < low;
}
