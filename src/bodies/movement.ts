import { Motion, Pose } from "../collision/motion.js";
import { Placement } from "../collision/placement.js";
import { Vec } from "../math/vec.js";
import { ANGLE, GOAL, GOAL_VELOCITY, LAST_VELOCITY, LEAD_VELOCITY, LOCAL, PACE, POSITION } from "./body-table.js";
import type { Collider } from "./collider.js";
import type { Scene } from "./scene.js";

/** Takes a scene's bodies through one span of a step, from `scene.start` to `scene.end`. */
export class Movement {
  /** Every member of the listed wholes, parents first. */
  readonly bodies: Collider[] = [];
  readonly #scene: Scene;
  readonly #paceOf: (body: Collider) => number;
  readonly #placement = new Placement();
  readonly #motion = new Motion();
  readonly #pose = new Pose();
  readonly #velocity = new Vec();

  constructor(scene: Scene, paceOf: (body: Collider) => number) {
    this.#scene = scene;
    this.#paceOf = paceOf;
  }

  /** Sets the bodies in motion. Nothing that a game can see changes until `finish`. */
  begin(): void {
    const scene = this.#scene;
    this.bodies.length = 0;
    scene.broadPhase.duration = scene.end - scene.start;
    for (const body of scene.listed) if (!body.removed && !body.parent) this.#setOff(body, undefined, true);
  }

  /** Sets a whole off again, once one of its members has a new goal. */
  revise(whole: Collider): void {
    this.#setOff(whole, undefined, false);
  }

  /** Undoes `begin`. */
  cancel(): void {
    for (const body of this.bodies) body.halt();
  }

  /** Brings the bodies to where they are at the end of the span, and lists those that the next must look at. */
  finish(): void {
    const scene = this.#scene;
    for (const whole of scene.listed) whole.listed = false;
    scene.listed.length = 0;
    for (const body of this.bodies) {
      if (body.removed) continue;
      const { numbers } = body.table;
      const { at, parent } = body;
      const isRestless = body.moving || body.pace > 0 || body.isDriven || body.predict || body.track?.isLive;
      if (body.isInMotion) body.changedAt = scene.end;
      if (body.moving) this.#arrive(body, parent ? LOCAL : POSITION);
      else body.hasVelocity = false;
      if (parent) scene.seat(body, parent);
      for (let axis = at; axis < at + 3; axis++) numbers[axis + LAST_VELOCITY] = numbers[axis + LEAD_VELOCITY];
      body.halt();
      if (isRestless) scene.list(body);
    }
    scene.start = scene.end;
  }

  #setOff(body: Collider, above: readonly Motion[] | undefined, isNew: boolean): void {
    const scene = this.#scene;
    const placement = body.load(this.#placement);
    placement.halt();
    const own = above || body.parts.length > 0 ? new Motion() : placement;
    this.#steer(body, above ? LOCAL : POSITION, own);
    const links = own === placement ? undefined : [...(above ?? []), own];
    if (above && links) placement.follow(links, scene.end - scene.start);
    else if (links) placement.copy(own);

    const isTold = body.moving && body.hasVelocity;
    body.setMotion(placement);
    body.write(LEAD_VELOCITY, isTold ? body.read(GOAL_VELOCITY, this.#velocity) : placement.velocity);
    body.table.numbers[body.at + PACE] = this.#paceOf(body);
    scene.file(body, placement);
    if (isNew) this.bodies.push(body);
    for (let index = 0; index < body.parts.length; index++) this.#setOff(body.parts[index], links, isNew);
  }

  /** Fills in the motion from one of the body's poses to its goal. The engine sets goals a span at a time. */
  #steer(body: Collider, column: number, out: Motion): Motion {
    const { start, end, stepEnd } = this.#scene;
    body.readPose(column, out.start);
    this.#pose.time = (body.isDriven ? end : stepEnd) - start;
    if (body.moving) out.headFor(body.readPose(GOAL, this.#pose));
    return out;
  }

  #arrive(body: Collider, column: number): void {
    const { start, end, stepEnd } = this.#scene;
    const { numbers } = body.table;
    if (end === stepEnd || body.isDriven) {
      for (let field = body.at; field <= body.at + ANGLE; field++) numbers[field + column] = numbers[field + GOAL];
      body.moving = false;
      return;
    }
    const motion = this.#steer(body, column, this.#motion);
    this.#pose.time = end - start;
    body.writePose(column, motion.locate(this.#pose));
  }
}
