import { Motion, Pose } from "../collision/motion.js";
import { Placement } from "../collision/placement.js";
import { ANGLE, GOAL, GOAL_VELOCITY, LAST_VELOCITY, LEAD_VELOCITY, LOCAL, POSITION, VELOCITY } from "./body-table.js";
import type { Collider } from "./collider.js";
import type { Scene } from "./scene.js";

const NO_TURN = new Motion();

/** Is told a body's own motion as a span starts, so that the forecast for guns can be updated. */
export type MotionObserver = (body: Collider, own: Motion) => void;

/** Takes a scene's bodies through one span of a step, from `scene.start` to `scene.end`. */
export class Movement {
  /** Every member of the active assemblies, parents first. */
  readonly bodies: Collider[] = [];
  readonly #scene: Scene;
  readonly #observe: MotionObserver;
  readonly #placement = new Placement();
  readonly #motion = new Motion();
  readonly #pose = new Pose();

  constructor(scene: Scene, observe: MotionObserver) {
    this.#scene = scene;
    this.#observe = observe;
  }

  /** Sets the bodies in motion. Nothing that a game can see changes until `finish`. */
  begin(): void {
    const scene = this.#scene;
    this.bodies.length = 0;
    scene.broadPhase.duration = scene.end - scene.start;
    for (const body of scene.active) if (!body.removed && !body.parent) this.#start(body, undefined, true);
  }

  /** Works out an assembly's motion again, after one of its members has been given a new goal. */
  revise(assembly: Collider): void {
    this.#start(assembly, undefined, false);
  }

  clear(): void {
    this.bodies.length = 0;
  }

  /** Undoes `begin`. */
  cancel(): void {
    for (const body of this.bodies) body.halt();
  }

  /** Brings the bodies to where they are at the end of the span, and lists those that the next must look at. */
  finish(): void {
    const scene = this.#scene;
    for (const assembly of scene.active) assembly.active = false;
    scene.active.length = 0;
    for (const body of this.bodies) {
      if (body.removed) continue;
      const { numbers } = body.table;
      const { at, parent } = body;
      const staysActive =
        body.moving || body.maxSpeed > 0 || body.isMovedByEngine || body.predict || body.track?.isLive;

      if (body.moving) this.#arrive(body, body.ownPose);
      else body.hasVelocity = false;
      if (parent) scene.placeOnParent(body, parent);
      for (let axis = at; axis < at + 3; axis++) numbers[axis + LAST_VELOCITY] = numbers[axis + LEAD_VELOCITY];
      body.halt();
      if (staysActive) scene.activate(body);
    }
    scene.start = scene.end;
  }

  #start(body: Collider, above: readonly Motion[] | undefined, isNew: boolean): void {
    const scene = this.#scene;
    const { numbers } = body.table;
    const { at, parts } = body;
    // Most bodies stand alone and do not turn, and those need no `Motion`.
    const isPlain = !above && parts.length === 0 && (!body.moving || body.slideToGoal(this.#secondsLeft(body)));
    const links = isPlain ? undefined : this.#setMotion(body, above);
    const told = at + (body.moving && body.hasVelocity ? GOAL_VELOCITY : VELOCITY);
    for (let axis = 0; axis < 3; axis++) numbers[at + LEAD_VELOCITY + axis] = numbers[told + axis];
    this.#observe(body, isPlain ? NO_TURN : (links?.at(-1) ?? this.#placement));
    if (above || !scene.broadPhase.slide(body)) scene.updateBroadPhase(body);
    if (isNew) this.bodies.push(body);
    for (let index = 0; index < parts.length; index++) this.#start(parts[index], links, isNew);
  }

  /** Returns the motion of each link down to the body, if it has parts or is one. */
  #setMotion(body: Collider, above: readonly Motion[] | undefined): readonly Motion[] | undefined {
    const placement = this.#placement;
    placement.halt();
    const own = above || body.parts.length > 0 ? new Motion() : placement;
    this.#steer(body, above ? LOCAL : POSITION, own);
    const links = own === placement ? undefined : [...(above ?? []), own];
    if (above && links) placement.follow(links, this.#scene.end - this.#scene.start);
    else if (links) placement.copy(own);
    body.setMotion(placement);
    return links;
  }

  /**
   * Seconds until the body must be at its goal. The engine's own goals are for the end of the span, not of the step.
   */
  #secondsLeft(body: Collider): number {
    const { start, end, stepEnd } = this.#scene;
    return (body.isMovedByEngine ? end : stepEnd) - start;
  }

  /** Fills in the motion from one of the body's poses to its goal. */
  #steer(body: Collider, column: number, out: Motion): Motion {
    body.readPose(column, out.start);
    this.#pose.time = this.#secondsLeft(body);
    if (body.moving) out.headFor(body.readPose(GOAL, this.#pose));
    return out;
  }

  #arrive(body: Collider, column: number): void {
    const { start, end, stepEnd } = this.#scene;
    const { numbers } = body.table;
    if (end === stepEnd || body.isMovedByEngine) {
      for (let field = body.at; field <= body.at + ANGLE; field++) numbers[field + column] = numbers[field + GOAL];
      body.moving = false;
      return;
    }
    const motion = this.#steer(body, column, this.#motion);
    this.#pose.time = end - start;
    body.writePose(column, motion.locate(this.#pose));
  }
}
