import { BOX_STRIDE } from "../collision/body-tree.js";
import { Occupancy } from "../collision/occupancy.js";
import type { Scene } from "../collision/scene.js";
import { Vec } from "../math/vec.js";
import { EXPIRES_AT, FLIGHT_STRIDE, GRAVITY_SCALE, LAUNCHED_AT, ORIGIN, PAGE_SIZE, REACH, VELOCITY } from "./page.js";
import { Shell } from "./shell.js";
import type { ShellStore } from "./store.js";

/** In place of a leaf or a cell: the map cannot say what is near, so ask the tree. */
export const ASK_THE_TREE = -1;
/** In place of a leaf: it is near nothing, but its time is up. */
export const NOTHING_NEAR = -2;

const FEWEST_SHELLS = 256;
const STEPS_BETWEEN_REVIEWS = 16;
const SAMPLES = 64;

/** Picks out, a page at a time, the few shells that need any work in this step. */
export class Sieve {
  /** The picked rows, and for each the one leaf that it is near. */
  readonly rows = new Int32Array(PAGE_SIZE + 1);
  readonly leaves = new Int32Array(PAGE_SIZE + 1);
  readonly #scene: Scene;
  readonly #store: ShellStore;
  readonly #axis: number;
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
  review(): void {
    const { broadPhase, count: bodies } = this.#scene;
    const map = broadPhase.occupancy;
    if (map && this.#stepsToReview-- > 0) return;
    this.#stepsToReview = STEPS_BETWEEN_REVIEWS;
    if (this.#store.count * (map ? 4 : 1) < FEWEST_SHELLS + bodies / 8) {
      broadPhase.occupancy = undefined;
      return;
    }
    const stray = this.#usualStray();
    const marginSuits = map && stray <= map.margin && (map.margin - 3 * stray) * map.cellsPerUnit < 0.1;
    if (marginSuits && bodies <= 2 * map.population && 4 * bodies >= map.population) return;
    broadPhase.occupancy = new Occupancy(broadPhase.tree, this.#axis, 1.15 * stray);
  }

  /** Returns how many of the page's first `size` rows it picked. */
  sift(flights: Float64Array, size: number): number {
    const map = this.#scene.broadPhase.occupancy;
    if (map) return this.#keepNearBoxes(map, flights, this.#keepOnMarkedCells(map, flights, size));
    for (let row = 0; row < size; row++) {
      this.rows[row] = row;
      this.leaves[row] = ASK_THE_TREE;
    }
    return size;
  }

  /** The pass over every shell. It has no branch that depends on the shell, as a wrong guess costs more than all of it. */
  #keepOnMarkedCells(map: Occupancy, flights: Float64Array, size: number): number {
    const { axis, bits, cellsPerUnit, counts, margin } = map;
    const { rows, leaves: cells } = this;
    const { start, end } = this.#scene;
    const { gravity } = this.#store;
    const gx = gravity.x;
    const gy = axis === 1 ? gravity.y : gravity.z;
    const half = this.#halfStep();
    const middle = (start + end) / 2;
    const sag = (Math.max(Math.abs(gx), Math.abs(gy)) * half * half) / 2;
    const mask = (1 << bits) - 1;
    let kept = 0;
    for (let row = 0, at = 0; row < size; row++, at += FLIGHT_STRIDE) {
      const age = middle - flights[at + LAUNCHED_AT];
      const scale = flights[at + GRAVITY_SCALE];
      const gainX = gx * scale * age;
      const gainY = gy * scale * age;
      const vx = flights[at + VELOCITY];
      const vy = flights[at + VELOCITY + axis];
      const x = flights[at + ORIGIN] + (vx + gainX / 2) * age;
      const y = flights[at + ORIGIN + axis] + (vy + gainY / 2) * age;
      const stray =
        Math.max(Math.abs(vx + gainX), Math.abs(vy + gainY)) * half + Math.abs(scale) * sag + flights[at + REACH];
      const cell = ((Math.floor(y * cellsPerUnit) & mask) << bits) | (Math.floor(x * cellsPerUnit) & mask);
      const tooFast = +(stray > margin);
      rows[kept] = row;
      cells[kept] = cell | -tooFast;
      kept += +(counts[cell] > 0) | tooFast | +(flights[at + EXPIRES_AT] <= end);
    }
    return kept;
  }

  /** Turns cells into leaves, and drops the shells that stay clear of the one box in their cell. */
  #keepNearBoxes(map: Occupancy, flights: Float64Array, size: number): number {
    const { rows, leaves } = this;
    const { start, end, broadPhase } = this.#scene;
    const { boxes } = broadPhase.tree;
    const { gravity } = this.#store;
    const half = this.#halfStep();
    const middle = (start + end) / 2;
    let kept = 0;
    for (let index = 0; index < size; index++) {
      const at = rows[index] * FLIGHT_STRIDE;
      const cell = leaves[index];
      const count = cell === ASK_THE_TREE ? 2 : map.counts[cell];
      let leaf = count === 0 ? NOTHING_NEAR : count === 1 ? map.leaves[cell] : ASK_THE_TREE;
      if (count === 1) {
        const age = middle - flights[at + LAUNCHED_AT];
        let clearance = 0;
        for (let axis = 0; axis < 3; axis++) {
          const pull = (axis === 0 ? gravity.x : axis === 1 ? gravity.y : gravity.z) * flights[at + GRAVITY_SCALE];
          const velocity = flights[at + VELOCITY + axis];
          const position = flights[at + ORIGIN + axis] + (velocity + (pull * age) / 2) * age;
          const stray = (Math.abs(velocity + pull * age) + (Math.abs(pull) * half) / 2) * half;
          const box = leaf * BOX_STRIDE + axis;
          clearance = Math.max(clearance, Math.max(boxes[box] - position, position - boxes[box + 3]) - stray);
        }
        if (clearance > flights[at + REACH]) leaf = NOTHING_NEAR;
      }
      rows[kept] = rows[index];
      leaves[kept] = leaf;
      kept += +(leaf !== NOTHING_NEAR) | +(flights[at + EXPIRES_AT] <= end);
    }
    return kept;
  }

  /** Rounded up by what the clock can lose. */
  #halfStep(): number {
    const { start, end } = this.#scene;
    return (end - start) / 2 + 4 * Number.EPSILON * end;
  }

  /** How far nine shells in ten stay from where they are at the middle of the step. */
  #usualStray(): number {
    const { start, end } = this.#scene;
    const shell = this.#sample;
    for (let sample = 0; sample < SAMPLES; sample++) {
      this.#store.load(Math.floor((sample * this.#store.length) / SAMPLES), shell);
      const speed = shell.stretch.flight.velocityAt(end - shell.launchedAt, this.#velocity).length();
      this.#strays[sample] = (speed * (end - start)) / 2 + shell.spec.reach;
    }
    return this.#strays.sort()[Math.floor(0.9 * SAMPLES)];
  }
}
