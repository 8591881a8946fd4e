import { ENDLESS } from "../collision/placement.js";
import { MAX, MAX_DEVIATION, MIN, ORIENTATION, POSITION, REACH, TURN_RATE, VELOCITY } from "./body-table.js";
import type { Collider } from "./collider.js";

/** For each axis: its direction in the world, and the least and the most that the body reaches along it. */
export const SLAB = { LEAST: 3, MOST: 4, SLAB_SIZE: 5 } as const;
const { LEAST, MOST, SLAB_SIZE } = SLAB;

/** The room that a body takes up over a span, as the broad phase needs it. It is read straight from the body's row. */
export class Extent {
  /** One slab for each axis of the body's own frame, measured from its origin as the span starts. */
  readonly slabs = new Float64Array(3 * SLAB_SIZE);
  readonly origin = new Float64Array(3);
  /** How far the origin goes in the span. */
  readonly travel = new Float64Array(3);
  /** How far it reaches from its origin, and how far its turning takes any of it from where its travel would. */
  size = 0;
  swing = 0;
  duration = 0;

  read(body: Collider): this {
    const { slabs, origin, travel, duration } = this;
    const { numbers } = body.table;
    const { at, round } = body;
    const reach = numbers[at + REACH];
    const turnRate = numbers[at + TURN_RATE];
    for (let axis = 0; axis < 3; axis++) {
      origin[axis] = numbers[at + POSITION + axis];
      travel[axis] = numbers[at + VELOCITY + axis] * duration;
      slabs[axis * SLAB_SIZE + LEAST] = Math.max(numbers[at + MIN + axis], -ENDLESS);
      slabs[axis * SLAB_SIZE + MOST] = Math.min(numbers[at + MAX + axis], ENDLESS);
    }
    this.size = Math.min(reach, ENDLESS) + numbers[at + MAX_DEVIATION];
    this.swing = numbers[at + MAX_DEVIATION];
    if (!round && turnRate > 0) this.swing += reach * Math.min(2, turnRate * duration);

    // The columns of the rotation's matrix. A round shape is the same whichever way it faces.
    const x = round ? 0 : numbers[at + ORIENTATION];
    const y = round ? 0 : numbers[at + ORIENTATION + 1];
    const z = round ? 0 : numbers[at + ORIENTATION + 2];
    const w = numbers[at + ORIENTATION + 3];
    slabs[0] = 1 - 2 * (y * y + z * z);
    slabs[1] = 2 * (x * y + z * w);
    slabs[2] = 2 * (x * z - y * w);
    slabs[SLAB_SIZE] = 2 * (x * y - z * w);
    slabs[SLAB_SIZE + 1] = 1 - 2 * (x * x + z * z);
    slabs[SLAB_SIZE + 2] = 2 * (y * z + x * w);
    slabs[2 * SLAB_SIZE] = 2 * (x * z + y * w);
    slabs[2 * SLAB_SIZE + 1] = 2 * (y * z - x * w);
    slabs[2 * SLAB_SIZE + 2] = 1 - 2 * (x * x + y * y);
    return this;
  }

  /** Fills in the box that holds it for the whole span: the least x, y and z, then the greatest. */
  bound(box: Float64Array): void {
    const { slabs, origin, travel, size, swing } = this;
    const pad =
      1e-9 + 1e-12 * (Math.abs(origin[0]) + Math.abs(origin[1]) + Math.abs(origin[2]) + (size < ENDLESS ? size : 0));
    for (let axis = 0; axis < 3; axis++) {
      let least = -swing;
      let most = swing;
      for (let slab = 0; slab < 3 * SLAB_SIZE; slab += SLAB_SIZE) {
        const one = slabs[slab + axis] * slabs[slab + LEAST];
        const other = slabs[slab + axis] * slabs[slab + MOST];
        least += Math.min(one, other);
        most += Math.max(one, other);
      }
      box[axis] = origin[axis] + Math.max(least, -size) + Math.min(travel[axis], 0) - pad;
      box[axis + 3] = origin[axis] + Math.min(most, size) + Math.max(travel[axis], 0) + pad;
    }
  }
}
