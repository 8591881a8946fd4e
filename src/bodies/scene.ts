import { Pose } from "../collision/motion.js";
import type { BaseShape } from "../collision/shape.js";
import type { TileData, TileVersion } from "../collision/tile-data.js";
import { Callbacks } from "../input/callbacks.js";
import { ONE_INSTANT } from "../math/clock.js";
import { Quat } from "../math/quat.js";
import { Vec, ZERO } from "../math/vec.js";
import {
  ANGLE,
  BodyTable,
  GOAL,
  GOAL_VELOCITY,
  LAST_VELOCITY,
  LOCAL,
  ORIENTATION,
  POSITION,
  SAMPLE_SECONDS,
  SPIN,
} from "./body-table.js";
import { BroadPhase } from "./broad-phase.js";
import { byKindAndId, Collider } from "./collider.js";
import type { History, PastView } from "./history.js";
import { COVER, MOVING_SCENERY, SCENERY, STILL_SCENERY, Teams } from "./teams.js";
import { PresentView } from "./view.js";

/** A pose as the game gave it. */
export class GivenPose extends Pose {
  angle = 0;
}

/** In the plane, a mirror about the y axis is half a turn about it. */
const MIRROR = new Quat().set(0, 1, 0, 0);

const pose = new Pose();
const local = new Pose();

/** A world's bodies, and what a game can do to them. */
export class Scene {
  readonly table = new BodyTable<Collider>();
  readonly broadPhase = new BroadPhase();
  readonly present = new PresentView(this.broadPhase.tree);
  readonly teams = new Teams();
  readonly callbacks = new Callbacks();
  history: History | undefined;
  /** By id. */
  readonly bodies = new Map<number, Collider>();
  readonly turretFrames = new Set<Collider>();
  /** The assemblies that move in this step, or lately did. No other body costs a step anything. */
  active: Collider[] = [];
  lastId = 0;
  /** The world's clock. Between steps all three are now. During one, they are the running span and the step's end. */
  start = 0;
  end = 0;
  stepEnd = 0;
  /** The latest `changedAt` of any body with a team. It lets guns skip looking for edited enemies. */
  teamBodyEditedAt = -Infinity;
  /** How many bodies have health, and how many the engine moves. */
  destructibleCount = 0;
  movedByEngine = 0;
  /** The tile maps in use, with the bodies that have each, and the versions that were last seen. */
  readonly maps = new Map<TileData, Set<Collider>>();
  versions: ReadonlyMap<TileData, TileVersion> = new Map<TileData, TileVersion>();

  /** A body that is not yet in the world. */
  create(shape: BaseShape<string>, id = ++this.lastId): Collider {
    const body = new Collider(id, this.table);
    body.setShape(shape);
    return body;
  }

  /** Puts a new or removed body in the world, on its parent if it has one. */
  add(body: Collider): void {
    this.history?.remember(body);
    if (body.table !== this.table) body.moveRow(this.table);
    body.removed = false;
    if (body.parent) body.parent.parts = [...body.parent.parts, body].sort(byKindAndId);
    this.register(body, 1);
    this.refresh(body);
    this.activate(body);
  }

  /** Takes out a body that has no parts left. */
  remove(body: Collider): void {
    const { at, parent } = body;
    this.set(body, { removed: true, track: undefined });
    this.register(body, -1);
    if (parent) parent.parts = parent.parts.filter((part) => part !== body);
    body.halt();
    body.moveRow();
    this.table.free(at);
  }

  /** Whether a body or a frame is in the world. */
  has(body: Collider): boolean {
    return body.kind === "turretFrame" ? this.turretFrames.has(body) : this.bodies.get(body.id) === body;
  }

  /** Every body and frame. */
  all(): Collider[] {
    return [...this.bodies.values(), ...this.turretFrames];
  }

  /** Counts a body in, or out again. */
  register(body: Collider, change: 1 | -1): void {
    if (body.kind === "turretFrame") this.turretFrames[change > 0 ? "add" : "delete"](body);
    else if (change > 0) this.bodies.set(body.id, body);
    else this.bodies.delete(body.id);
    this.#count(body, change);
  }

  /** Makes any change to a body, and brings all that follows from it up to date. */
  change(body: Collider, edit: () => void): void {
    if (this.history) for (const member of body.subtree()) this.history.remember(member);
    this.#count(body, -1);
    edit();
    this.#count(body, 1);
    this.refresh(body);
  }

  /** The same, for a change of some fields. */
  set(body: Collider, fields: Partial<Collider>): void {
    this.change(body, () => Object.assign(body, fields));
  }

  /** The bodies as they were just after a time, if that is in the history. */
  pastAt(time: number): PastView | undefined {
    return time < this.start ? this.history?.viewsFrom(time + ONE_INSTANT, this.present)[0] : undefined;
  }

  /** Has the body reach a goal in the next step. With only a position, it keeps its rotation. */
  move(body: Collider, goal: GivenPose | Vec, velocity: Vec | undefined): void {
    if (goal instanceof Vec) {
      const { numbers } = body.table;
      const { at } = body;
      const own = at + body.ownPose;
      goal.write(numbers, at + GOAL);
      for (let field = ORIENTATION; field <= ANGLE; field++) numbers[at + GOAL + field] = numbers[own + field];
    } else {
      this.writePose(body, GOAL, goal);
    }
    if (velocity) body.write(GOAL_VELOCITY, velocity);
    body.hasVelocity = velocity !== undefined;
    body.moving = true;
    this.activate(body);
  }

  /** Puts the body somewhere at once, and cancels any movement. */
  teleport(body: Collider, place: GivenPose): void {
    this.change(body, () => {
      this.writePose(body, body.ownPose, place);
      body.moving = false;
      for (const member of body.subtree()) this.forgetMovement(member);
    });
  }

  /** After a jump, what a body did before says nothing of where it is going. */
  forgetMovement(body: Collider): void {
    body.halt();
    body.write(LAST_VELOCITY, ZERO);
    body.write(SPIN, ZERO);
    body.isSpinForecast = false;
    body.table.numbers[body.at + SAMPLE_SECONDS] = 0;
    body.track = body.track && body.isStudied ? { ...body.track, run: 0, isLive: false } : undefined;
  }

  /** Writes one of a body's own poses, which is mirrored if the body is. */
  writePose(body: Collider, column: number, given: GivenPose): void {
    body.writePose(column, body.mirrored ? mirror(pose.copy(given)) : given);
    body.table.numbers[body.at + column + ANGLE] = given.angle;
  }

  readPose(body: Collider, column: number, out: GivenPose): GivenPose {
    body.readPose(column, out).angle = body.table.numbers[body.at + column + ANGLE];
    if (body.mirrored) mirror(out, -1);
    return out;
  }

  activate({ assembly }: Collider): void {
    if (!assembly.active) this.active.push(assembly);
    assembly.active = true;
  }

  /** Works out where a part is in the world. */
  placeOnParent(part: Collider, parent: Collider): void {
    const angle = part.table.numbers[part.at + LOCAL + ANGLE];
    part.writePose(POSITION, parent.readPose(POSITION, pose).carry(part.readPose(LOCAL, local)));
    part.table.numbers[part.at + ANGLE] = parent.angle + (parent.isFlipped ? -angle : angle);
  }

  /** Puts a body where searches will find it, if it is in play. */
  updateBroadPhase(body: Collider): void {
    const cover = body.cover || body.oneWay === true ? COVER : 0;
    const isStill = body.teamKind === SCENERY && !body.isInMotion && body.maxSpeed === 0 && body.kind === "body";
    const kind = body.teamKind !== SCENERY ? body.teamKind : isStill ? STILL_SCENERY : MOVING_SCENERY;
    if (!body.inPlay || body.kind === "turretFrame") this.broadPhase.remove(body);
    else this.broadPhase.update(body, kind | cover);
  }

  /** Works out again all that a body and its parts take from their parents. */
  refresh(body: Collider): void {
    const { parent } = body;
    const wasInPlay = body.inPlay;
    body.assembly = parent?.assembly ?? body;
    body.root = parent && parent.root.kind !== "turretFrame" ? parent.root : body;
    body.isFlipped = body.mirrored !== (parent?.isFlipped ?? false);
    body.inPlay = !body.removed && body.enabled && !body.isEmerging && body.health > 0 && (parent?.inPlay ?? true);
    if (body.root !== body) body.team = body.root.team;
    body.teamKind = this.teams.kindOf(body.team);
    if (this.broadPhase.grid?.isMarkedOtherwise(body)) this.broadPhase.remove(body);
    if (parent) this.placeOnParent(body, parent);
    if (wasInPlay || body.inPlay) body.changedAt = this.start;
    if (body.team !== undefined && body.kind === "body") this.teamBodyEditedAt = this.start;
    this.updateBroadPhase(body);
    if (this.broadPhase.tree.kindsOf(body.leaf) & STILL_SCENERY) this.broadPhase.revision++;
    for (const part of body.parts) this.refresh(part);
  }

  /** Takes note of the tiles that the game has edited. */
  noticeEdits(): void {
    let isEdited = this.versions.size !== this.maps.size;
    for (const [tiles, users] of this.maps) {
      tiles.callbacks = this.callbacks;
      if (this.versions.get(tiles) === tiles.version) continue;
      isEdited = true;
      this.broadPhase.revision++;
      for (const body of users) body.changedAt = this.teamBodyEditedAt = this.start;
    }
    if (isEdited) this.versions = new Map([...this.maps.keys()].map((tiles) => [tiles, tiles.version]));
  }

  #count(body: Collider, change: 1 | -1): void {
    const { tiles } = body.geometry;
    if (body.health < Infinity) this.destructibleCount += change;
    if (body.isMovedByEngine) this.movedByEngine += change;
    if (!tiles) return;
    const users = this.maps.get(tiles) ?? new Set();
    tiles.users += change;
    if (change > 0) this.maps.set(tiles, users.add(body));
    else if (users.delete(body) && users.size === 0) this.maps.delete(tiles);
  }
}

function mirror(turned: Pose, sense: 1 | -1 = 1): Pose {
  turned.orientation.compose(MIRROR.set(0, sense, 0, 0), turned.orientation);
  return turned;
}
