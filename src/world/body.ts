import { Collider, Goal } from "../collision/collider.js";
import { checkBits, checkOptions, checkTeam, orDefault, refuse } from "../input/checks.js";
import { FASTEST_SPEED } from "../input/limits.js";
import { Quat } from "../math/quat.js";
import { Vec } from "../math/vec.js";
import type { Engine } from "./engine.js";
import type { BodyOptionsOf, Dimension, Team } from "./options.js";
import { BaseShape } from "./shape.js";

const OPTIONS = ["shape", "position", "rotation", "team", "layer", "data"];

// Input is checked into these, so that a refused call changes nothing.
const givenPosition = new Vec();
const givenOrientation = new Quat();
const givenVelocity = new Vec();

/** Something that shells can hit. The game moves it, and tells it where it is. */
export class BodyOf<D extends Dimension, BodyData> {
  /** The game's own. */
  data: BodyData | undefined;
  readonly #engine: Engine<D>;
  readonly #collider: Collider;
  #shape: D["shape"];

  /** @internal */
  constructor(engine: Engine<D>, options: BodyOptionsOf<D, BodyData>) {
    checkOptions("addBody", options, OPTIONS);
    const { shape, position, rotation } = options;
    this.#engine = engine;
    this.#shape = shape;
    this.data = options.data;
    const collider = new Collider(this, engine.bodiesAdded, this.#checkShape("addBody: shape", shape).geometry);
    const { start } = collider.motion;
    if (position !== undefined) engine.read("addBody: position", position, start.position);
    if (rotation !== undefined)
      collider.angle = engine.rules.readRotation("addBody: rotation", rotation, start.orientation);
    collider.team = checkTeam("addBody: team", options.team);
    collider.layer = checkBits("addBody: layer", orDefault(options.layer, 1));
    this.#collider = collider;
    engine.bodiesAdded++;
    engine.scene.add(collider);
    engine.bodies.add(this);
  }

  /**
   * The engine's side of a body of this world.
   * @internal
   */
  static colliderOf(name: string, body: unknown, engine: Engine, mayBeRemoved = false): Collider {
    if (typeof body !== "object" || body === null || !(#collider in body)) refuse(name, "a body", body, TypeError);
    if (body.#engine !== engine)
      throw new RangeError(`${name} must be a body of this world, but is from another world`);
    if (body.removed && !mayBeRemoved)
      throw new RangeError(`${name} must be a body in the world, but has been removed`);
    return body.#collider;
  }

  /** As of the last step or teleport. */
  get position(): D["vector"] {
    return this.#engine.rules.vector(this.#collider.motion.start.position);
  }

  /** As of the last step or teleport: radians in 2D, a quaternion in 3D. */
  get rotation(): D["rotation"] {
    return this.#engine.rules.rotation(this.#collider.motion.start.orientation, this.#collider.angle);
  }

  /** Units a second, during the last step. */
  get velocity(): D["vector"] {
    return this.#engine.rules.vector(this.#collider.lastDrift);
  }

  /** True once `remove` has been called. */
  get removed(): boolean {
    return this.#collider.removed;
  }

  /** What it looks like to a shell. */
  get shape(): D["shape"] {
    return this.#shape;
  }

  set shape(shape: D["shape"]) {
    const collider = this.#changeable("body.shape");
    collider.geometry = this.#checkShape("body.shape", shape).geometry;
    this.#shape = shape;
    this.#engine.scene.broadPhase.update(collider);
  }

  /** `undefined` for scenery. */
  get team(): Team | undefined {
    return this.#collider.team;
  }

  set team(team: Team | undefined) {
    const collider = this.#changeable("body.team");
    if (checkTeam("body.team", team) === collider.team) return;
    this.#engine.scene.remove(collider);
    collider.team = team;
    this.#engine.scene.add(collider);
  }

  /** Bits, matched against a shell's `mask`. */
  get layer(): number {
    return this.#collider.layer;
  }

  set layer(layer: number) {
    this.#changeable("body.layer").layer = checkBits("body.layer", layer);
  }

  /**
   * Says where it is at the end of the next step. It gets there in a straight line, turning steadily the short way.
   * @param position Where its origin will be.
   * @param rotation Default: as it is.
   * @param velocity What turrets lead it by in that step, in units a second. Default: its movement in the step.
   */
  moveTo(position: D["vector"], rotation?: D["rotation"], velocity?: D["vector"]): void {
    const collider = this.#changeable("moveTo");
    const engine = this.#engine;
    engine.read("moveTo: position", position, givenPosition);
    const angle = this.#readRotation("moveTo: rotation", rotation);
    if (velocity !== undefined) engine.read("moveTo: velocity", velocity, givenVelocity, FASTEST_SPEED);
    collider.goal ??= new Goal();
    const { goal } = collider;
    goal.pose.position.copy(givenPosition);
    goal.pose.orientation.copy(givenOrientation);
    goal.angle = angle;
    goal.hasVelocity = velocity !== undefined;
    if (goal.hasVelocity) goal.velocity.copy(givenVelocity);
    engine.scene.schedule(collider);
  }

  /**
   * Jumps at once, with nothing in between, and cancels any `moveTo`.
   * @param position Where its origin is.
   * @param rotation Default: as it is.
   */
  teleport(position: D["vector"], rotation?: D["rotation"]): void {
    const collider = this.#changeable("teleport");
    this.#engine.read("teleport: position", position, givenPosition);
    collider.angle = this.#readRotation("teleport: rotation", rotation);
    collider.motion.start.position.copy(givenPosition);
    collider.motion.start.orientation.copy(givenOrientation);
    this.#engine.scene.settle(collider);
  }

  /** Where a point of its own frame is in the world, such as a hit's `localPoint`. */
  toWorld(localPoint: D["vector"]): D["vector"] {
    const point = this.#engine.read("toWorld: localPoint", localPoint, givenPosition);
    return this.#engine.rules.vector(this.#collider.motion.start.toWorld(point));
  }

  /** Where a point of the world is in its own frame. */
  toLocal(worldPoint: D["vector"]): D["vector"] {
    const point = this.#engine.read("toLocal: worldPoint", worldPoint, givenPosition);
    return this.#engine.rules.vector(this.#collider.motion.start.toLocal(point));
  }

  /** Takes it and the turrets on it out of the world. A second call does nothing. */
  remove(): void {
    const engine = this.#engine;
    const collider = this.#collider;
    engine.checkIdle("body.remove");
    if (collider.removed) return;
    collider.removed = true;
    engine.scene.remove(collider);
    engine.bodies.delete(this);
    for (const gun of engine.guns) if (gun.mount === collider) engine.removeGun(gun);
  }

  #changeable(call: string): Collider {
    this.#engine.checkIdle(call);
    if (this.#collider.removed) throw new RangeError(`${call}: this body has been removed`);
    return this.#collider;
  }

  #readRotation(name: string, rotation: unknown): number {
    if (rotation !== undefined) return this.#engine.rules.readRotation(name, rotation, givenOrientation);
    givenOrientation.copy(this.#collider.motion.start.orientation);
    return this.#collider.angle;
  }

  #checkShape(name: string, shape: unknown): BaseShape<string> {
    const { dimensions } = this.#engine.rules;
    if (shape instanceof BaseShape && shape.dimensions === dimensions) return shape;
    refuse(name, `a shape from gunnery/${dimensions}d`, shape, TypeError);
  }
}
