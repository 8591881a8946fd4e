import { ROW_SIZE } from "./body-table.js";
import { BOX_STRIDE, type BodyTree } from "./body-tree.js";
import type { Collider } from "./collider.js";

const CELLS_A_BODY = 128;
const MOST_BITS = 11;
/** A body that covers more cells than this is not marked on them. */
const MOST_CELLS = 4096;

/** A cell's low bits count its bodies. A count that fills them stays there, which costs only speed in that cell. */
export const COUNT_BITS = 8;
export const COUNT = (1 << COUNT_BITS) - 1;
export const UNKNOWN = -1;

/**
 * A coarse map of the ground that says in one look what a shell is near. Each cell holds the bodies whose boxes come
 * within `margin` of it. The map wraps round, so it needs no bounds. It is only ever a shortcut for the tree.
 */
export class Occupancy {
  /** The ground's second axis: y in 2D and z in 3D. The first is x. */
  readonly axis: number;
  readonly margin: number = 0;
  readonly cellsPerUnit: number = 0;
  /** The map is 2^bits cells a side. */
  readonly bits: number;
  /** A bit for each cell that holds anything: small enough to stay in the processor's nearest cache. */
  readonly marks: Int32Array;
  /** Above the count, the XOR of the bodies' rows: for one body, its row. */
  readonly cells: Int32Array;
  /** The row of one of each cell's bodies, or `UNKNOWN`. For two bodies, it takes the XOR apart. */
  readonly members: Int32Array;
  /** The rows of the bodies that are too large to mark. Every shell is near them. */
  readonly large: number[] = [];
  /** How many bodies it was sized for. */
  readonly population: number;

  constructor(tree: BodyTree, axis: number, margin: number) {
    const bodies = tree.bodies.filter((body) => body !== undefined);
    const sizes = Float64Array.from(bodies, ({ leaf }) => {
      const at = leaf * BOX_STRIDE;
      return Math.max(tree.boxes[at + 3] - tree.boxes[at], tree.boxes[at + 3 + axis] - tree.boxes[at + axis]);
    }).sort();
    let bits = 6;
    while (bits < MOST_BITS && 1 << (2 * bits) < CELLS_A_BODY * bodies.length) bits++;
    // Cells suit the middling body, unless so many are far larger that marking them would be slow.
    const large = sizes[Math.max(0, sizes.length - 5)] ?? 0;
    const cell = Math.max(1.5 * margin, (sizes[sizes.length >> 1] ?? 0) / 2.5, large / 32, 1e-6);

    this.axis = axis;
    this.margin = margin;
    this.cellsPerUnit = 1 / cell;
    this.bits = bits;
    this.marks = new Int32Array(1 << (2 * bits - 5));
    this.cells = new Int32Array(1 << (2 * bits));
    this.members = new Int32Array(1 << (2 * bits));
    this.population = bodies.length;
    for (const body of bodies) this.mark(tree.boxes, body, 1);
  }

  /** Counts a body's box in, or out again. */
  mark(boxes: Float64Array, body: Collider, change: 1 | -1): void {
    const { axis, bits, cellsPerUnit, marks, cells, members } = this;
    const margin = this.margin * 1.01;
    const mask = (1 << bits) - 1;
    const at = body.leaf * BOX_STRIDE;
    const row = body.at / ROW_SIZE;
    const left = Math.floor((boxes[at] - margin) * cellsPerUnit);
    const top = Math.floor((boxes[at + axis] - margin) * cellsPerUnit);
    const width = Math.floor((boxes[at + 3] + margin) * cellsPerUnit) - left;
    const height = Math.floor((boxes[at + 3 + axis] + margin) * cellsPerUnit) - top;
    if (Math.max(width, height) > mask || width * height > MOST_CELLS) {
      if (change > 0) this.large.push(row);
      else this.large.splice(this.large.indexOf(row), 1);
      return;
    }
    for (let down = 0; down <= height; down++) {
      const lineStart = (((top & mask) + down) & mask) << bits;
      for (let across = 0; across <= width; across++) {
        const cell = lineStart | (((left & mask) + across) & mask);
        const count = cells[cell] & COUNT;
        cells[cell] = (cells[cell] ^ (row << COUNT_BITS)) + (count < COUNT ? change : 0);
        if (count === 0 || (cells[cell] & COUNT) === 0) marks[cell >> 5] ^= 1 << cell;
        if (change > 0 && count > 0) members[cell] = row;
        else if (count > 2 && members[cell] === row) members[cell] = UNKNOWN;
      }
    }
  }
}
