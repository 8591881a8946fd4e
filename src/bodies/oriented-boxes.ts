import { SINGLE_ROUNDING } from "../math/vec.js";
import { type Extent, SLAB } from "./extent.js";

/** A body's three slabs fit one line of the processor's cache. */
export const SLABS_SIZE = 16;
const { LEAST, MOST, SLAB_SIZE } = SLAB;
/** More than the sweep's slack and skin come to, anywhere within the limits. */
const ROUNDING_ROOM = 0.001;

/** For each body, by its row, a turned box in single precision that holds it for the whole span. It is only a cache. */
export class OrientedBoxes {
  numbers = new Float32Array(0);

  write(row: number, { slabs, origin, travel, swing }: Extent): void {
    if (row * SLABS_SIZE >= this.numbers.length) {
      const larger = new Float32Array(2 * (row + 1) * SLABS_SIZE);
      larger.set(this.numbers);
      this.numbers = larger;
    }
    const { numbers } = this;
    const room = swing + ROUNDING_ROOM;
    for (let slab = 0, at = row * SLABS_SIZE; slab < 3 * SLAB_SIZE; slab += SLAB_SIZE, at += SLAB_SIZE) {
      const x = slabs[slab];
      const y = slabs[slab + 1];
      const z = slabs[slab + 2];
      const start = x * origin[0] + y * origin[1] + z * origin[2];
      const shift = x * travel[0] + y * travel[1] + z * travel[2];
      const least = start + slabs[slab + LEAST] + Math.min(shift, 0) - room;
      const most = start + slabs[slab + MOST] + Math.max(shift, 0) + room;
      numbers[at] = x;
      numbers[at + 1] = y;
      numbers[at + 2] = z;
      numbers[at + LEAST] = least - SINGLE_ROUNDING * Math.abs(least);
      numbers[at + MOST] = most + SINGLE_ROUNDING * Math.abs(most);
    }
  }
}
