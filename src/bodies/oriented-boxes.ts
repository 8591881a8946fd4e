import type { Placement } from "../collision/placement.js";
import { SINGLE_ROUNDING, Vec } from "../math/vec.js";

/**
 * For each axis of the body's frame: its direction in the world, and the least and the most that the body reaches along
 * it. Three slabs fit one line of the processor's cache.
 */
export const SLAB = { LEAST: 3, MOST: 4, SLAB_SIZE: 5, SLABS_SIZE: 16 } as const;
const { LEAST, MOST, SLAB_SIZE, SLABS_SIZE } = SLAB;

/** More than the sweep's slack and skin come to, anywhere within the limits. */
const ROUNDING_ROOM = 0.001;

const direction = new Vec();

/** For each body, by its row, a turned box in single precision that holds it for the whole span. It is only a cache. */
export class OrientedBoxes {
  numbers = new Float32Array(0);

  write(row: number, placement: Placement, duration: number): void {
    const { min, max, start, velocity } = placement;
    const room = placement.swing(duration) + ROUNDING_ROOM;
    if (row * SLABS_SIZE >= this.numbers.length) {
      const larger = new Float32Array(2 * (row + 1) * SLABS_SIZE);
      larger.set(this.numbers);
      this.numbers = larger;
    }
    for (let axis = 0, at = row * SLABS_SIZE; axis < 3; axis++, at += SLAB_SIZE) {
      start.orientation.rotate(direction.set(+(axis === 0), +(axis === 1), +(axis === 2)));
      const origin = direction.dot(start.position);
      const travel = direction.dot(velocity) * duration;
      const least = origin + (axis === 0 ? min.x : axis === 1 ? min.y : min.z) + Math.min(travel, 0) - room;
      const most = origin + (axis === 0 ? max.x : axis === 1 ? max.y : max.z) + Math.max(travel, 0) + room;
      this.numbers[at] = direction.x;
      this.numbers[at + 1] = direction.y;
      this.numbers[at + 2] = direction.z;
      this.numbers[at + LEAST] = least - SINGLE_ROUNDING * Math.abs(least);
      this.numbers[at + MOST] = most + SINGLE_ROUNDING * Math.abs(most);
    }
  }
}
