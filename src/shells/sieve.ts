import { GRAIN, MAX, MIN, ORIENTATION, POSITION, ROW_SIZE, STRAY, TURN_RATE, VELOCITY } from "../bodies/body-table.js";
import { COUNT, COUNT_BITS, Occupancy, UNKNOWN } from "../bodies/occupancy.js";
import type { Scene } from "../bodies/scene.js";
import { Vec } from "../math/vec.js";
import {
  EPOCH_LASTS,
  PAGE_SIZE,
  type Page,
  SKETCH_ORIGIN,
  SKETCH_PAD,
  SKETCH_SIZE,
  SKETCH_VELOCITY,
  SKETCH_WAKE,
} from "./page.js";
import { Shell } from "./shell.js";
import type { ShellStore } from "./store.js";

// These two stand in place of a body's row.
export const NO_BODY = -1;
export const ASK_THE_TREE = -2;

/** The top bit of a shell's cell: it needs work whatever the cell holds. */
const MUST_KEEP = 1 << 31;
/** In place of a cell: the shell goes further in a step than the map allows for. */
const TOO_FAST = -1;

const FEWEST_SHELLS = 256;
const STEPS_BETWEEN_REVIEWS = 16;
const SAMPLES = 64;
/** More than the sweep's slack and skin come to, anywhere within the limits. */
const ROUNDING_ROOM = 0.001;
/** With more bodies than this that are too large for the map, the tree is quicker. */
const MOST_LARGE = 8;

/** Picks out, a page at a time, the few shells that need any work in this span of the step. */
export class Sieve {
  /** The picked rows of the page, and for each the rows of the one or two bodies that it is near. */
  readonly rows = new Int32Array(PAGE_SIZE + 1);
  readonly firsts = new Int32Array(PAGE_SIZE + 1);
  readonly seconds = new Int32Array(PAGE_SIZE + 1);
  /** What was read only to bring it near. It is kept so that the compiler does not drop the reads. */
  touched = 0;
  readonly #cells = new Int32Array(PAGE_SIZE + 1);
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

  constructor(scene: Scene, store: ShellStore, groundAxis: number) {
    this.#scene = scene;
    this.#store = store;
    this.#axis = groundAxis;
  }

  /** Keeps the map suited to the shells and bodies that there are now, so that there is nothing to tune. */
  begin(): void {
    const { broadPhase, start, end } = this.#scene;
    const { occupancy: map, count: bodies } = broadPhase;
    this.#half = (end - start) / 2 + 4 * Number.EPSILON * end;
    if (map && this.#stepsToReview-- > 0) return;
    this.#stepsToReview = STEPS_BETWEEN_REVIEWS;
    if (this.#store.count * (map ? 4 : 1) < FEWEST_SHELLS + bodies / 8) {
      broadPhase.occupancy = undefined;
      return;
    }
    const stray = this.#usualStray();
    const marginSuits = map && stray <= map.margin && (map.margin - 3 * stray) * map.cellsPerUnit < 0.1;
    if (marginSuits && bodies <= 2 * map.population && 4 * bodies >= map.population) return;
    broadPhase.occupancy = new Occupancy(broadPhase.tree, this.#axis, 1.1 * stray);
  }

  /** Returns how many of the page's first `size` rows it picked. */
  sift(page: Page, size: number): number {
    const { broadPhase, start, end } = this.#scene;
    const map = broadPhase.occupancy;
    // A sketch allows for its rounding over no more than two epochs.
    if (map && map.large.length <= MOST_LARGE && end - start < EPOCH_LASTS) {
      if (start > page.epoch + EPOCH_LASTS) this.#redraw(page, size);
      this.#middle = (start + end) / 2 - page.epoch;
      this.#end = end - page.epoch;
      this.#locate(map, page, size);
      const marked = this.#keepOnMarkedCells(map, size);
      this.#readCells(map, marked);
      return this.#keepNearBodies(map, page.sketches, marked);
    }
    for (let row = 0; row < size; row++) {
      this.rows[row] = row;
      this.firsts[row] = ASK_THE_TREE;
    }
    return size;
  }

  #redraw(page: Page, size: number): void {
    page.epoch = this.#scene.start;
    for (let row = 0; row < size; row++) this.#redrawRow(page, row);
  }

  #redrawRow(page: Page, row: number): void {
    if (page.read(row, this.#shell, this.#store)) page.sketch(row, this.#shell, this.#store);
  }

  /** The pass over every shell: finds the cell that each is in at the middle of the span. */
  #locate({ axis, bits, cellsPerUnit, margin, large }: Occupancy, page: Page, size: number): void {
    const { sketches } = page;
    const cells = this.#cells;
    const half = this.#half;
    const middle = this.#middle;
    const end = this.#end;
    const mask = (1 << bits) - 1;
    const always = large.length > 0 ? MUST_KEEP : 0;
    for (let row = 0, at = 0; row < size; row++, at += SKETCH_SIZE) {
      let keep = always;
      if (sketches[at + SKETCH_WAKE] <= end) {
        this.#redrawRow(page, row);
        keep = MUST_KEEP;
      }
      const vx = sketches[at + SKETCH_VELOCITY];
      const vy = sketches[at + SKETCH_VELOCITY + axis];
      const x = sketches[at + SKETCH_ORIGIN] + vx * middle;
      const y = sketches[at + SKETCH_ORIGIN + axis] + vy * middle;
      const cell = ((Math.floor(y * cellsPerUnit) & mask) << bits) | (Math.floor(x * cellsPerUnit) & mask);
      const room = margin - sketches[at + SKETCH_PAD];
      cells[row] = Math.abs(vx) * half <= room && Math.abs(vy) * half <= room ? cell | keep : TOO_FAST;
    }
  }

  /** It does not branch on what is in a cell, as a wrong guess costs more than all the rest. */
  #keepOnMarkedCells({ marks }: Occupancy, size: number): number {
    const { rows } = this;
    const cells = this.#cells;
    const mask = marks.length - 1;
    let kept = 0;
    for (let row = 0; row < size; row++) {
      const cell = cells[row];
      rows[kept] = row;
      kept += ((marks[(cell >> 5) & mask] >>> cell) & 1) | (cell >>> 31);
    }
    return kept;
  }

  /**
   * Turns cells into bodies. A read from far in memory takes as long as ten shells' arithmetic, but in a short loop
   * with no branch many such reads overlap. So this also touches each body's row, to have it near for the next pass.
   */
  #readCells({ cells, members }: Occupancy, size: number): void {
    const { rows, firsts, seconds } = this;
    const shellCells = this.#cells;
    const mask = cells.length - 1;
    const bodies = this.#scene.table.numbers;
    for (let index = 0; index < size; index++) firsts[index] = cells[shellCells[rows[index]] & mask];
    let touched = 0;
    for (let index = 0; index < size; index++) {
      const row = Math.min((firsts[index] >>> COUNT_BITS) * ROW_SIZE, bodies.length - ROW_SIZE);
      touched += bodies[row + POSITION] + bodies[row + VELOCITY] + bodies[row + MAX] + bodies[row + GRAIN];
    }
    this.touched = touched;
    for (let index = 0; index < size; index++) {
      const cell = shellCells[rows[index]];
      const count = cell === TOO_FAST ? COUNT : firsts[index] & COUNT;
      const member = count === 2 ? members[cell & mask] : UNKNOWN;
      const mixed = firsts[index] >>> COUNT_BITS;
      firsts[index] = count === 1 ? mixed : count === 0 ? NO_BODY : member === UNKNOWN ? ASK_THE_TREE : mixed ^ member;
      seconds[index] = member === UNKNOWN ? NO_BODY : member;
    }
  }

  /** Drops the bodies that a shell stays clear of, and the shells that are left with nothing to do. */
  #keepNearBodies({ large }: Occupancy, sketches: Float32Array, size: number): number {
    const { rows, firsts, seconds } = this;
    let kept = 0;
    for (let index = 0; index < size; index++) {
      const at = rows[index] * SKETCH_SIZE;
      let first = firsts[index] < 0 || this.#isNear(sketches, at, firsts[index]) ? firsts[index] : NO_BODY;
      let second = seconds[index] >= 0 && this.#isNear(sketches, at, seconds[index]) ? seconds[index] : NO_BODY;
      for (let other = 0; other < large.length && first !== ASK_THE_TREE; other++) {
        if (!this.#isNear(sketches, at, large[other])) continue;
        if (second === NO_BODY) second = large[other];
        else first = first === NO_BODY ? large[other] : ASK_THE_TREE;
      }
      if (first === NO_BODY && second === NO_BODY && sketches[at + SKETCH_WAKE] > this.#end) continue;
      rows[kept] = rows[index];
      firsts[kept] = first;
      seconds[kept++] = second;
    }
    return kept;
  }

  /** Whether, at the middle of the span, a shell is as near a body's bounds as either can move in half of it. */
  #isNear(sketches: Float32Array, at: number, row: number): boolean {
    const bodies = this.#scene.table.numbers;
    const half = this.#half;
    const middle = this.#middle;
    const body = row * ROW_SIZE;
    const shellVx = sketches[at + SKETCH_VELOCITY];
    const shellVy = sketches[at + SKETCH_VELOCITY + 1];
    const shellVz = sketches[at + SKETCH_VELOCITY + 2];
    const vx = shellVx - bodies[body + VELOCITY];
    const vy = shellVy - bodies[body + VELOCITY + 1];
    const vz = shellVz - bodies[body + VELOCITY + 2];
    const x =
      sketches[at + SKETCH_ORIGIN] + shellVx * middle - bodies[body + POSITION] - bodies[body + VELOCITY] * half;
    const y =
      sketches[at + SKETCH_ORIGIN + 1] +
      shellVy * middle -
      bodies[body + POSITION + 1] -
      bodies[body + VELOCITY + 1] * half;
    const z =
      sketches[at + SKETCH_ORIGIN + 2] +
      shellVz * middle -
      bodies[body + POSITION + 2] -
      bodies[body + VELOCITY + 2] * half;

    // Into the frame that the body has at the start of the span, as in `Quat.unrotate`.
    const qx = bodies[body + ORIENTATION];
    const qy = bodies[body + ORIENTATION + 1];
    const qz = bodies[body + ORIENTATION + 2];
    const qw = bodies[body + ORIENTATION + 3];
    const tx = 2 * (qy * z - qz * y);
    const ty = 2 * (qz * x - qx * z);
    const tz = 2 * (qx * y - qy * x);
    const localX = x - qw * tx + qy * tz - qz * ty;
    const localY = y - qw * ty + qz * tx - qx * tz;
    const localZ = z - qw * tz + qx * ty - qy * tx;

    const travel = Math.sqrt(vx * vx + vy * vy + vz * vz) * half + sketches[at + SKETCH_PAD] + bodies[body + STRAY];
    const swing = (Math.abs(x) + Math.abs(y) + Math.abs(z)) * (2 * half * bodies[body + TURN_RATE] + 1e-12);
    const room = 1.001 * travel + swing + ROUNDING_ROOM;
    const outside = Math.max(
      Math.max(bodies[body + MIN] - localX, localX - bodies[body + MAX]),
      Math.max(bodies[body + MIN + 1] - localY, localY - bodies[body + MAX + 1]),
      Math.max(bodies[body + MIN + 2] - localZ, localZ - bodies[body + MAX + 2]),
    );
    return outside <= room;
  }

  /** How far nine shells in ten stay from where their sketches are at the middle of the span. */
  #usualStray(): number {
    const store = this.#store;
    const shell = this.#shell;
    for (let sample = 0; sample < SAMPLES; sample++) {
      const slot = Math.floor((sample * store.length) / SAMPLES);
      const pad = store.pages[Math.floor(slot / PAGE_SIZE)].sketches[(slot % PAGE_SIZE) * SKETCH_SIZE + SKETCH_PAD];
      const isLive = store.load(slot, shell);
      const speed = shell.ball.parabola.velocityAt(store.end - shell.launchedAt, this.#velocity).length();
      this.#strays[sample] = isLive ? speed * this.#half + pad : 0;
    }
    return this.#strays.sort()[Math.floor(0.9 * SAMPLES)];
  }
}
