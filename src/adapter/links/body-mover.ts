import type { Dimension } from "../../index.js";
import type { PhysicsTick, TransformAccessor } from "../binding.js";
import { type AnyBody, parentOf, turretUnder } from "../core.js";
import { along, copyPose, isSamePoint, isSamePose, type PoseMath, ROUNDING, type ScenePose } from "../poses.js";
import type { LinkContext } from "./link.js";
import { TeleportDetector } from "./teleport-detector.js";

/** Takes a body to wherever its node goes. Poses are kept relative to the body's parent. */
export class BodyMover<D extends Dimension, SceneNode> {
  readonly #context: LinkContext<D, SceneNode>;
  readonly #body: AnyBody<D>;
  readonly #size = (): number => this.#context.spanOf(this.#body);
  /** Where the node was last seen, and where the body was last sent. Unknown for a part in a restored world. */
  #goal: ScenePose<D> | undefined;
  #sent: ScenePose<D> | undefined;
  /** Until the body must be at the goal. */
  #secondsLeft = 0;
  /** A binding may give the very same object for a node that has not moved. */
  #seen: ScenePose<D> | undefined;
  /** None if it has not moved since it was added or jumped, which is so many seconds ago. */
  #lastMove: D["vector"] | undefined;
  #waited = 0;
  #teleports = new TeleportDetector<D["vector"]>();

  /** `pose` is where both are, in the world. */
  constructor(context: LinkContext<D, SceneNode>, body: AnyBody<D>, pose: ScenePose<D>) {
    this.#context = context;
    this.#body = body;
    this.#goal = this.#sent = this.#relative(pose);
  }

  /** Makes `pose` the place to reach in `seconds`, unless it already is the goal. */
  setGoal(pose: ScenePose<D>, seconds: number): void {
    if (pose === this.#seen && !this.#body.parent) return;
    this.#seen = pose;
    const { poses } = this.#context.binding;
    const [before, goal] = [this.#goal, this.#relative(pose)];
    if (before) {
      if (isSamePose(poses, before, goal)) return;
      const move = along(goal.position, before.position, -1);
      this.#lastMove = move;
      if (this.#teleports.isTeleport(move, seconds, this.#size) || poses.isFlip(before, goal)) {
        this.#teleport(goal);
        return;
      }
    }
    this.#goal = goal;
    this.#secondsLeft = seconds;
  }

  /** Sends the body as far toward the goal as it should get in one step. */
  advance(seconds: number, tick: PhysicsTick<D> | undefined): void {
    const [from, to] = [this.#sent, this.#goal];
    const velocity = tick && this.#velocityBy(tick);
    if (!this.#lastMove) this.#waited += seconds;
    if (!to || this.#secondsLeft === 0) {
      this.#teleports.implicitMount(seconds);
      if (to && velocity) this.#body.moveTo(to.position, to.rotation, velocity);
      return;
    }
    const share = seconds / this.#secondsLeft;
    const isLast = !from || share > 1 - ROUNDING;
    this.#sent = isLast ? to : between(this.#context.binding.poses, from, to, share);
    this.#secondsLeft = isLast ? 0 : this.#secondsLeft - seconds;
    send(this.#body, this.#sent, "moveTo", velocity);
  }

  jump(pose: ScenePose<D>): void {
    this.#teleport(this.#relative(pose));
    this.#teleports = new TeleportDetector();
  }

  /** The body may be anywhere now. Its node goes there too if it must, or if the game has not moved it itself. */
  resync(accessor: TransformAccessor<D>, mustFollow: boolean): void {
    const { poses } = this.#context.binding;
    const body = this.#body;
    const isLeftAlone = !body.parent && this.#goal !== undefined && isSamePose(poses, this.#goal, accessor.read());
    // What rides on a turret is carried there by the gun's art.
    if (isLeftAlone || (mustFollow && !turretUnder(body))) putAt(poses, accessor, poses.poseOf(body));
    this.#seen = undefined;
    this.#goal = this.#sent = body.parent ? undefined : poses.poseOf(body);
    this.#secondsLeft = 0;
    this.#teleports = new TeleportDetector();
  }

  /**
   * None unless the tick accounts for all of the last move, which it does not if the game has had a hand in that.
   * Until the node's first tick is due, there is only what its physics means to do.
   */
  #velocityBy({ move, intent, seconds }: PhysicsTick<D>): D["vector"] | undefined {
    const { rate, binding } = this.#context;
    const { position: zero } = binding.poses.origin;
    const length = seconds * rate;
    if (this.#body.parent || !(length > 0)) return undefined;
    if (this.#lastMove) return isSamePoint(move, this.#lastMove) ? along(zero, move, 1 / length) : undefined;
    return this.#waited < length && !isSamePoint(intent, zero) ? along(zero, intent, 1 / length) : undefined;
  }

  #relative(pose: ScenePose<D>): ScenePose<D> {
    const parent = parentOf(this.#body);
    return parent ? this.#context.binding.poses.within(this.#context.frameOf(parent), pose) : copyPose(pose);
  }

  #teleport(pose: ScenePose<D>): void {
    send(this.#body, pose, "teleport");
    this.#goal = this.#sent = pose;
    this.#lastMove = undefined;
    this.#waited = 0;
    this.#secondsLeft = 0;
  }
}

export function send<D extends Dimension>(
  body: AnyBody<D>,
  pose: ScenePose<D>,
  how: "moveTo" | "teleport",
  velocity?: D["vector"],
): void {
  if (pose.mirrored !== undefined) body.mirrored = pose.mirrored;
  body[how](pose.position, pose.rotation, velocity);
}

/** Leaves a node that is already there untouched, to the last bit. */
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
  share: number,
): ScenePose<D> {
  const position = along(from.position, along(to.position, from.position, -1), share);
  return { ...to, position, rotation: poses.turnBetween(from, to, share) };
}
