import type { Dimension } from "../../index.js";
import { type AnyBody, parentOf, turretUnder } from "../core.js";
import type { Anchor, Tick } from "../face.js";
import { along, copyPose, isSamePoint, isSamePose, type Pose, ROUNDING, type Space } from "../space.js";
import { Leaps } from "./leaps.js";
import type { Stage } from "./link.js";

/** Takes a body to wherever its thing goes. Poses are kept relative to the body's parent. */
export class Mover<D extends Dimension, Thing> {
  readonly #stage: Stage<D, Thing>;
  readonly #body: AnyBody<D>;
  readonly #size = (): number => this.#stage.spanOf(this.#body);
  /** Where the thing was last seen, and where the body was last sent. Unknown for a part in a restored world. */
  #goal: Pose<D> | undefined;
  #sent: Pose<D> | undefined;
  /** Until the body must be at the goal. */
  #secondsLeft = 0;
  /** A face may give the very same object for a thing that has not moved. */
  #seen: Pose<D> | undefined;
  /** None if it has not moved since it was added or jumped, which is so many seconds ago. */
  #lastMove: D["vector"] | undefined;
  #waited = 0;
  #leaps = new Leaps<D["vector"]>();

  /** `pose` is where both are, in the world. */
  constructor(stage: Stage<D, Thing>, body: AnyBody<D>, pose: Pose<D>) {
    this.#stage = stage;
    this.#body = body;
    this.#goal = this.#sent = this.#relative(pose);
  }

  /** Makes `pose` the place to reach in `seconds`, unless it already is the goal. */
  see(pose: Pose<D>, seconds: number): void {
    if (pose === this.#seen && !this.#body.parent) return;
    this.#seen = pose;
    const { space } = this.#stage.face;
    const [before, goal] = [this.#goal, this.#relative(pose)];
    if (before) {
      if (isSamePose(space, before, goal)) return;
      const move = along(goal.position, before.position, -1);
      this.#lastMove = move;
      if (this.#leaps.isLeap(move, seconds, this.#size) || space.isFlip(before, goal)) {
        this.#teleport(goal);
        return;
      }
    }
    this.#goal = goal;
    this.#secondsLeft = seconds;
  }

  /** Sends the body as far toward the goal as it should get in one step. */
  advance(seconds: number, tick: Tick<D> | undefined): void {
    const [from, to] = [this.#sent, this.#goal];
    const velocity = tick && this.#velocityBy(tick);
    if (!this.#lastMove) this.#waited += seconds;
    if (!to || this.#secondsLeft === 0) {
      this.#leaps.stand(seconds);
      if (to && velocity) this.#body.moveTo(to.position, to.rotation, velocity);
      return;
    }
    const share = seconds / this.#secondsLeft;
    const isLast = !from || share > 1 - ROUNDING;
    this.#sent = isLast ? to : between(this.#stage.face.space, from, to, share);
    this.#secondsLeft = isLast ? 0 : this.#secondsLeft - seconds;
    send(this.#body, this.#sent, "moveTo", velocity);
  }

  jump(pose: Pose<D>): void {
    this.#teleport(this.#relative(pose));
    this.#leaps = new Leaps();
  }

  /** The body may be anywhere now. Its thing goes there too if it must, or if the game has not moved it itself. */
  resync(anchor: Anchor<D>, mustFollow: boolean): void {
    const { space } = this.#stage.face;
    const body = this.#body;
    const isLeftAlone = !body.parent && this.#goal !== undefined && isSamePose(space, this.#goal, anchor.read());
    // What rides on a turret is carried there by the gun's art.
    if (isLeftAlone || (mustFollow && !turretUnder(body))) putAt(space, anchor, space.poseOf(body));
    this.#seen = undefined;
    this.#goal = this.#sent = body.parent ? undefined : space.poseOf(body);
    this.#secondsLeft = 0;
    this.#leaps = new Leaps();
  }

  /**
   * None unless the tick accounts for all of the last move, which it does not if the game has had a hand in that.
   * Until the thing's first tick is due, there is only what its physics means to do.
   */
  #velocityBy({ move, intent, seconds }: Tick<D>): D["vector"] | undefined {
    const { rate, face } = this.#stage;
    const { position: zero } = face.space.origin;
    const length = seconds * rate;
    if (this.#body.parent || !(length > 0)) return undefined;
    if (this.#lastMove) return isSamePoint(move, this.#lastMove) ? along(zero, move, 1 / length) : undefined;
    return this.#waited < length && !isSamePoint(intent, zero) ? along(zero, intent, 1 / length) : undefined;
  }

  #relative(pose: Pose<D>): Pose<D> {
    const parent = parentOf(this.#body);
    return parent ? this.#stage.face.space.within(this.#stage.frameOf(parent), pose) : copyPose(pose);
  }

  #teleport(pose: Pose<D>): void {
    send(this.#body, pose, "teleport");
    this.#goal = this.#sent = pose;
    this.#lastMove = undefined;
    this.#waited = 0;
    this.#secondsLeft = 0;
  }
}

export function send<D extends Dimension>(
  body: AnyBody<D>,
  pose: Pose<D>,
  how: "moveTo" | "teleport",
  velocity?: D["vector"],
): void {
  if (pose.mirrored !== undefined) body.mirrored = pose.mirrored;
  body[how](pose.position, pose.rotation, velocity);
}

/** Leaves a thing that is already there untouched, to the last bit. */
export function putAt<D extends Dimension>(space: Space<D>, anchor: Anchor<D>, pose: Pose<D>): void {
  if (!isSamePose(space, anchor.read(), pose)) anchor.put(pose);
}

function between<D extends Dimension>(space: Space<D>, from: Pose<D>, to: Pose<D>, share: number): Pose<D> {
  const position = along(from.position, along(to.position, from.position, -1), share);
  return { ...to, position, rotation: space.turnBetween(from, to, share) };
}
