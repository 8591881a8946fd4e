import type { Vector } from "gunnery/2d";
import { clamp } from "../../common/vectors.js";
import { CLEARANCE } from "./driving.js";
import { SCENERY, WALL } from "./layers.js";
import type { Level } from "./level.js";
import type { BattleWorld } from "./unit.js";

const SPACING = 16;
const IMPASSABLE = SCENERY & ~WALL;
/** What it costs to enter a point of the grid. Obstacles are dear but finite, so a route can end inside one. */
const COSTS = { open: 1, wall: 6, impassable: 400 };

/** Finds ways across a level for tanks, through a brick wall where that saves a long way round. */
export class Router {
  readonly level: Level;
  #columns: number;
  #rows: number;
  #costs: Uint16Array;
  /** Kept from search to search, as it is large. */
  #cameFrom: Int32Array;

  constructor(world: BattleWorld, level: Level) {
    this.level = level;
    this.#columns = level.width / SPACING;
    this.#rows = level.height / SPACING;
    this.#costs = Uint16Array.from({ length: this.#columns * this.#rows }, (_, node) => {
      const point = this.#pointOf(node);
      const touches = (mask: number): boolean => !!world.cast({ from: point, to: point, radius: CLEARANCE, mask });
      if (touches(IMPASSABLE)) return COSTS.impassable;
      return touches(WALL) ? COSTS.wall : COSTS.open;
    });
    this.#cameFrom = new Int32Array(this.#costs.length);
  }

  /** The points along the cheapest way from `from` to whichever goal is cheapest to reach. */
  route(from: Vector, goals: Vector[]): Vector[] {
    const ends = new Set(goals.map((goal) => this.#nodeAt(goal)));
    const start = this.#nodeAt(from);
    const cameFrom = this.#cameFrom.fill(-1);
    // The map's edge is impassable, so no route is tempted to wrap from one row to the next.
    const steps = [-1, 1, -this.#columns, this.#columns];
    cameFrom[start] = start;
    // Dijkstra's search, with a bucket for each whole cost in place of a heap.
    const buckets: number[][] = [[start]];
    for (let cost = 0; cost < buckets.length; cost++) {
      for (const node of buckets[cost] ?? []) {
        if (ends.has(node)) return this.#traceBack(node, cameFrom);
        for (const step of steps) {
          const next = node + step;
          if (cameFrom[next] !== -1) continue;
          cameFrom[next] = node;
          const total = cost + this.#costs[next];
          buckets[total] ??= [];
          buckets[total].push(next);
        }
      }
    }
    return [];
  }

  #traceBack(end: number, cameFrom: Int32Array): Vector[] {
    const points: Vector[] = [];
    for (let node = end; cameFrom[node] !== node; node = cameFrom[node]) points.push(this.#pointOf(node));
    return points.reverse();
  }

  #nodeAt({ x, y }: Vector): number {
    const column = clamp(Math.round(x / SPACING), 0, this.#columns - 1);
    return clamp(Math.round(y / SPACING), 0, this.#rows - 1) * this.#columns + column;
  }

  #pointOf(node: number): Vector {
    return { x: (node % this.#columns) * SPACING, y: Math.floor(node / this.#columns) * SPACING };
  }
}
