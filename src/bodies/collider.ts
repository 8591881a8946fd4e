import type { Geometry, Surface } from "../collision/geometry.js";
import type { Motion, Pose } from "../collision/motion.js";
import type { Placement } from "../collision/placement.js";
import type { BaseShape } from "../collision/shape.js";
import type { Vec } from "../math/vec.js";
import {
  ANGLE,
  AXIS,
  BodyTable,
  GRAIN,
  MAX,
  MIN,
  ORIENTATION,
  PACE,
  POSITION,
  REACH,
  ROW_SIZE,
  STRAY,
  SWAY,
  TURN_RATE,
  VELOCITY,
} from "./body-table.js";
import type { Team } from "./teams.js";
import type { Track } from "./track.js";

/**
 * A body, as the engine sees it. Its numbers are in a row of a table. What a field holds is replaced and never
 * edited, so a copy of its fields and its row is a snapshot of it.
 */
export class Collider {
  table: BodyTable<Collider>;
  /** Where its row starts. */
  at: number;
  // Copies from the geometry, which save a far read for each sweep.
  surface!: Surface;
  round = false;
  bare = false;
  convex = false;
  oneWay: Vec | true | undefined;
  /** See `Placement`. */
  links: readonly Motion[] | undefined;
  /** The top of its chain of parents, which may be a turret's house. */
  whole: Collider = this;
  /** The topmost body in that chain. */
  root: Collider = this;
  team: Team | undefined;
  layer = 1;
  /** It and all that it rides on are in the world, enabled and alive. */
  inPlay = false;
  /** The id of the shell that carries it, or 0. */
  shell = 0;
  /** The body itself, where this is a copy from the past. */
  self: Collider = this;
  /** The public `Body`, or for a house the `Turret`. */
  handle!: object;
  health = Infinity;
  /** Below 0 for a house: the frame that turns with a turret, and that nothing can hit. */
  readonly id: number;

  shape!: BaseShape<string>;
  geometry!: Geometry;
  parent: Collider | undefined;
  parts: readonly Collider[] = NO_PARTS;
  cover = false;
  targetable = true;
  enabled = true;
  mirrored = false;
  /** It is mirrored in the world, by itself or by a parent. */
  isFlipped = false;
  predict: ((seconds: number) => unknown) | undefined;
  data: unknown;
  /** What an adapter knows it by. */
  note: string | undefined;
  removed = false;

  /** It has a goal to reach in the next step, or in the running one. */
  moving = false;
  /** The game gave a velocity along with the last goal. */
  hasVelocity = false;
  /** It is on the scene's list of wholes that each step must look at. */
  listed = false;
  /** On the world's clock: when it last moved or was changed, when its velocity last changed, and when it died. */
  changedAt = 0;
  swervedAt = -Infinity;
  diedAt = Infinity;
  /** The damage of the shells on their way to it, and how many they are. */
  incoming = 0;
  claims = 0;
  track: Track | undefined;
  /** A gun is learning its habits, so its track is kept for longer. */
  isStudied = false;
  /** For a shell's body: what bends its flight, and the body or turret that fired it. */
  acceleration: Vec | undefined;
  firedBy: object | undefined;
  /** A gun has fired it since the last tick. It comes into play at the next, so that the frame rate plays no part. */
  isEmerging = false;

  /** Its place in the broad phase, which is no part of a snapshot. */
  #leaf = -1;

  constructor(id: number, table: BodyTable<Collider>) {
    this.id = id;
    this.table = table;
    this.at = table.add(this);
  }

  get leaf(): number {
    return this.#leaf;
  }

  set leaf(leaf: number) {
    this.#leaf = leaf;
  }

  /** In 2D, its rotation in the world. */
  get angle(): number {
    return this.table.numbers[this.at + ANGLE];
  }

  get pace(): number {
    return this.table.numbers[this.at + PACE];
  }

  /** It moves or turns in the running span of a step. */
  get isInMotion(): boolean {
    const { numbers } = this.table;
    const at = this.at + VELOCITY;
    return numbers[this.at + TURN_RATE] > 0 || numbers[at] !== 0 || numbers[at + 1] !== 0 || numbers[at + 2] !== 0;
  }

  /** The engine moves it, and not the game. */
  get isDriven(): boolean {
    return this.id < 0 || this.shell > 0;
  }

  /** The body that takes the damage of a hit on this one. */
  get victim(): Collider {
    return this.self.health < Infinity ? this.self : this.root;
  }

  /** Whether neither it nor its root had been killed by a time. A copy from the past knows of later deaths too. */
  wasAliveAt(time: number): boolean {
    return time < Math.min(this.self.diedAt, this.root.diedAt);
  }

  /** It and all that ride on it, parents first. */
  members(): Collider[] {
    return [this, ...this.parts.flatMap((part) => part.members())];
  }

  setShape(shape: BaseShape<string>): void {
    const { geometry } = shape;
    const { numbers } = this.table;
    this.shape = shape;
    this.geometry = geometry;
    this.surface = geometry.surface;
    this.round = geometry.round;
    this.bare = geometry.bare;
    this.convex = geometry.convex;
    geometry.min.write(numbers, this.at + MIN);
    geometry.max.write(numbers, this.at + MAX);
    numbers[this.at + REACH] = geometry.reach;
    numbers[this.at + GRAIN] = geometry.grain;
  }

  /** Moves its row to a table, by default one of its own. */
  moveRow(table = new BodyTable<Collider>()): void {
    const row = this.table.numbers.subarray(this.at, this.at + ROW_SIZE);
    this.at = table.add(this);
    this.table = table;
    table.numbers.set(row, this.at);
  }

  read(column: number, out: Vec): Vec {
    return out.read(this.table.numbers, this.at + column);
  }

  write(column: number, vector: Vec): void {
    vector.write(this.table.numbers, this.at + column);
  }

  readPose<Out extends Pose>(column: number, out: Out): Out {
    out.position.read(this.table.numbers, this.at + column + POSITION);
    out.orientation.read(this.table.numbers, this.at + column + ORIENTATION);
    return out;
  }

  writePose(column: number, { position, orientation }: Pose): void {
    position.write(this.table.numbers, this.at + column + POSITION);
    orientation.write(this.table.numbers, this.at + column + ORIENTATION);
  }

  /** Unpacks it. Its motion starts from the pose of the last step or teleport, and it moves only while a step runs. */
  load(out: Placement): Placement {
    const { numbers } = this.table;
    const { at, oneWay } = this;
    out.surface = this.surface;
    out.round = this.round && typeof oneWay !== "object";
    out.bare = this.bare;
    out.convex = this.convex;
    out.oneWay = oneWay;
    out.links = this.links;
    out.start.position.read(numbers, at + POSITION);
    out.start.orientation.read(numbers, at + ORIENTATION);
    out.velocity.read(numbers, at + VELOCITY);
    out.min.read(numbers, at + MIN);
    out.max.read(numbers, at + MAX);
    out.reach = numbers[at + REACH];
    out.grain = numbers[at + GRAIN];
    out.stray = numbers[at + STRAY];
    out.sway = numbers[at + SWAY];
    out.turnRate = numbers[at + TURN_RATE];
    if (out.turnRate > 0) out.axis.read(numbers, at + AXIS);
    return out;
  }

  /** Takes on a motion for the running step. */
  setMotion(motion: Placement): void {
    const { numbers } = this.table;
    const { at } = this;
    motion.velocity.write(numbers, at + VELOCITY);
    motion.axis.write(numbers, at + AXIS);
    numbers[at + TURN_RATE] = motion.turnRate;
    numbers[at + STRAY] = motion.stray;
    numbers[at + SWAY] = motion.sway;
    this.links = motion.links;
  }

  halt(): void {
    const { numbers } = this.table;
    const { at } = this;
    numbers[at + VELOCITY] = numbers[at + VELOCITY + 1] = numbers[at + VELOCITY + 2] = 0;
    numbers[at + TURN_RATE] = numbers[at + STRAY] = numbers[at + SWAY] = 0;
    this.links = undefined;
  }
}

const NO_PARTS: readonly Collider[] = [];

export function byId(a: { readonly id: number }, b: { readonly id: number }): number {
  return a.id - b.id;
}
