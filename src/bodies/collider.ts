import type { Geometry, Surface } from "../collision/geometry.js";
import type { Motion, Pose } from "../collision/motion.js";
import type { Placement } from "../collision/placement.js";
import type { BaseShape } from "../collision/shape.js";
import type { Vec } from "../math/vec.js";
import {
  ANGLE,
  AXIS,
  BodyTable,
  DETAIL_SIZE,
  GOAL,
  LOCAL,
  MAX,
  MAX_ACCELERATION,
  MAX_DEVIATION,
  MAX_SPEED,
  MIN,
  ORIENTATION,
  POSITION,
  REACH,
  ROW_SIZE,
  TURN_RATE,
  VELOCITY,
} from "./body-table.js";
import { SCENERY, type Team } from "./teams.js";
import type { Track } from "./track.js";

/**
 * `"body"` is the game's to move. The engine moves the other two: the body that a shell carries, and the frame that
 * turns with a turret. A frame has no shape. It is only the parent of that turret's parts, and has the turret's id.
 */
export type ColliderKind = "body" | "shellBody" | "turretFrame";

/**
 * A body, as the engine sees it. Its numbers are in a row of a table. What a field holds is replaced and never
 * edited, so a copy of its fields and its row is a snapshot of it.
 * @opaque
 */
export class Collider {
  // First come the fields that each step reads of every moving body, and then those of a sweep, to save cache misses.
  table: BodyTable<Collider>;
  /** Where its row starts. */
  at: number;
  /** Its place in the broad phase, which is no part of a snapshot. */
  #leaf = -1;
  removed = false;
  /** It has a goal to reach in the next step, or in the running one. */
  moving = false;
  /** The game gave a velocity along with the last goal. */
  hasVelocity = false;
  /** It is on the scene's list of assemblies that each step must look at. */
  active = false;
  parent: Collider | undefined;
  parts: readonly Collider[] = NO_PARTS;
  /** The top of its chain of parents, which may be a turret's frame. All that share one move and fight as one. */
  assembly: Collider = this;
  /** The topmost body in that chain. */
  root: Collider = this;
  predict: ((seconds: number) => unknown) | undefined;
  track: Track | undefined;
  /** It or something that it rides on turns steadily, so guns forecast that it goes on turning. */
  isSpinForecast = false;
  /** For a shell's body: what bends its flight. */
  acceleration: Vec | undefined;
  kind: ColliderKind = "body";
  /** For a part that turns in the running span: the motion of each body that it rides on, and then its own. */
  motionChain: readonly Motion[] | undefined;
  layer = 1;

  // Copies from the geometry, which save a far read for each sweep.
  round = false;
  surface!: Surface;
  isPointsOnly = false;
  convex = false;
  oneWay: Vec | true | undefined;
  team: Team | undefined;
  /** The bits that stand for its team in a search: see `Teams`. */
  teamKind = SCENERY;
  /** It and all that it rides on are in the world, enabled and alive. */
  inPlay = false;
  /** The body itself, where this is a copy from the past. */
  original: Collider = this;
  /** The public `Body`, or for a turret's frame the `Turret`. */
  handle!: object;
  health = Infinity;
  readonly id: number;

  shape!: BaseShape<string>;
  geometry!: Geometry;
  cover = false;
  targetable = true;
  enabled = true;
  mirrored = false;
  /** It is mirrored in the world, by itself or by a parent. */
  isFlipped = false;
  data: unknown;
  /** What an adapter knows it by, as JSON. */
  note: unknown;
  /** An adapter made it for a piece of its parent's model, so a hit on it is a hit on the parent. */
  hurtsParent = false;

  /** On the world's clock: when the game last edited it, when its velocity and its turning last changed, and when it died. */
  changedAt = 0;
  velocityChangedAt = -Infinity;
  spinChangedAt = -Infinity;
  diedAt = Infinity;
  /** The damage of the shells on their way to it, and how many they are. */
  incoming = 0;
  claims = 0;
  /** A gun is learning its habits, so its track is kept for longer. */
  isStudied = false;
  /** For a shell's body: the shell's id, and the body or turret that fired it. */
  shell: number | undefined;
  firedBy: { readonly handle: object } | undefined;
  /** A gun has fired it since the last tick. It comes into play at the next, so that the frame rate plays no part. */
  isEmerging = false;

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

  get maxSpeed(): number {
    return this.table.numbers[this.at + MAX_SPEED];
  }

  /** The column of the pose that the game gives it: in its parent's frame for a part, and otherwise in the world. */
  get ownPose(): number {
    return this.parent ? LOCAL : POSITION;
  }

  /** It moves or turns in the running span of a step. */
  get isInMotion(): boolean {
    const { numbers } = this.table;
    const at = this.at + VELOCITY;
    return numbers[this.at + TURN_RATE] > 0 || numbers[at] !== 0 || numbers[at + 1] !== 0 || numbers[at + 2] !== 0;
  }

  /** The engine moves it, and not the game. */
  get isMovedByEngine(): boolean {
    return this.kind !== "body";
  }

  /** The body that takes the damage of a hit on this one. A shield, which has `oneWay: true`, never passes damage on. */
  get victim(): Collider {
    const { original, parent } = this;
    if (original.health < Infinity || this.oneWay === true) return original;
    return this.hurtsParent && parent ? parent.victim : this.root;
  }

  /** Whether neither it nor its root had been killed by a time. A copy from the past knows of later deaths too. */
  wasAliveAt(time: number): boolean {
    return time < Math.min(this.original.diedAt, this.root.diedAt);
  }

  /** It and all that ride on it, parents first, with the frames of turrets. */
  subtree(out: Collider[] = []): Collider[] {
    out.push(this);
    for (const part of this.parts) part.subtree(out);
    return out;
  }

  /** The bodies of its subtree. */
  members(): Collider[] {
    return this.subtree().filter(({ kind }) => kind !== "turretFrame");
  }

  setShape(shape: BaseShape<string>): void {
    const { geometry } = shape;
    const { numbers } = this.table;
    this.shape = shape;
    this.geometry = geometry;
    this.surface = geometry.surface;
    this.round = geometry.round;
    this.isPointsOnly = geometry.isPointsOnly;
    this.convex = geometry.convex;
    geometry.min.write(numbers, this.at + MIN);
    geometry.max.write(numbers, this.at + MAX);
    numbers[this.at + REACH] = geometry.reach;
    numbers[this.at + DETAIL_SIZE] = geometry.detailSize;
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
    out.id = this.id;
    out.surface = this.surface;
    out.round = this.round && typeof oneWay !== "object";
    out.isPointsOnly = this.isPointsOnly;
    out.convex = this.convex;
    out.oneWay = oneWay;
    out.motionChain = this.motionChain;
    out.start.position.read(numbers, at + POSITION);
    out.start.orientation.read(numbers, at + ORIENTATION);
    out.velocity.read(numbers, at + VELOCITY);
    out.min.read(numbers, at + MIN);
    out.max.read(numbers, at + MAX);
    out.reach = numbers[at + REACH];
    out.detailSize = numbers[at + DETAIL_SIZE];
    out.maxDeviation = numbers[at + MAX_DEVIATION];
    out.maxAcceleration = numbers[at + MAX_ACCELERATION];
    out.turnRate = numbers[at + TURN_RATE];
    if (out.turnRate > 0) out.axis.read(numbers, at + AXIS);
    return out;
  }

  /**
   * Sets the velocity that reaches the goal in `seconds`. Returns false, and sets nothing, if the body must also turn.
   */
  slideToGoal(seconds: number): boolean {
    const { numbers } = this.table;
    const { at } = this;
    for (let field = at + ORIENTATION; field < at + ANGLE; field++)
      if (numbers[field] !== numbers[field + GOAL]) return false;
    for (let axis = at; axis < at + 3; axis++)
      numbers[axis + VELOCITY] = (numbers[axis + GOAL] - numbers[axis]) / seconds;
    return true;
  }

  /** Takes on a motion for the running step. */
  setMotion(motion: Placement): void {
    const { numbers } = this.table;
    const { at } = this;
    motion.velocity.write(numbers, at + VELOCITY);
    motion.axis.write(numbers, at + AXIS);
    numbers[at + TURN_RATE] = motion.turnRate;
    numbers[at + MAX_DEVIATION] = motion.maxDeviation;
    numbers[at + MAX_ACCELERATION] = motion.maxAcceleration;
    this.motionChain = motion.motionChain;
  }

  halt(): void {
    const { numbers } = this.table;
    const { at } = this;
    numbers[at + VELOCITY] = numbers[at + VELOCITY + 1] = numbers[at + VELOCITY + 2] = 0;
    numbers[at + TURN_RATE] = numbers[at + MAX_DEVIATION] = numbers[at + MAX_ACCELERATION] = 0;
    this.motionChain = undefined;
  }
}

const NO_PARTS: readonly Collider[] = [];

export function byId(a: { readonly id: number }, b: { readonly id: number }): number {
  return a.id - b.id;
}

/** The order of a body's parts: the frames of its turrets, and then the bodies. */
export function byKindAndId(a: Collider, b: Collider): number {
  return +(b.kind === "turretFrame") - +(a.kind === "turretFrame") || a.id - b.id;
}
