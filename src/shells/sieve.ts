import {
  VELOCITY as BODY_VELOCITY,
  GRAIN,
  MAX,
  MIN,
  ORIENTATION,
  POSITION,
  ROW_SIZE,
  TURN_RATE,
} from "../collision/body-table.js";
import { COUNT, COUNT_BITS, Occupancy, UNKNOWN } from "../collision/occupancy.js";
import type { Scene } from "../collision/scene.js";
import { Vec } from "../math/vec.js";
import { EXPIRES_AT, FLIGHT_STRIDE, GRAVITY_SCALE, LAUNCHED_AT, ORIGIN, PAGE_SIZE, REACH, VELOCITY } from "./page.js";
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

/** Picks out, a page at a time, the few shells that need any work in this step. */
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
  /** The middle of the step, and half its length, rounded up by what the clock can lose. */
  #middle = 0;
  #half = 0;
  #stepsToReview = 0;
  readonly #sample = new Shell();
  readonly #velocity = new Vec();
  readonly #strays = new Float64Array(SAMPLES);

  constructor(scene: Scene, store: ShellStore, groundAxis: number) {
    this.#scene = scene;
    this.#store = store;
    this.#axis = groundAxis;
  }

  /** Keeps the map suited to the shells and bodies that there are now, so that there is nothing to tune. */
  beginStep(): void {
    const { broadPhase, count: bodies, start, end } = this.#scene;
    const map = broadPhase.occupancy;
    this.#middle = (start + end) / 2;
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
  sift(flights: Float64Array, size: number): number {
    const map = this.#scene.broadPhase.occupancy;
    if (map) {
      this.#locate(map, flights, size);
      const marked = this.#keepOnMarkedCells(map, size);
      this.#readCells(map, marked);
      return this.#keepNearBodies(flights, marked);
    }
    for (let row = 0; row < size; row++) {
      this.rows[row] = row;
      this.firsts[row] = ASK_THE_TREE;
    }
    return size;
  }

  /** The pass over every shell: finds the cell that each is in at the middle of the step. */
  #locate({ axis, bits, cellsPerUnit, margin }: Occupancy, flights: Float64Array, size: number): void {
    const cells = this.#cells;
    const { end } = this.#scene;
    const { gravity } = this.#store;
    const gx = gravity.x;
    const gy = axis === 1 ? gravity.y : gravity.z;
    const drifts = gx !== 0 || gy !== 0;
    const half = this.#half;
    const middle = this.#middle;
    const mask = (1 << bits) - 1;
    for (let row = 0, at = 0; row < size; row++, at += FLIGHT_STRIDE) {
      const age = middle - flights[at + LAUNCHED_AT];
      const vx = flights[at + VELOCITY];
      const vy = flights[at + VELOCITY + axis];
      let x = flights[at + ORIGIN] + vx * age;
      let y = flights[at + ORIGIN + axis] + vy * age;
      let speed = Math.max(Math.abs(vx), Math.abs(vy));
      if (drifts) {
        const ax = gx * flights[at + GRAVITY_SCALE];
        const ay = gy * flights[at + GRAVITY_SCALE];
        x += (ax * age * age) / 2;
        y += (ay * age * age) / 2;
        speed = Math.max(Math.abs(vx + ax * age) + Math.abs(ax) * half, Math.abs(vy + ay * age) + Math.abs(ay) * half);
      }
      const cell = ((Math.floor(y * cellsPerUnit) & mask) << bits) | (Math.floor(x * cellsPerUnit) & mask);
      const isTooFast = speed * half + flights[at + REACH] > margin;
      cells[row] = isTooFast ? TOO_FAST : flights[at + EXPIRES_AT] <= end ? cell | MUST_KEEP : cell;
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
      touched += bodies[row + POSITION] + bodies[row + BODY_VELOCITY] + bodies[row + MAX] + bodies[row + GRAIN];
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
  #keepNearBodies(flights: Float64Array, size: number): number {
    const { rows, firsts, seconds } = this;
    const { end } = this.#scene;
    let kept = 0;
    for (let index = 0; index < size; index++) {
      const at = rows[index] * FLIGHT_STRIDE;
      const first = firsts[index] < 0 || this.#isNear(flights, at, firsts[index]) ? firsts[index] : NO_BODY;
      const second = seconds[index] >= 0 && this.#isNear(flights, at, seconds[index]) ? seconds[index] : NO_BODY;
      if (first === NO_BODY && second === NO_BODY && flights[at + EXPIRES_AT] > end) continue;
      rows[kept] = rows[index];
      firsts[kept] = first;
      seconds[kept++] = second;
    }
    return kept;
  }

  /** Whether, at the middle of the step, a shell is as near a body's bounds as either can move in half of it. */
  #isNear(flights: Float64Array, at: number, row: number): boolean {
    const bodies = this.#scene.table.numbers;
    const { gravity } = this.#store;
    const half = this.#half;
    const body = row * ROW_SIZE;
    const age = this.#middle - flights[at + LAUNCHED_AT];
    const scale = flights[at + GRAVITY_SCALE];
    const ax = gravity.x * scale;
    const ay = gravity.y * scale;
    const az = gravity.z * scale;
    const vx = flights[at + VELOCITY] + ax * age - bodies[body + BODY_VELOCITY];
    const vy = flights[at + VELOCITY + 1] + ay * age - bodies[body + BODY_VELOCITY + 1];
    const vz = flights[at + VELOCITY + 2] + az * age - bodies[body + BODY_VELOCITY + 2];
    const shellX = flights[at + ORIGIN] + (flights[at + VELOCITY] + (ax * age) / 2) * age;
    const shellY = flights[at + ORIGIN + 1] + (flights[at + VELOCITY + 1] + (ay * age) / 2) * age;
    const shellZ = flights[at + ORIGIN + 2] + (flights[at + VELOCITY + 2] + (az * age) / 2) * age;
    const x = shellX - bodies[body + POSITION] - bodies[body + BODY_VELOCITY] * half;
    const y = shellY - bodies[body + POSITION + 1] - bodies[body + BODY_VELOCITY + 1] * half;
    const z = shellZ - bodies[body + POSITION + 2] - bodies[body + BODY_VELOCITY + 2] * half;

    // Into the frame that the body has at the start of the step, as in `Quat.unrotate`.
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

    const outside = Math.max(
      Math.max(bodies[body + MIN] - localX, localX - bodies[body + MAX]),
      Math.max(bodies[body + MIN + 1] - localY, localY - bodies[body + MAX + 1]),
      Math.max(bodies[body + MIN + 2] - localZ, localZ - bodies[body + MAX + 2]),
    );
    const travel =
      (Math.sqrt(vx * vx + vy * vy + vz * vz) + (Math.abs(ax) + Math.abs(ay) + Math.abs(az)) * half) * half;
    const swing = (Math.abs(x) + Math.abs(y) + Math.abs(z)) * (2 * half * bodies[body + TURN_RATE] + 1e-12);
    return outside <= 1.001 * travel + swing + flights[at + REACH] + ROUNDING_ROOM;
  }

  /** How far nine shells in ten stay from where they are at the middle of the step. */
  #usualStray(): number {
    const shell = this.#sample;
    for (let sample = 0; sample < SAMPLES; sample++) {
      const isLive = this.#store.load(Math.floor((sample * this.#store.length) / SAMPLES), shell);
      const speed = shell.stretch.flight.velocityAt(this.#scene.end - shell.launchedAt, this.#velocity).length();
      this.#strays[sample] = isLive ? speed * this.#half + shell.spec.reach : 0;
    }
    return this.#strays.sort()[Math.floor(0.9 * SAMPLES)];
  }
}
