import type { Dimension } from "../../index.js";
import type { PhysicsTick, TransformAccessor } from "../binding.js";
import { type AnyBody, type Entity, parentOf, turretUnder } from "../core.js";
import {
  along,
  assignPose,
  copyPose,
  isSamePoint,
  isSamePose,
  type PoseMath,
  ROUNDING,
  type ScenePose,
  subtract,
  zeroLike,
} from "../poses.js";
import { ownWidthOf } from "./body-hierarchy.js";
import type { LinkContext } from "./link.js";
import { TeleportDetector } from "./teleport-detector.js";

/** Takes a body to wherever its node goes, by a sweep or by a teleport. Poses are kept relative to the body's parent. */
export class BodyMover<D extends Dimension, SceneNode> {
  readonly #context: LinkContext<D, SceneNode>;
  readonly #poses: PoseMath<D>;
  readonly #body: AnyBody<D>;
  readonly #parent: Entity<D> | undefined;
  /** The world's time when the body was added, or `undefined` for a body that the world already had. */
  readonly #addedAt: number | undefined;
  #isBeforeFirstStep: boolean;
  /** Where the node was last seen. */
  readonly #goal: ScenePose<D>;
  /** Where the body was last sent. It is kept only once a frame's move has had to be spread over several steps. */
  #waypoint: ScenePose<D> | undefined;
  /** False for a part in a restored world, whose pose relative to its parent the core does not give. */
  #knowsPose = true;
  /** Until the body must be at the goal. */
  #secondsLeft = 0;
  readonly #lastMove: D["vector"];
  /** The node has moved since the body was added or teleported. */
  #hasMoved = false;
  /** For how long it has not. */
  #secondsUnmoved = 0;
  #teleports = new TeleportDetector<D["vector"]>(this);

  /** `pose` is where both the node and the body are, in the world. `isNew` is true if the body has just been added. */
  constructor(context: LinkContext<D, SceneNode>, body: AnyBody<D>, pose: ScenePose<D>, isNew: boolean) {
    this.#context = context;
    this.#poses = context.binding.poses;
    this.#body = body;
    this.#parent = parentOf(body);
    this.#addedAt = isNew ? context.world.time : undefined;
    this.#isBeforeFirstStep = isNew;
    this.#goal = copyPose(this.#relative(pose));
    this.#lastMove = zeroLike(pose.position);
  }

  /** True until the body's first step. Games often add a body and then set its position, so a move only places it. */
  get isBeforeFirstStep(): boolean {
    return this.#isBeforeFirstStep;
  }

  /** True if `advance` would do nothing until the node moves. A part never is, because its parent may move without it. */
  get isAtRest(): boolean {
    return this.#secondsLeft === 0 && !this.#parent && this.#teleports.isAtRest;
  }

  /** Makes a pose in the world the one to reach in `seconds`, which may be several steps. */
  setDistantGoal(pose: ScenePose<D>, seconds: number): void {
    if (this.#knowsPose) this.#waypoint ??= copyPose(this.#goal);
    this.setGoal(pose, seconds);
  }

  /** Makes a pose in the world the one to reach in this step, unless it already is the goal. */
  setGoal(pose: ScenePose<D>, seconds: number): void {
    const goal = this.#relative(pose);
    if (this.#knowsPose) {
      if (isSamePose(this.#poses, this.#goal, goal)) return;
      subtract(this.#lastMove, goal.position, this.#goal.position);
      this.#hasMoved = true;
      const jumps =
        this.#teleports.isTeleport(this.#lastMove, seconds) ||
        this.#isBeforeFirstStep ||
        this.#poses.isFlip(this.#goal, goal);
      if (jumps) {
        this.#teleport(goal);
        return;
      }
    }
    assignPose(this.#goal, goal);
    this.#secondsLeft = seconds;
  }

  /** Sends the body as far toward the goal as it should get in one step. */
  advance(seconds: number, tick: PhysicsTick<D> | undefined): void {
    const goal = this.#goal;
    const velocity = tick && this.#velocityBy(tick);
    if (tick && !this.#hasMoved) this.#secondsUnmoved += seconds;
    if (this.#secondsLeft === 0) {
      this.#teleports.noteStill(seconds);
      if (velocity) this.#body.moveTo(goal.position, goal.rotation, velocity);
    } else {
      const fraction = seconds / this.#secondsLeft;
      const waypoint = this.#waypoint;
      const arrives = !waypoint || fraction > 1 - ROUNDING;
      if (waypoint) assignPose(waypoint, arrives ? goal : between(this.#poses, waypoint, goal, fraction));
      this.#secondsLeft = arrives ? 0 : this.#secondsLeft - seconds;
      this.#knowsPose = true;
      send(this.#body, waypoint ?? goal, "moveTo", velocity);
    }
    this.#isBeforeFirstStep = false;
  }

  /** Teleports the body to a pose in the world, and forgets how it was moving. */
  jump(pose: ScenePose<D>): void {
    this.#teleport(this.#relative(pose));
    this.#teleports = new TeleportDetector(this);
  }

  /** After a restore, puts the node where the body is: always with `mustFollow`, else unless the game has moved it. */
  resync(accessor: TransformAccessor<D> | undefined, mustFollow: boolean): void {
    const [poses, body] = [this.#poses, this.#body];
    const pose = poses.poseOf(body);
    const isLeftAlone = accessor && !this.#parent && isSamePose(poses, this.#goal, accessor.read());
    // The gun's art carries the node of a part that is attached to a turret.
    if (accessor && (isLeftAlone || (mustFollow && !turretUnder(body)))) putAt(poses, accessor, pose);
    assignPose(this.#goal, pose);
    this.#waypoint = undefined;
    this.#knowsPose = !this.#parent;
    this.#secondsLeft = 0;
    this.#isBeforeFirstStep = this.#context.world.time === this.#addedAt;
    this.#teleports = new TeleportDetector(this);
  }

  isNarrowerThan(length: number): boolean {
    return ownWidthOf(this.#body) < length && this.#context.widthOf(this.#body) < length;
  }

  /**
   * The node's velocity according to its physics engine, or `undefined` if the game has moved the node too.
   * Until the node's first tick is due, the velocity that the engine is about to apply stands in.
   */
  #velocityBy({ move, intent, seconds }: PhysicsTick<D>): D["vector"] | undefined {
    const { position: zero } = this.#poses.origin;
    const length = seconds * this.#context.rate;
    if (this.#parent || !(length > 0)) return undefined;
    if (this.#hasMoved) return isSamePoint(move, this.#lastMove) ? along(zero, move, 1 / length) : undefined;
    return this.#secondsUnmoved < length && !isSamePoint(intent, zero) ? along(zero, intent, 1 / length) : undefined;
  }

  #relative(pose: ScenePose<D>): ScenePose<D> {
    return this.#parent ? this.#poses.within(this.#context.frameOf(this.#parent), pose) : pose;
  }

  #teleport(pose: ScenePose<D>): void {
    assignPose(this.#goal, pose);
    this.#waypoint = undefined;
    send(this.#body, this.#goal, "teleport");
    this.#knowsPose = true;
    this.#hasMoved = false;
    this.#secondsUnmoved = 0;
    this.#secondsLeft = 0;
  }
}

export function send<D extends Dimension>(
  body: AnyBody<D>,
  { position, rotation, mirrored }: ScenePose<D>,
  how: "moveTo" | "teleport",
  velocity?: D["vector"],
): void {
  if (mirrored !== undefined && mirrored !== body.mirrored) body.mirrored = mirrored;
  if (how === "moveTo") body.moveTo(position, rotation, velocity);
  else body.teleport(position, rotation);
}

/** Puts a node at a pose. A node that is already there is left untouched, so that rounding does not move it. */
export function putAt<D extends Dimension>(
  poses: PoseMath<D>,
  accessor: TransformAccessor<D>,
  pose: ScenePose<D>,
): void {
  if (!isSamePose(poses, accessor.read(), pose)) accessor.put(pose);
}

function between<D extends Dimension>(
  poses: PoseMath<D>,
  from: ScenePose<D>,
  to: ScenePose<D>,
  fraction: number,
): ScenePose<D> {
  const position = along(from.position, along(to.position, from.position, -1), fraction);
  return { ...to, position, rotation: poses.turnBetween(from, to, fraction) };
}
