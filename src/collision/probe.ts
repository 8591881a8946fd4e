import { Vec } from "../math/vec.js";
import type { Stretch } from "./flight.js";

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
  /** Seconds for which bodies are taken to keep their velocity. */
  horizon = 0;
  readonly #inverse = new Vec();

  /** Covers a stretch of flight with its chord, padded by the sag on each axis. */
  cover(stretch: Stretch): this {
    const { origin, velocity, gravity } = stretch.flight;
    const { start, travel, pad } = this;
    const { from, until } = stretch;
    const duration = until - from;
    const middle = (from + until) / 2;
    const sag = (duration * duration) / 8;
    start.x = origin.x + (velocity.x + (gravity.x * from) / 2) * from;
    start.y = origin.y + (velocity.y + (gravity.y * from) / 2) * from;
    start.z = origin.z + (velocity.z + (gravity.z * from) / 2) * from;
    travel.x = (velocity.x + gravity.x * middle) * duration;
    travel.y = (velocity.y + gravity.y * middle) * duration;
    travel.z = (velocity.z + gravity.z * middle) * duration;
    const radius = stretch.radius + 1e-12 * (Math.abs(origin.x) + Math.abs(origin.y) + Math.abs(origin.z));
    pad.x = radius + Math.abs(gravity.x) * sag;
    pad.y = radius + Math.abs(gravity.y) * sag;
    pad.z = radius + Math.abs(gravity.z) * sag;
    this.horizon = 0;
    return this;
  }

  /** Covers a ball. */
  surround(centre: Vec, radius: number): this {
    this.start.copy(centre);
    this.travel.set(0, 0, 0);
    this.pad.set(radius, radius, radius);
    this.horizon = 0;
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
    return enters <= Math.min(Math.max(lowX, highX), Math.max(lowY, highY), Math.max(lowZ, highZ), this.limit);
  }
}
