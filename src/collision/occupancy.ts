import { BOX_STRIDE, type BodyTree } from "./body-tree.js";

const CELLS_A_BODY = 128;
const MOST_BITS = 11;
/** A count that reaches this stays there, which costs speed in that cell and nothing else. */
const CROWDED = 255;

/**
 * A coarse map of the ground that says in one look whether a shell is near anything. Each cell counts the boxes
 * within `margin` of it. The map wraps round, so it needs no bounds. It is only ever a shortcut for the tree.
 */
export class Occupancy {
  /** The ground's second axis: y in 2D and z in 3D. The first is x. */
  readonly axis: number;
  readonly margin: number = 0;
  readonly cellsPerUnit: number = 0;
  /** The map is 2^bits cells a side. */
  readonly bits: number;
  readonly counts: Uint8Array;
  /** The XOR of the leaves in each cell: where the count is 1, the leaf itself. */
  readonly leaves: Int32Array;
  /** How many bodies it was sized for. */
  readonly population: number;

  constructor(tree: BodyTree, axis: number, margin: number) {
    const leaves = tree.bodies.flatMap((body) => (body ? [body.leaf] : []));
    const sizes = Float64Array.from(leaves, (leaf) => {
      const at = leaf * BOX_STRIDE;
      return Math.max(tree.boxes[at + 3] - tree.boxes[at], tree.boxes[at + 3 + axis] - tree.boxes[at + axis]);
    }).sort();
    let bits = 5;
    while (bits < MOST_BITS && 1 << (2 * bits) < CELLS_A_BODY * leaves.length) bits++;
    // Cells suit the middling body, unless so many are far larger that marking them would be slow.
    const large = sizes[Math.max(0, sizes.length - 5)] ?? 0;
    const cell = Math.max(1.5 * margin, (sizes[sizes.length >> 1] ?? 0) / 2.5, large / 32, 1e-6);

    this.axis = axis;
    this.margin = margin;
    this.cellsPerUnit = 1 / cell;
    this.bits = bits;
    this.counts = new Uint8Array(1 << (2 * bits));
    this.leaves = new Int32Array(1 << (2 * bits));
    this.population = leaves.length;
    for (const leaf of leaves) this.mark(tree.boxes, leaf, 1);
  }

  /** Counts a leaf's box in, or out again. */
  mark(boxes: Float64Array, leaf: number, change: 1 | -1): void {
    const { axis, bits, cellsPerUnit, counts, leaves } = this;
    const margin = this.margin * 1.01;
    const mask = (1 << bits) - 1;
    const at = leaf * BOX_STRIDE;
    const left = Math.floor((boxes[at] - margin) * cellsPerUnit);
    const top = Math.floor((boxes[at + axis] - margin) * cellsPerUnit);
    const width = Math.min(mask, Math.floor((boxes[at + 3] + margin) * cellsPerUnit) - left);
    const height = Math.min(mask, Math.floor((boxes[at + 3 + axis] + margin) * cellsPerUnit) - top);
    for (let row = 0; row <= height; row++) {
      const rowStart = (((top & mask) + row) & mask) << bits;
      for (let column = 0; column <= width; column++) {
        const cell = rowStart | (((left & mask) + column) & mask);
        if (counts[cell] < CROWDED) counts[cell] += change;
        leaves[cell] ^= leaf;
      }
    }
  }
}
