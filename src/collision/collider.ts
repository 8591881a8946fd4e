import {
  ANGLE,
  AXIS,
  type BodyTable,
  DRIFT,
  GRAIN,
  MAX,
  MIN,
  ORIENTATION,
  POSITION,
  REACH,
  TURN_RATE,
  VELOCITY,
} from "./body-table.js";
import type { Figure } from "./figure.js";
import type { Geometry, Surface } from "./geometry.js";

export type Team = string | number;

/** A body, as the engine sees it. Its numbers are in a row of a table. */
export class Collider {
  /** The public `Body`, for events and results. */
  readonly handle: object;
  /** Settles ties, so that results never depend on the order of a search. */
  readonly serial: number;
  table: BodyTable;
  /** Where its row starts. */
  at: number;
  geometry!: Geometry;
  // Copies from the geometry, which save a far read for each sweep.
  #surface!: Surface;
  #round = false;
  #bare = false;
  team: Team | undefined;
  layer = 1;
  /** It has a goal to reach in the next step, or in the running one. */
  moving = false;
  /** The game gave a velocity along with that goal. */
  hasVelocity = false;
  /** It is on the scene's list of bodies that each step must look at. */
  listed = false;
  /** Its place in the broad phase. */
  leaf = -1;
  group = 0;
  removed = false;

  constructor(handle: object, serial: number, table: BodyTable) {
    this.handle = handle;
    this.serial = serial;
    this.table = table;
    this.at = table.add(this);
  }

  /** In 2D, its rotation as the game gave it. */
  get angle(): number {
    return this.table.numbers[this.at + ANGLE];
  }

  setGeometry(geometry: Geometry): void {
    const { numbers } = this.table;
    this.geometry = geometry;
    this.#surface = geometry.surface;
    this.#round = geometry.round;
    this.#bare = geometry.bare;
    geometry.min.write(numbers, this.at + MIN);
    geometry.max.write(numbers, this.at + MAX);
    numbers[this.at + REACH] = geometry.reach;
    numbers[this.at + GRAIN] = geometry.grain;
  }

  /** Unpacks it. Its motion starts from the pose of the last step or teleport, and it moves only while a step runs. */
  load(out: Figure): Figure {
    const { numbers } = this.table;
    const { at } = this;
    out.surface = this.#surface;
    out.round = this.#round;
    out.bare = this.#bare;
    out.start.position.read(numbers, at + POSITION);
    out.start.orientation.read(numbers, at + ORIENTATION);
    out.velocity.read(numbers, at + VELOCITY);
    if (this.moving) out.drift.read(numbers, at + DRIFT);
    else out.drift.set(0, 0, 0);
    out.min.read(numbers, at + MIN);
    out.max.read(numbers, at + MAX);
    out.reach = numbers[at + REACH];
    out.grain = numbers[at + GRAIN];
    out.turnRate = numbers[at + TURN_RATE];
    if (out.turnRate > 0) out.axis.read(numbers, at + AXIS);
    return out;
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
