import { Vec } from "../math/vec.js";
import type { SweptBall } from "./parabola.js";

/** Keeps 1 / 0 finite, so that multiplying it by 0 gives 0 and not NaN. */
const NUDGE = 1e-150;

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

  /** Covers a swept ball with its chord, padded by the sag on each axis. */
  cover(ball: SweptBall): this {
    const { parabola, from, until } = ball;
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
    return enters <= this.leaves;
  }
}
