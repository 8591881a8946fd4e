import { Vec } from "../math/vec.js";
import type { Geometry } from "./geometry.js";
import { Motion, Pose } from "./motion.js";

export type Team = string | number;

/** Where the game has said that a body will be at the end of the next step. */
export class Goal {
  readonly pose = new Pose();
  /** In 2D, the rotation as the game gave it. */
  angle = 0;
  readonly velocity = new Vec();
  hasVelocity = false;
}

/** A body, as the engine sees it. */
export class Collider {
  /** The public `Body`, for events and results. */
  readonly handle: object;
  /** Settles ties, so that results never depend on the order of a search. */
  readonly serial: number;
  geometry: Geometry;
  team: Team | undefined;
  layer = 1;
  /** It starts from the pose of the last step or teleport, and moves only while a step runs. */
  readonly motion = new Motion();
  /** The velocity that turrets lead it by in this step. */
  readonly drift = new Vec();
  /** The same for the step before. */
  readonly lastDrift = new Vec();
  /** In 2D, the rotation as the game gave it. */
  angle = 0;
  goal: Goal | undefined;
  /** It has a goal to reach in the next step, or in the running one. */
  moving = false;
  /** It is on the scene's list of bodies that each step must look at. */
  listed = false;
  /** Its place in the broad phase. */
  leaf = -1;
  removed = false;

  constructor(handle: object, serial: number, geometry: Geometry) {
    this.handle = handle;
    this.serial = serial;
    this.geometry = geometry;
  }
}

/** A list that is refilled without allocating. */
export class Found {
  readonly bodies: Collider[] = [];
  count = 0;

  add(body: Collider): void {
    this.bodies[this.count++] = body;
  }

  toArray(): Collider[] {
    return this.bodies.slice(0, this.count);
  }
}
