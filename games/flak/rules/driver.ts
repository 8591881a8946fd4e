import type { Vector } from "gunnery/2d";
import { bearing, distance, heading } from "../../common/vectors.js";
import { CLEARANCE, HALF_WIDTH } from "./driving.js";
import { SCENERY, WALL } from "./layers.js";
import type { Router } from "./router.js";
import { tileCentre } from "./town.js";
import type { BattleWorld, Orders, Unit } from "./unit.js";

/** Seconds between looks at the map. */
const REPLAN = 0.6;
/** How many points of the route it looks along for a short cut. */
const LOOK_AHEAD = 9;

export const HALT: Orders = { move: { x: 0, y: 0 } };

/** The computer's driver: it takes a tank to a goal, and shoots down the walls that are in its way. */
export class Driver {
  #world: BattleWorld;
  #router: Router;
  #tank: Unit;
  #route: Vector[] = [];
  #plannedAt = -Infinity;
  /** The centre of the tile that it is shooting down. */
  #wall: Vector | undefined;

  constructor(world: BattleWorld, router: Router, tank: Unit) {
    this.#world = world;
    this.#router = router;
    this.#tank = tank;
  }

  /** Heads for whichever goal is nearest by road. */
  toward(goals: Vector[]): Orders {
    const { position } = this.#tank;
    if (this.#world.time - this.#plannedAt > REPLAN) {
      this.#route = this.#router.route(position, goals);
      this.#plannedAt = this.#world.time;
    }
    const passed = this.#route.findLastIndex((point) => distance(position, point) < CLEARANCE);
    if (passed > 0) this.#route = this.#route.slice(passed);
    const near = this.#route.slice(0, LOOK_AHEAD);
    const waypoint = near.findLast((to) => !this.#sweep(to, SCENERY)) ?? near[0];
    if (!waypoint) return HALT;
    // It keeps to one tile until that is down, or it would swing between the two sides of a gap.
    if (this.#wall && !this.#world.cast({ from: this.#wall, to: this.#wall, mask: WALL })) this.#wall = undefined;
    const next = near[near.indexOf(waypoint) + 1];
    const hit = next && distance(position, waypoint) < 70 && this.#sweep(next, WALL);
    this.#wall = hit ? (this.#wall ?? tileCentre(this.#router.level, hit.part)) : undefined;
    if (this.#wall && !this.#tank.hasShot) return { ...HALT, aim: this.#wall, fire: true };
    return { move: heading(bearing(position, waypoint)) };
  }

  /** What the tank would run into on a straight way there. */
  #sweep(to: Vector, mask: number): ReturnType<BattleWorld["cast"]> {
    return this.#world.cast({ from: this.#tank.position, to, radius: HALF_WIDTH - 0.1, mask });
  }
}
