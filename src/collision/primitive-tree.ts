import type { Contact, Path } from "./contact.js";
import { Probe } from "./probe.js";

/** The edges or triangles of a shape. */
export interface Primitives {
  /** Widens the box at `at` to hold a primitive. */
  widen(primitive: number, boxes: Float64Array, at: number): void;
  visit(primitive: number, path: Path, contact: Contact): boolean;
}

const LEAF_SIZE = 6;
/** Below this depth, splits halve the list, so that no input can make the tree deep. */
const DEEPEST_SPLIT = 40;

const probe = new Probe();
const stack = new Int32Array(2 * DEEPEST_SPLIT);

/** A tree of boxes over a shape's primitives, built once. A node's first child comes straight after it. */
export class PrimitiveTree {
  readonly #primitives: Primitives;
  readonly #order: Int32Array;
  readonly #boxes: Float64Array;
  /** Two numbers a node. A leaf: where it starts in the order, and its size. A branch: its second child, and ~axis. */
  readonly #links: Int32Array;

  /** `centres` holds a flat xyz point for each primitive. Building the tree reorders it. */
  constructor(primitives: Primitives, centres: Float64Array) {
    this.#primitives = primitives;
    this.#order = new Int32Array(centres.length / 3);
    for (let primitive = 0; primitive < this.#order.length; primitive++) this.#order[primitive] = primitive;
    const links: number[] = [];
    this.#split(centres, links, 0, this.#order.length, 0);
    this.#links = Int32Array.from(links);
    this.#boxes = new Float64Array(3 * links.length);
    for (let node = links.length / 2 - 1; node >= 0; node--) this.#measure(node);
  }

  /**
   * Visits the primitives that the path may reach before `contact`, nearer ones first. True if any visit returned
   * true. Unless `isRound`, it takes the path's radius as half the side of a box.
   */
  search(path: Path, contact: Contact, isRound = false): boolean {
    const boxes = this.#boxes;
    const links = this.#links;
    const { start } = path;
    probe.start.copy(start);
    probe.travel.copy(path.travel);
    probe.prepare();
    const isStill = isRound && path.travel.isZero();
    let found = false;
    let size = 0;
    stack[size++] = 0;
    while (size > 0) {
      const node = stack[--size];
      probe.limit = contact.fraction;
      probe.extra = (contact.fraction === 0 ? Math.min(contact.gap, path.radius) : path.radius) + 2 * path.slack;
      if (!(isStill ? probe.isNear(boxes, 6 * node) : probe.meets(boxes, 6 * node))) continue;
      const link = links[2 * node];
      const count = links[2 * node + 1];
      if (count < 0) {
        const axis = ~count;
        const from = axis === 0 ? start.x : axis === 1 ? start.y : start.z;
        const firstIsNearer = 2 * from < boxes[6 * (node + 1) + 3 + axis] + boxes[6 * link + axis];
        stack[size++] = firstIsNearer ? link : node + 1;
        stack[size++] = firstIsNearer ? node + 1 : link;
      }
      for (let index = link; index < link + count; index++) {
        if (this.#primitives.visit(this.#order[index], path, contact)) found = true;
      }
    }
    return found;
  }

  #split(centres: Float64Array, links: number[], start: number, end: number, depth: number): void {
    const at = links.push(start, end - start) - 2;
    if (end - start <= LEAF_SIZE) return;
    const { axis, middle } = widestAxis(centres, start, end);
    let cut = depth < DEEPEST_SPLIT ? this.#partition(centres, start, end, axis, middle) : start;
    if (cut === start || cut === end) cut = (start + end) >> 1;
    this.#split(centres, links, start, cut, depth + 1);
    links[at] = links.length / 2;
    links[at + 1] = ~axis;
    this.#split(centres, links, cut, end, depth + 1);
  }

  /** Moves the primitives below `middle` to the front, and returns where they end. */
  #partition(centres: Float64Array, start: number, end: number, axis: number, middle: number): number {
    const order = this.#order;
    let low = start;
    let high = end - 1;
    for (;;) {
      while (low <= high && centres[3 * low + axis] < middle) low++;
      while (low <= high && centres[3 * high + axis] >= middle) high--;
      if (low > high) return low;
      const primitive = order[low];
      order[low] = order[high];
      order[high] = primitive;
      for (let offset = 0; offset < 3; offset++) {
        const coordinate = centres[3 * low + offset];
        centres[3 * low + offset] = centres[3 * high + offset];
        centres[3 * high + offset] = coordinate;
      }
    }
  }

  #measure(node: number): void {
    const boxes = this.#boxes;
    const link = this.#links[2 * node];
    const count = this.#links[2 * node + 1];
    const at = 6 * node;
    for (let low = 0, high = 3; low < 3; low++, high++) {
      boxes[at + low] = count < 0 ? Math.min(boxes[at + 6 + low], boxes[6 * link + low]) : Infinity;
      boxes[at + high] = count < 0 ? Math.max(boxes[at + 6 + high], boxes[6 * link + high]) : -Infinity;
    }
    for (let index = link; index < link + count; index++) this.#primitives.widen(this.#order[index], boxes, at);
  }
}

/** Judged from a sample, which is as good for choosing a split and far quicker. */
function widestAxis(centres: Float64Array, start: number, end: number): { axis: number; middle: number } {
  const stride = 1 + ((end - start) >> 5);
  let widest = -1;
  const best = { axis: 0, middle: 0 };
  for (let axis = 0; axis < 3; axis++) {
    let min = Infinity;
    let max = -Infinity;
    for (let index = start; index < end; index += stride) {
      min = Math.min(min, centres[3 * index + axis]);
      max = Math.max(max, centres[3 * index + axis]);
    }
    if (max - min <= widest) continue;
    widest = max - min;
    best.axis = axis;
    best.middle = (min + max) / 2;
  }
  return best;
}

/** Widens the box at `at` to hold one of the flat xyz points. */
export function widenToPoint(points: Float64Array, point: number, boxes: Float64Array, at: number): void {
  for (let axis = 0; axis < 3; axis++) {
    boxes[at + axis] = Math.min(boxes[at + axis], points[3 * point + axis]);
    boxes[at + 3 + axis] = Math.max(boxes[at + 3 + axis], points[3 * point + axis]);
  }
}
