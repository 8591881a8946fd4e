import { BLOCK, type BodyGrid, coverOf } from "../bodies/body-grid.js";
import { SLAB } from "../bodies/extent.js";
import { SLABS_SIZE } from "../bodies/oriented-boxes.js";
import type { Scene } from "../bodies/scene.js";
import type { Environment } from "../flight/environment.js";
import { Vec } from "../math/vec.js";
import { EPOCH_LASTS, PAGE_SIZE, type Page, PROXY } from "./page.js";
import { Shell } from "./shell.js";
import type { ShellStore } from "./store.js";

// V8 folds a module's own constants into its code, but loads an imported one at each use.
const { PROXY_ORIGIN, PROXY_VELOCITY, PROXY_PAD, PROXY_WAKE, PROXY_SIZE } = PROXY;
const { LEAST, MOST, SLAB_SIZE } = SLAB;
const BOX_SIZE = SLABS_SIZE;
const { BLOCK_SIZE, ENTRIES, COVER_BITS } = BLOCK;

/** In place of a pick's count of bodies. */
export const ASK_THE_TREE = -1;

/**
 * From the top, a shell's cell has a bit for outrunning the margin, a bit for being kept, its block, and four bits for
 * its place in that. This leaves the block, which is then also where the block's list starts.
 */
const LIST = 0x3fffffff & -BLOCK_SIZE;

const FEWEST_SHELLS = 256;
const STEPS_BETWEEN_REVIEWS = 16;
const SAMPLES = 64;
/** If more bodies than this are too large for the grid, the tree is quicker. */
const MOST_LARGE = 8;
const LONGEST_PICK = 2 + ENTRIES + MOST_LARGE;

/** The rows of one page that are worth a closer look, and the cell that each row of it is in. */
const rows = new Int32Array(PAGE_SIZE + 1);
const cells = new Int32Array(PAGE_SIZE);
/** The kept rows whose proxies have run out. */
const due = new Int32Array(PAGE_SIZE + 1);
/** The bodies in those rows' cells, and where each row's start. */
const listed = new Int32Array(PAGE_SIZE * LONGEST_PICK);
const starts = new Int32Array(PAGE_SIZE + 1);

/** Picks out the few shells that need any work in this span of the step. */
export class ShellBroadPhase {
  /** For each: its slot, how many bodies it is near, and their rows. */
  picks = new Int32Array(0);
  /** How much of `picks` is in use, and how many they are. */
  length = 0;
  count = 0;
  /** The result of the prefetching reads. It is stored so that the compiler does not drop them. */
  prefetched = 0;
  readonly #scene: Scene;
  readonly #store: ShellStore;
  readonly #axis: number;
  /** From the page's epoch to the middle and the end of the span, and half the span, rounded up by what the clock loses. */
  #middle = 0;
  #end = 0;
  #half = 0;
  #stepsToReview = 0;
  readonly #shell = new Shell();
  readonly #velocity = new Vec();
  readonly #strays = new Float64Array(SAMPLES);

  constructor({ scene, space, scratch }: Environment, store: ShellStore) {
    this.#scene = scene;
    this.#store = store;
    this.#axis = space.dimensions - 1;
    scratch.add(this.#shell);
  }

  select(): void {
    const { broadPhase, start, end } = this.#scene;
    const store = this.#store;
    this.#half = (end - start) / 2 + 4 * Number.EPSILON * end;
    this.#review();
    const { grid } = broadPhase;
    // A proxy's padding covers its rounding error for at most two epochs.
    const usesGrid = grid && grid.large.length <= MOST_LARGE && end - start < EPOCH_LASTS;
    this.length = this.count = 0;
    for (let first = 0; first < store.length; first += PAGE_SIZE) {
      const size = Math.min(PAGE_SIZE, store.length - first);
      if (this.length + LONGEST_PICK * size > this.picks.length) this.#resize(2 * this.length + LONGEST_PICK * size);
      if (usesGrid) this.#selectFromPage(grid, store.pages[first / PAGE_SIZE], first, size);
      else for (let row = 0; row < size; row++) this.#pick(first + row, ASK_THE_TREE);
    }
    if (this.picks.length > 8 * (this.length + LONGEST_PICK * PAGE_SIZE)) this.#resize(2 * this.length);
  }

  /** Rebuilds or drops the grid to suit the present shells and bodies, so that a game has nothing to tune. */
  #review(): void {
    const { broadPhase } = this.#scene;
    const { grid, count: bodies } = broadPhase;
    const { masks } = this.#store;
    if (grid?.masks === masks && this.#stepsToReview-- > 0) return;
    this.#stepsToReview = STEPS_BETWEEN_REVIEWS;
    if (this.#store.count * (grid ? 4 : 1) < FEWEST_SHELLS + bodies / 8) {
      broadPhase.grid = undefined;
      return;
    }
    const stray = this.#usualStray();
    const marginSuits =
      grid?.masks === masks && stray <= grid.margin && (grid.margin - 3 * stray) * grid.cellsPerUnit < 0.1;
    if (marginSuits && bodies <= 2 * grid.population && 4 * bodies >= grid.population) return;
    broadPhase.buildGrid(this.#axis, 1.1 * stray, masks);
  }

  #selectFromPage(grid: BodyGrid, page: Page, first: number, size: number): void {
    const { start, end } = this.#scene;
    const isStale = start > page.epoch + EPOCH_LASTS;
    if (isStale) page.epoch = start;
    this.#middle = (start + end) / 2 - page.epoch;
    this.#end = end - page.epoch;
    if (isStale) this.#rewriteProxies(page, size, true);
    this.#findCells(grid, page, 0, size);
    const kept = this.#keepFlagged(size);
    // Those whose proxies have run out are among the kept. Each gets a new proxy, and so perhaps another cell.
    const rewritten = this.#rewriteProxies(page, kept, false);
    for (let index = 0; index < rewritten; index++) this.#findCells(grid, page, due[index], due[index] + 1);
    this.#prefetchBoxes(this.#listBodies(grid, kept));
    for (let index = 0; index < kept; index++) this.#examine(page.proxies, first, index);
  }

  /**
   * Rewrites the proxies that have run out among the first `size` kept rows, or with `isEvery` all rows. Returns how many.
   */
  #rewriteProxies(page: Page, size: number, isEvery: boolean): number {
    const { heldUntil } = page;
    const end = this.#end;
    let count = 0;
    for (let index = 0; index < size; index++) {
      due[count] = isEvery ? index : rows[index];
      count += +isEvery | +(heldUntil[due[count]] <= end);
    }
    for (let index = 0; index < count; index++) this.prefetched ^= page.prefetch(due[index]);
    for (let index = 0; index < count; index++) {
      if (page.read(due[index], this.#shell, this.#store)) page.writeProxy(due[index], this.#shell, this.#store);
    }
    return count;
  }

  /**
   * Finds each shell's cell at mid-span. The loops have no branches, as one misprediction costs more than the
   * arithmetic.
   */
  #findCells(
    { axis, bits, cellsPerUnit, margin, marks, large }: BodyGrid,
    { proxies, planes }: Page,
    from: number,
    to: number,
  ): void {
    const half = this.#half;
    const middle = this.#middle;
    const end = this.#end;
    const lastCell = (4 << bits) - 1;
    const always = +(large.length > 0);
    for (let row = from, at = from * PROXY_SIZE; row < to; row++, at += PROXY_SIZE) {
      const isDue = +(proxies[at + PROXY_WAKE] <= end);
      const vx = proxies[at + PROXY_VELOCITY];
      const vy = proxies[at + PROXY_VELOCITY + axis];
      const across = Math.floor((proxies[at + PROXY_ORIGIN] + vx * middle) * cellsPerUnit) & lastCell;
      const down = Math.floor((proxies[at + PROXY_ORIGIN + axis] + vy * middle) * cellsPerUnit) & lastCell;
      const block = (((planes[row] << bits) | (down >> 2)) << bits) | (across >> 2);
      const place = ((down & 3) << 2) | (across & 3);
      const isTooFast = +(Math.max(Math.abs(vx), Math.abs(vy)) * half + proxies[at + PROXY_PAD] > margin);
      const isKept = ((marks[block] >> place) & 1) | isDue | isTooFast | always;
      cells[row] = (isTooFast << 31) | (isKept << 30) | (block << 4) | place;
    }
  }

  #keepFlagged(size: number): number {
    let kept = 0;
    for (let row = 0; row < size; row++) {
      rows[kept] = row;
      kept += (cells[row] >> 30) & 1;
    }
    return kept;
  }

  /** Lists the bodies in the cell of each kept shell, and returns how many they are in all. */
  #listBodies({ blocks, large }: BodyGrid, size: number): number {
    // A read from far in memory takes as long as ten shells' arithmetic, but in a short loop many such reads overlap.
    for (let index = 0; index < size; index++) starts[index + 1] = blocks[cells[rows[index]] & LIST];
    let count = 0;
    for (let index = 0; index < size; index++) {
      const cell = cells[rows[index]];
      const block = cell & LIST;
      const entries = starts[index + 1];
      const cover = coverOf(cell);
      if (entries > ENTRIES) cells[rows[index]] = ASK_THE_TREE;
      for (let entry = block + 1; entry <= block + (entries & ENTRIES); entry++) {
        listed[count] = blocks[entry] >>> COVER_BITS;
        count += +((blocks[entry] & cover) === cover);
      }
      for (let other = 0; other < large.length; other++) listed[count++] = large[other];
      starts[index + 1] = count;
    }
    return count;
  }

  #prefetchBoxes(count: number): void {
    const boxes = this.#scene.broadPhase.orientedBoxes.numbers;
    let sum = 0;
    for (let index = 0; index < count; index++) sum += boxes[listed[index] * BOX_SIZE + MOST];
    this.prefetched = +(sum > 0);
  }

  /** Picks a shell if it is due, or near any of the bodies in its cell. */
  #examine(proxies: Float32Array, first: number, index: number): void {
    const row = rows[index];
    const at = row * PROXY_SIZE;
    const near = cells[row] < 0 ? ASK_THE_TREE : this.#keepCrossed(proxies, at, index);
    if (near !== 0 || proxies[at + PROXY_WAKE] <= this.#end) this.#pick(first + row, near);
  }

  /** The slab test: keeps the bodies in a shell's cell whose oriented boxes its proxy crosses, and returns how many. */
  #keepCrossed(proxies: Float32Array, at: number, shell: number): number {
    const { picks } = this;
    const boxes = this.#scene.broadPhase.orientedBoxes.numbers;
    const list = this.length + 2;
    const vx = proxies[at + PROXY_VELOCITY];
    const vy = proxies[at + PROXY_VELOCITY + 1];
    const vz = proxies[at + PROXY_VELOCITY + 2];
    const x = proxies[at + PROXY_ORIGIN] + vx * this.#middle;
    const y = proxies[at + PROXY_ORIGIN + 1] + vy * this.#middle;
    const z = proxies[at + PROXY_ORIGIN + 2] + vz * this.#middle;
    const pad = proxies[at + PROXY_PAD];
    let kept = 0;
    for (let index = starts[shell]; index < starts[shell + 1]; index++) {
      const body = listed[index];
      let leaves = this.#half;
      let enters = -leaves;
      // In 2D the third slab holds everything.
      for (let axis = 0, slab = body * BOX_SIZE; axis <= this.#axis; axis++, slab += SLAB_SIZE) {
        const along = boxes[slab] * x + boxes[slab + 1] * y + boxes[slab + 2] * z;
        const slowness = 1 / (boxes[slab] * vx + boxes[slab + 1] * vy + boxes[slab + 2] * vz);
        const one = (boxes[slab + LEAST] - pad - along) * slowness;
        const other = (boxes[slab + MOST] + pad - along) * slowness;
        enters = Math.max(enters, Math.min(one, other));
        leaves = Math.min(leaves, Math.max(one, other));
      }
      picks[list + kept] = body;
      kept += +!(enters > leaves);
    }
    return kept;
  }

  /** Adds a shell to `picks`. `#keepCrossed` has already written the rows of its bodies. */
  #pick(slot: number, bodies: number): void {
    this.picks[this.length] = slot;
    this.picks[this.length + 1] = bodies;
    this.length += 2 + Math.max(bodies, 0);
    this.count++;
  }

  #resize(length: number): void {
    const picks = new Int32Array(length);
    picks.set(this.picks.subarray(0, this.length));
    this.picks = picks;
  }

  /** The distance from its proxy's position at mid-span that nine shells in ten stay within. */
  #usualStray(): number {
    const store = this.#store;
    const shell = this.#shell;
    for (let sample = 0; sample < SAMPLES; sample++) {
      const slot = Math.floor((sample * store.length) / SAMPLES);
      const pad = store.pages[Math.floor(slot / PAGE_SIZE)].proxies[(slot % PAGE_SIZE) * PROXY_SIZE + PROXY_PAD];
      const isLive = store.load(slot, shell);
      const speed = shell.ball.parabola.velocityAt(store.end - shell.startedAt, this.#velocity).length();
      this.#strays[sample] = isLive ? speed * this.#half + pad : 0;
    }
    return this.#strays.sort()[Math.floor(0.9 * SAMPLES)];
  }
}
