import { ROW_SIZE } from "./body-table.js";
import { BOX_STRIDE, type BodyTree, NONE } from "./body-tree.js";
import type { Collider } from "./collider.js";

const BLOCKS_A_BODY = 8;
const MOST_BITS = 9;
/** A body that covers more blocks than this is not marked on them. */
const MOST_BLOCKS = 256;

/**
 * A block is 4 × 4 cells, and its list is as many words: one line of the processor's cache. The first word counts the
 * entries, and above that the bodies that found no room. An entry is a body's row, above a bit for each of the block's
 * rows and columns that it covers.
 */
export const BLOCK = { BLOCK_SIZE: 16, ENTRIES: 15, COVER_BITS: 8 } as const;
const { BLOCK_SIZE, ENTRIES, COVER_BITS } = BLOCK;

/** The bits that an entry has if it covers a cell. */
export function coverOf(cell: number): number {
  return (1 << (cell & 3)) | (16 << ((cell >> 2) & 3));
}

/** For each cover, a bit for each of its cells. */
const CELLS = Uint16Array.from({ length: 1 << COVER_BITS }, (_, cover) =>
  [0, 1, 2, 3].reduce((cells, down) => cells | (cover & (16 << down) ? (cover & 15) << (4 * down) : 0), 0),
);

/**
 * A coarse grid over the ground, in which one lookup says what a shell is near. Each cell holds the bodies whose boxes
 * come within `margin` of it. The grid wraps round, so it needs no bounds. It is only a shortcut for the tree.
 */
export class BodyGrid {
  /** The ground's second axis: y in 2D and z in 3D. The first is x. */
  readonly axis: number;
  readonly margin: number = 0;
  readonly cellsPerUnit: number = 0;
  /** The grid is 2^bits blocks a side. */
  readonly bits: number;
  /** It has a plane for each of these masks of shells, which holds only the bodies that such a shell can hit. */
  readonly masks: readonly number[];
  /** All the layers that any plane holds. */
  readonly layers: number;
  /** By row, the layer that each body was marked with. */
  readonly #markedLayers: number[] = [];
  /** For each block of each plane, a bit for each cell that holds anything: small enough to stay in the processor's nearest cache. */
  readonly marks: Uint16Array;
  readonly blocks: Int32Array;
  /** The rows of the bodies that are too large to mark. Every shell is near them. */
  readonly large: number[] = [];
  /** How many bodies it was sized for. */
  readonly population: number;

  constructor(tree: BodyTree, axis: number, margin: number, masks: readonly number[]) {
    this.masks = masks;
    this.layers = masks.reduce((all, mask) => all | mask, 0);
    const bodies = tree.bodies.filter((body) => body !== undefined);
    const sizes = Float64Array.from(bodies, ({ leaf }) => {
      const at = leaf * BOX_STRIDE;
      return Math.max(tree.boxes[at + 3] - tree.boxes[at], tree.boxes[at + 3 + axis] - tree.boxes[at + axis]);
    }).sort();
    let bits = 4;
    while (bits < MOST_BITS && 1 << (2 * bits) < BLOCKS_A_BODY * bodies.length) bits++;
    // Cells suit the middling body, unless so many are far larger that marking them would be slow.
    const large = sizes[Math.max(0, sizes.length - 5)] ?? 0;
    const cell = Math.max(1.5 * margin, (sizes[sizes.length >> 1] ?? 0) / 3, large / 32, 1e-6);

    this.axis = axis;
    this.margin = margin;
    this.cellsPerUnit = 1 / cell;
    this.bits = bits;
    this.marks = new Uint16Array(masks.length << (2 * bits));
    this.blocks = new Int32Array((masks.length * BLOCK_SIZE) << (2 * bits));
    this.population = bodies.length;
    for (const body of bodies) this.mark(tree.boxes, body, 1);
  }

  /** Whether a body that is in it has since been given another layer. */
  isMarkedOtherwise(body: Collider): boolean {
    return body.leaf !== NONE && this.#markedLayers[body.at / ROW_SIZE] !== body.layer;
  }

  /** Counts a body's box in, or out again. */
  mark(boxes: Float64Array, body: Collider, change: 1 | -1): void {
    const { axis, bits, cellsPerUnit, masks } = this;
    const margin = this.margin * 1.01;
    const lastCell = (4 << bits) - 1;
    const at = body.leaf * BOX_STRIDE;
    const row = body.at / ROW_SIZE;
    if (change > 0) this.#markedLayers[row] = body.layer;
    const layer = this.#markedLayers[row];
    if ((layer & this.layers) === 0) return;
    const x = Math.floor((boxes[at] - margin) * cellsPerUnit);
    const y = Math.floor((boxes[at + axis] - margin) * cellsPerUnit);
    const width = Math.floor((boxes[at + 3] + margin) * cellsPerUnit) - x;
    const height = Math.floor((boxes[at + 3 + axis] + margin) * cellsPerUnit) - y;
    if (Math.max(width, height) > lastCell - 4 || width * height > BLOCK_SIZE * MOST_BLOCKS) {
      if (change > 0) this.large.push(row);
      else this.large.splice(this.large.indexOf(row), 1);
      return;
    }
    const [left, top] = [x & lastCell, y & lastCell];
    for (let down = top & ~3; down <= top + height; down += 4) {
      for (let across = left & ~3; across <= left + width; across += 4) {
        const cover = spanBits(left - across, width) | (spanBits(top - down, height) << 4);
        const block = (((down & lastCell) >> 2) << bits) | ((across & lastCell) >> 2);
        for (let plane = 0; plane < masks.length; plane++) {
          if ((layer & masks[plane]) === 0) continue;
          if (change > 0) this.#enter((plane << (2 * bits)) | block, (row << COVER_BITS) | cover);
          else this.#strike((plane << (2 * bits)) | block, (row << COVER_BITS) | cover);
        }
      }
    }
  }

  #enter(block: number, entry: number): void {
    const { blocks } = this;
    const at = block * BLOCK_SIZE;
    const isFull = (blocks[at] & ENTRIES) === ENTRIES;
    blocks[at] += isFull ? BLOCK_SIZE : 1;
    if (!isFull) blocks[at + (blocks[at] & ENTRIES)] = entry;
    this.marks[block] |= CELLS[entry & 0xff];
  }

  #strike(block: number, entry: number): void {
    const { blocks } = this;
    const at = block * BLOCK_SIZE;
    const last = at + (blocks[at] & ENTRIES);
    let cells = 0;
    let place = 0;
    for (let other = at + 1; other <= last; other++) {
      if (blocks[other] === entry) place = other;
      else cells |= CELLS[blocks[other] & 0xff];
    }
    if (place > 0) blocks[place] = blocks[last];
    blocks[at] -= place > 0 ? 1 : BLOCK_SIZE;
    if (blocks[at] <= ENTRIES) this.marks[block] = cells;
  }
}

/** A bit for each of a block's four cells that lie from `first` to `first + more`. */
function spanBits(first: number, more: number): number {
  return (15 << Math.max(first, 0)) & (15 >> Math.max(3 - first - more, 0));
}
