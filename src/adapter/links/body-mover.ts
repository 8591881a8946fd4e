import type { Dimension } from "../../index.js";
import { Vec } from "../../math/vec.js";
import type { PhysicsTick, TransformAccessor } from "../binding.js";
import { type AnyBody, type Entity, parentOf, turretUnder } from "../core.js";
import {
  along,
  copyPose,
  isSamePoint,
  isSamePose,
  POSE_SIZE,
  type PoseMath,
  ROUNDING,
  type ScenePose,
  subtract,
} from "../poses.js";
import { ownWidthOf } from "./body-hierarchy.js";
import type { LinkContext } from "./link.js";
import { allocateNumbers } from "./number-pool.js";
import { TeleportDetector } from "./teleport-detector.js";

// Where each value is among a mover's numbers: where the node was last seen, and the time until the body must be there.
const GOAL = 0;
const SECONDS_LEFT = POSE_SIZE;

const move = new Vec();

/** Takes a body to wherever its node goes, by a sweep or by a teleport. Poses are kept relative to the body's parent. */
export class BodyMover<D extends Dimension, SceneNode> extends TeleportDetector {
  readonly #numbers: Float64Array;
  readonly #at: number;
  readonly #poses: PoseMath<D>;
  readonly #body: AnyBody<D>;
  readonly #parent: Entity<D> | undefined;
  /** Where the body was last sent, while a frame's move is being spread over several steps. */
  #waypoint: ScenePose<D> | undefined;
  /** False for a part in a restored world, whose pose relative to its parent the core does not give. */
  #knowsPose = true;
  #isBeforeFirstStep: boolean;
  /** The node has moved since the body was added or teleported. */
  #hasMoved = false;
  /** For how long it has not. */
  #secondsUnmoved = 0;
  readonly #context: LinkContext<D, SceneNode>;
  /** The world's time when the body was added, or `undefined` for a body that the world already had. */
  readonly #addedAt: number | undefined;

  /** `pose` is where both the node and the body are, in the world. `isNew` is true if the body has just been added. */
  constructor(context: LinkContext<D, SceneNode>, body: AnyBody<D>, pose: ScenePose<D>, isNew: boolean) {
    super();
    [this.#numbers, this.#at] = allocateNumbers(SECONDS_LEFT + 1);
    this.#context = context;
    this.#poses = context.binding.poses;
    this.#body = body;
    this.#parent = parentOf(body);
    this.#addedAt = isNew ? context.world.time : undefined;
    this.#isBeforeFirstStep = isNew;
    this.#store(this.#relative(pose), 0);
  }

  /** True until the body's first step. Games often add a body and then set its position, so a move only places it. */
  get isBeforeFirstStep(): boolean {
    return this.#isBeforeFirstStep;
  }

  /** Makes a pose in the world the one to reach in `seconds`, which may be several steps. */
  setDistantGoal(pose: ScenePose<D>, seconds: number): void {
    if (!this.#body.enabled) return;
    const goal = this.#relative(pose);
    if (this.#knowsPose) {
      if (isSamePose(this.#poses, this.#goal, goal)) return;
      this.#waypoint ??= copyPose(this.#goal);
    }
    this.#setGoal(goal, seconds);
  }

  /**
   * Sends the body as far toward a pose in the world as it should get in this step.
   * Returns true if the next steps would do nothing until the node moves. A part's parent may move without it.
   */
  step(pose: ScenePose<D>, seconds: number, tick?: PhysicsTick<D>): boolean {
    this.#setGoal(this.#relative(pose), seconds);
    const velocity = tick && this.#velocityBy(tick);
    if (tick && !this.#hasMoved) this.#secondsUnmoved += seconds;
    this.#isBeforeFirstStep = false;
    if (this.#numbers[this.#at + SECONDS_LEFT] !== 0) {
      send(this.#body, this.#advance(seconds), "moveTo", velocity);
      return false;
    }
    this.noteStill(seconds);
    if (velocity) send(this.#body, this.#goal, "moveTo", velocity);
    return this.hasSettled && !tick && !this.#parent;
  }

  /** Teleports the body to a pose in the world, and forgets how it was moving. */
  jump(pose: ScenePose<D>): void {
    this.#teleport(this.#relative(pose));
    this.forgetMoves();
  }

  /** After a restore, puts the node where the body is: always with `mustFollow`, else unless the game has moved it. */
  resync(accessor: TransformAccessor<D> | undefined, mustFollow: boolean): void {
    const [poses, body] = [this.#poses, this.#body];
    const pose = poses.poseOf(body);
    const isLeftAlone = accessor && !this.#parent && isSamePose(poses, this.#goal, accessor.read());
    // The gun's art carries the node of a part that is attached to a turret.
    if (accessor && (isLeftAlone || (mustFollow && !turretUnder(body)))) putAt(poses, accessor, pose);
    this.#store(pose, 0);
    this.#waypoint = undefined;
    this.#knowsPose = !this.#parent;
    this.#isBeforeFirstStep = this.#context.world.time === this.#addedAt;
    this.forgetMoves();
  }

  protected isNarrowerThan(length: number): boolean {
    return ownWidthOf(this.#body) < length && this.#context.widthOf(this.#body) < length;
  }

  /** The next reading of any mover's goal overwrites the result. */
  get #goal(): ScenePose<D> {
    return this.#poses.unpack(this.#numbers, this.#at + GOAL);
  }

  #store(goal: ScenePose<D>, secondsLeft: number): void {
    this.#poses.pack(goal, this.#numbers, this.#at + GOAL);
    this.#numbers[this.#at + SECONDS_LEFT] = secondsLeft;
  }

  /** Does nothing if the pose already is the goal, so that a distant goal keeps its time. */
  #setGoal(goal: ScenePose<D>, seconds: number): void {
    if (this.#knowsPose) {
      const before = this.#goal;
      if (isSamePose(this.#poses, before, goal)) return;
      this.#hasMoved = true;
      const isTeleport = this.noteMove(subtract(move, goal.position, before.position), seconds);
      if (isTeleport || this.#isBeforeFirstStep || this.#poses.isFlip(before, goal)) {
        this.#teleport(goal);
        return;
      }
    }
    this.#store(goal, seconds);
  }

  /** Returns where on its way to the goal the body should be after this step. */
  #advance(seconds: number): ScenePose<D> {
    const numbers = this.#numbers;
    const at = this.#at + SECONDS_LEFT;
    const fraction = seconds / numbers[at];
    const from = fraction > 1 - ROUNDING ? undefined : this.#waypoint;
    this.#waypoint = from && between(this.#poses, from, this.#goal, fraction);
    numbers[at] = from ? numbers[at] - seconds : 0;
    this.#knowsPose = true;
    return this.#waypoint ?? this.#goal;
  }

  /**
   * The node's velocity according to its physics engine, or `undefined` if the game has moved the node too.
   * Until the node's first tick is due, the velocity that the engine is about to apply stands in.
   */
  #velocityBy({ move, intent, seconds }: PhysicsTick<D>): D["vector"] | undefined {
    const { position: zero } = this.#poses.origin;
    const length = seconds * this.#context.rate;
    if (this.#parent || !(length > 0)) return undefined;
    if (this.#hasMoved) return isSamePoint(move, this.lastMove()) ? along(zero, move, 1 / length) : undefined;
    return this.#secondsUnmoved < length && !isSamePoint(intent, zero) ? along(zero, intent, 1 / length) : undefined;
  }

  #relative(pose: ScenePose<D>): ScenePose<D> {
    return this.#parent ? this.#poses.within(this.#context.frameOf(this.#parent), pose) : pose;
  }

  #teleport(pose: ScenePose<D>): void {
    this.#store(pose, 0);
    this.#waypoint = undefined;
    send(this.#body, this.#goal, "teleport");
    this.#knowsPose = true;
    this.#hasMoved = false;
    this.#secondsUnmoved = 0;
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
  return { position, rotation: poses.turnBetween(from, to, fraction), mirrored: to.mirrored };
}
