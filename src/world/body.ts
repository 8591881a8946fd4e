import { LAST_DRIFT } from "../collision/body-table.js";
import { Collider } from "../collision/collider.js";
import { Figure } from "../collision/figure.js";
import type { Pose } from "../collision/motion.js";
import { Placing } from "../collision/scene.js";
import { checkBits, checkOptions, checkTeam, orDefault, refuse } from "../input/checks.js";
import { FASTEST_SPEED } from "../input/limits.js";
import { Vec } from "../math/vec.js";
import type { Engine } from "./engine.js";
import type { BodyOptionsOf, Dimension, Team } from "./options.js";
import { BaseShape } from "./shape.js";

const OPTIONS = ["shape", "position", "rotation", "team", "layer", "data"];

// Input is checked into these, so that a refused call changes nothing.
const given = new Placing();
const givenVelocity = new Vec();
const figure = new Figure();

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
    const { geometry } = this.#checkShape("addBody: shape", shape);
    const pose = new Placing();
    if (position !== undefined) engine.read("addBody: position", position, pose.position);
    if (rotation !== undefined) pose.angle = engine.rules.readRotation("addBody: rotation", rotation, pose.orientation);
    const team = checkTeam("addBody: team", options.team);
    const layer = checkBits("addBody: layer", orDefault(options.layer, 1));

    const collider = new Collider(this, engine.bodiesAdded++, engine.scene.table);
    this.#collider = collider;
    collider.team = team;
    collider.layer = layer;
    collider.setGeometry(geometry);
    engine.scene.enrol(collider, 1);
    engine.scene.teleport(collider, pose);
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
    return this.#engine.rules.vector(this.#pose().position);
  }

  /** As of the last step or teleport: radians in 2D, a quaternion in 3D. */
  get rotation(): D["rotation"] {
    return this.#engine.rules.rotation(this.#pose().orientation, this.#collider.angle);
  }

  /** Units a second, during the last step. */
  get velocity(): D["vector"] {
    const { table, at } = this.#collider;
    return this.#engine.rules.vector(new Vec().read(table.numbers, at + LAST_DRIFT));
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
    collider.setGeometry(this.#checkShape("body.shape", shape).geometry);
    this.#shape = shape;
    this.#engine.scene.refresh(collider);
  }

  /** `undefined` for scenery. */
  get team(): Team | undefined {
    return this.#collider.team;
  }

  set team(team: Team | undefined) {
    const collider = this.#changeable("body.team");
    if (checkTeam("body.team", team) === collider.team) return;
    const { scene } = this.#engine;
    scene.enrol(collider, -1);
    collider.team = team;
    scene.enrol(collider, 1);
    scene.refresh(collider);
  }

  /** Bits, matched against a shell's `mask`. */
  get layer(): number {
    return this.#collider.layer;
  }

  set layer(layer: number) {
    this.#changeable("body.layer").layer = checkBits("body.layer", layer);
    this.#engine.scene.refresh(this.#collider);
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
    engine.read("moveTo: position", position, given.position);
    this.#readRotation("moveTo: rotation", rotation);
    const drift =
      velocity === undefined ? undefined : engine.read("moveTo: velocity", velocity, givenVelocity, FASTEST_SPEED);
    engine.scene.move(collider, given, drift);
  }

  /**
   * Jumps at once, with nothing in between, and cancels any `moveTo`.
   * @param position Where its origin is.
   * @param rotation Default: as it is.
   */
  teleport(position: D["vector"], rotation?: D["rotation"]): void {
    const collider = this.#changeable("teleport");
    this.#engine.read("teleport: position", position, given.position);
    this.#readRotation("teleport: rotation", rotation);
    this.#engine.scene.teleport(collider, given);
  }

  /** Where a point of its own frame is in the world, such as a hit's `localPoint`. */
  toWorld(localPoint: D["vector"]): D["vector"] {
    const point = this.#engine.read("toWorld: localPoint", localPoint, given.position);
    return this.#engine.rules.vector(this.#pose().toWorld(point));
  }

  /** Where a point of the world is in its own frame. */
  toLocal(worldPoint: D["vector"]): D["vector"] {
    const point = this.#engine.read("toLocal: worldPoint", worldPoint, given.position);
    return this.#engine.rules.vector(this.#pose().toLocal(point));
  }

  /** Takes it and the turrets on it out of the world. A second call does nothing. */
  remove(): void {
    const engine = this.#engine;
    const collider = this.#collider;
    engine.checkIdle("body.remove");
    if (collider.removed) return;
    engine.scene.remove(collider);
    engine.bodies.delete(this);
    for (const gun of engine.guns) if (gun.mount === collider) engine.removeGun(gun);
  }

  #changeable(call: string): Collider {
    this.#engine.checkIdle(call);
    if (this.#collider.removed) throw new RangeError(`${call}: this body has been removed`);
    return this.#collider;
  }

  #pose(): Pose {
    return this.#collider.load(figure).start;
  }

  #readRotation(name: string, rotation: unknown): void {
    if (rotation === undefined) given.orientation.copy(this.#pose().orientation);
    given.angle =
      rotation === undefined
        ? this.#collider.angle
        : this.#engine.rules.readRotation(name, rotation, given.orientation);
  }

  #checkShape(name: string, shape: unknown): BaseShape<string> {
    const { dimensions } = this.#engine.rules;
    if (shape instanceof BaseShape && shape.dimensions === dimensions) return shape;
    refuse(name, `a shape from gunnery/${dimensions}d`, shape, TypeError);
  }
}
