import { LARGEST_LENGTH } from "../input/limits.js";
import { withRoom } from "../math/arrays.js";
import { SINGLE_ROUNDING } from "../math/vec.js";
import { MAX, MIN, POSITION, REACH, ROW_SIZE, VELOCITY } from "./body-table.js";
import type { Collider } from "./collider.js";
import { type Extent, SLAB } from "./extent.js";

/** A body's three slabs fit one line of the processor's cache. */
export const SLABS_SIZE = 16;
const { LEAST, MOST, SLAB_SIZE } = SLAB;
/** More than the sweep's slack and skin come to, anywhere within the limits. */
const ROUNDING_ROOM = 0.001;

/** For each body, by its row, a turned box in single precision that holds it for the whole span. It is only a cache. */
export class OrientedBoxes {
  numbers = new Float32Array(0);
  /** How many of the slabs are read. */
  dimensions = 3;

  /** Takes the axes of a body's box from its extent, and places the box. */
  write(body: Collider, extent: Extent): void {
    const first = (body.at / ROW_SIZE) * SLABS_SIZE;
    this.numbers = withRoom(this.numbers, first + SLABS_SIZE);
    this.numbers.set(extent.slabs, first);
    this.place(body, extent);
  }

  /** Moves a body's box along its axes. Of the extent it reads only the `duration` and the `swing`. */
  place({ table, at: row }: Collider, { duration, swing }: Extent): void {
    const { numbers } = this;
    const body = table.numbers;

    // The axes are rounded, so they are not quite the body's own.
    const room = swing + ROUNDING_ROOM + SINGLE_ROUNDING * Math.min(body[row + REACH], LARGEST_LENGTH);
    for (let axis = row, at = (row / ROW_SIZE) * SLABS_SIZE; axis < row + this.dimensions; axis++, at += SLAB_SIZE) {
      const x = numbers[at];
      const y = numbers[at + 1];
      const z = numbers[at + 2];
      const start = x * body[row + POSITION] + y * body[row + POSITION + 1] + z * body[row + POSITION + 2];
      const shift = (x * body[row + VELOCITY] + y * body[row + VELOCITY + 1] + z * body[row + VELOCITY + 2]) * duration;
      const least = start + body[axis + MIN] + Math.min(shift, 0) - room;
      const most = start + body[axis + MAX] + Math.max(shift, 0) + room;
      numbers[at + LEAST] = least - SINGLE_ROUNDING * Math.abs(least);
      numbers[at + MOST] = most + SINGLE_ROUNDING * Math.abs(most);
    }
  }
}
