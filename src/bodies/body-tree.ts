import type { Probe } from "../collision/probe.js";
import { withRoom } from "../math/arrays.js";
import type { Collider } from "./collider.js";
import { COVER, SCENERY, SHELL_BODIES } from "./teams.js";

/** The numbers in each node: its box, and then the greatest `maxSpeed` of the bodies in it. */
export const BOX_STRIDE = 7;
export const NODE_MAX_SPEED = 6;
export const NONE = -1;

const FIRST = 0;
const SECOND = 1;
const PARENT = 2;
/** The first bit at which the keys on a branch's two sides differ. */
const RANK = 3;
/** Every kind of body below a node. */
const KINDS = 4;
const LINK_STRIDE = 5;
const LEAF_RANK = 1 << 20;

/** The words in each key: the integer parts of x, y and z, their fractions, and the leaf's index to break ties. */
const KEY_STRIDE = 7;
/** Its bits alternate, so that no coarse split falls near 0, where games keep their ground. */
const KEY_OFFSET = 0x55555555 + 1 / 3;

/** Receives each body that a search finds. It may lower the probe's `limit`. */
export interface Visitor {
  visit(body: Collider): void;
}

/**
 * Three trees of boxes: over bodies with a team, over scenery, and over the bodies of shells, whose speed would widen
 * every search among the others. A branch splits space at the first bit where its bodies' centres differ, so a tree
 * needs no balancing, suits any scale, and is not upset by one huge body.
 */
export class BodyTree {
  boxes = new Float64Array(0);
  readonly bodies: (Collider | undefined)[] = [];
  readonly #roots = new Int32Array(3).fill(NONE);
  #links = new Int32Array(0);
  #keys = new Uint32Array(0);
  readonly #spare: number[] = [];

  /** Adds a body and returns its leaf. `box` has the body's `maxSpeed` after its six bounds. */
  insert(body: Collider, kinds: number, box: Float64Array): number {
    const leaf = this.#allocate(LEAF_RANK);
    const group = groupOf(body, kinds);
    this.#links[leaf * LINK_STRIDE + KINDS] = kinds;
    this.bodies[leaf] = body;
    this.boxes.set(box, leaf * BOX_STRIDE);
    for (let axis = 0; axis < 3; axis++) {
      const centre = (box[axis] + box[axis + 3]) / 2 + KEY_OFFSET;
      this.#keys[leaf * KEY_STRIDE + axis] = centre;
      this.#keys[leaf * KEY_STRIDE + 3 + axis] = (centre - Math.floor(centre)) * 0x100000000;
    }
    this.#keys[leaf * KEY_STRIDE + 6] = leaf;
    if (this.#roots[group] === NONE) {
      this.#roots[group] = leaf;
      return leaf;
    }

    const rank = this.#firstDifference(leaf, this.#descend(group, leaf, LEAF_RANK));
    const sibling = this.#descend(group, leaf, rank);
    const branch = this.#allocate(rank);
    const side = this.#bit(leaf, rank);
    this.#replace(group, sibling, branch);
    this.#attach(branch, side, leaf);
    this.#attach(branch, 1 - side, sibling);
    this.#refit(branch);
    return leaf;
  }

  /** Gives a leaf another box, and returns its leaf. It is put in again only once it is far from where it was put in. */
  move(leaf: number, box: Float64Array): number {
    for (let axis = 0; axis < 3; axis++) {
      const key = this.#keys[leaf * KEY_STRIDE + axis] + this.#keys[leaf * KEY_STRIDE + 3 + axis] / 0x100000000;
      const drift = (box[axis] + box[axis + 3]) / 2 + KEY_OFFSET - key;
      if (Math.abs(drift) <= box[axis + 3] - box[axis] + 1e-6) continue;
      const body = this.bodies[leaf] as Collider;
      const kinds = this.kindsOf(leaf);
      this.remove(leaf);
      return this.insert(body, kinds, box);
    }
    this.boxes.set(box, leaf * BOX_STRIDE);
    this.#refit(this.#links[leaf * LINK_STRIDE + PARENT]);
    return leaf;
  }

  remove(leaf: number): void {
    const links = this.#links;
    const group = groupOf(this.bodies[leaf] as Collider, this.kindsOf(leaf));
    const branch = links[leaf * LINK_STRIDE + PARENT];
    this.bodies[leaf] = undefined;
    this.#spare.push(leaf);
    if (branch === NONE) {
      this.#roots[group] = NONE;
      return;
    }
    const sibling = links[branch * LINK_STRIDE + FIRST] + links[branch * LINK_STRIDE + SECOND] - leaf;
    this.#replace(group, branch, sibling);
    this.#spare.push(branch);
    this.#refit(links[sibling * LINK_STRIDE + PARENT]);
  }

  kindsOf(node: number): number {
    return node === NONE ? 0 : this.#links[node * LINK_STRIDE + KINDS];
  }

  childOf(branch: number, side: 0 | 1): number {
    return this.#links[branch * LINK_STRIDE + side];
  }

  /** Puts the roots that hold any of some kinds of body at the start of a list, and returns how many they are. */
  listRoots(kinds: number, out: number[]): number {
    let count = 0;
    for (let group = 0; group < (kinds & SHELL_BODIES ? 3 : 2); group++) {
      if (this.kindsOf(this.#roots[group]) & kinds) out[count++] = this.#roots[group];
    }
    return count;
  }

  /** Fills in a box that holds all the bodies of some kinds, laid out as a node's is. */
  bound(kinds: number, box: Float64Array): Float64Array {
    const { boxes } = this;
    const stack: number[] = [];
    box.fill(Infinity, 0, 3).fill(-Infinity, 3);
    for (let size = this.listRoots(kinds, stack); size > 0; ) {
      const node = stack[--size];
      const held = this.kindsOf(node);
      const isWhole = (held & ~(kinds | COVER)) === 0 || this.bodies[node] !== undefined;
      let isLarger = false;
      for (let field = 0; field < BOX_STRIDE && held & kinds; field++) {
        const value = boxes[node * BOX_STRIDE + field];
        if (field < 3 ? value >= box[field] : value <= box[field]) continue;
        isLarger = true;
        if (isWhole) box[field] = value;
      }
      if (!isLarger || isWhole) continue;
      stack[size++] = this.childOf(node, 0);
      stack[size++] = this.childOf(node, 1);
    }
    return box;
  }

  /** Shows the bodies of some kinds that a probe may meet, nearer branches first. */
  search(probe: Probe, kinds: number, visitor: Visitor): void {
    const { boxes } = this;
    const links = this.#links;
    const { lookAhead, duration, stack, travel } = probe;
    // A bit for each axis along which the second child is met first.
    const backward = +(travel.x < 0) | (+(travel.y < 0) << 1) | (+(travel.z < 0) << 2);
    let size = this.listRoots(kinds, stack);
    probe.prepare();
    while (size > 0) {
      const node = stack[--size];
      const at = node * LINK_STRIDE;
      if ((links[at + KINDS] & kinds) === 0) continue;
      const speed = boxes[node * BOX_STRIDE + NODE_MAX_SPEED];
      probe.extra = speed * (lookAhead - duration * (1 - probe.limit));
      if (!probe.meets(boxes, node * BOX_STRIDE)) continue;
      if (speed * duration > 0 && 2 * probe.leaves < probe.limit) {
        // The probe has passed the box long before its end, so what is in there has not had so long to move.
        probe.extra = speed * (lookAhead - duration * (1 - probe.leaves));
        if (!probe.meets(boxes, node * BOX_STRIDE)) continue;
      }
      if (links[at + RANK] === LEAF_RANK) {
        visitor.visit(this.bodies[node] as Collider);
      } else {
        const nearer = (backward >> (links[at + RANK] & 3)) & 1;
        stack[size++] = links[at + 1 - nearer];
        stack[size++] = links[at + nearer];
      }
    }
  }

  /** Follows a leaf's key down to the first node of at least the given rank. */
  #descend(group: number, leaf: number, rank: number): number {
    const links = this.#links;
    let node = this.#roots[group];
    while (links[node * LINK_STRIDE + RANK] < rank) {
      node = links[node * LINK_STRIDE + this.#bit(leaf, links[node * LINK_STRIDE + RANK])];
    }
    return node;
  }

  /** A rank packs a tier of three words, a bit counted from the top, and an axis, in that order of weight. */
  #bit(leaf: number, rank: number): number {
    const word = 3 * (rank >> 7) + (rank & 3);
    return (this.#keys[leaf * KEY_STRIDE + word] << ((rank >> 2) & 31)) >>> 31;
  }

  #firstDifference(leaf: number, other: number): number {
    let rank = LEAF_RANK;
    for (let word = 0; word < KEY_STRIDE; word++) {
      const difference = this.#keys[leaf * KEY_STRIDE + word] ^ this.#keys[other * KEY_STRIDE + word];
      if (difference !== 0) rank = Math.min(rank, ((word / 3) << 7) | (Math.clz32(difference) << 2) | (word % 3));
    }
    return rank;
  }

  #attach(branch: number, side: number, child: number): void {
    this.#links[branch * LINK_STRIDE + side] = child;
    this.#links[child * LINK_STRIDE + PARENT] = branch;
  }

  #replace(group: number, node: number, replacement: number): void {
    const links = this.#links;
    const parent = links[node * LINK_STRIDE + PARENT];
    links[replacement * LINK_STRIDE + PARENT] = parent;
    if (parent === NONE) this.#roots[group] = replacement;
    else links[parent * LINK_STRIDE + (links[parent * LINK_STRIDE + FIRST] === node ? FIRST : SECOND)] = replacement;
  }

  /** Shrinks or grows the boxes from a branch upward, as far as they change. */
  #refit(branch: number): void {
    const { boxes } = this;
    const links = this.#links;
    let changed = true;
    for (let node = branch; changed && node !== NONE; node = links[node * LINK_STRIDE + PARENT]) {
      const first = links[node * LINK_STRIDE + FIRST] * BOX_STRIDE;
      const second = links[node * LINK_STRIDE + SECOND] * BOX_STRIDE;
      const kinds = this.kindsOf(this.childOf(node, 0)) | this.kindsOf(this.childOf(node, 1));
      changed = node === branch || kinds !== this.kindsOf(node);
      links[node * LINK_STRIDE + KINDS] = kinds;
      for (let field = 0; field < BOX_STRIDE; field++) {
        const a = boxes[first + field];
        const b = boxes[second + field];
        const value = field < 3 ? Math.min(a, b) : Math.max(a, b);
        changed ||= value !== boxes[node * BOX_STRIDE + field];
        boxes[node * BOX_STRIDE + field] = value;
      }
    }
  }

  #allocate(rank: number): number {
    const node = this.#spare.pop() ?? this.bodies.push(undefined) - 1;
    this.boxes = withRoom(this.boxes, (node + 1) * BOX_STRIDE);
    this.#links = withRoom(this.#links, (node + 1) * LINK_STRIDE);
    this.#keys = withRoom(this.#keys, (node + 1) * KEY_STRIDE);
    this.#links[node * LINK_STRIDE + PARENT] = NONE;
    this.#links[node * LINK_STRIDE + RANK] = rank;
    return node;
  }
}

function groupOf({ kind }: Collider, kinds: number): number {
  if (kinds & SCENERY) return 1;
  return kind === "shellBody" && !(kinds & COVER) ? 2 : 0;
}
