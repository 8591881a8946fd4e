import { GOAL, LAST_VELOCITY, POSITION } from "../bodies/body-table.js";
import type { Collider } from "../bodies/collider.js";
import { setHealth } from "../bodies/health.js";
import { GivenPose } from "../bodies/scene.js";
import type { Team } from "../bodies/teams.js";
import { Pose } from "../collision/motion.js";
import type { Engine } from "../engine/engine.js";
import { withoutMissing } from "../engine/missing-functions.js";
import { refuse } from "../input/checks.js";
import { FASTEST_SPEED } from "../input/limits.js";
import { readVector } from "../input/vectors.js";
import { Vec } from "../math/vec.js";
import { BODY_SETTINGS, type BodySetting, type BodySettings } from "../options/body-options.js";
import type { Dimension } from "../options/dimension.js";
import { checkShape } from "../options/option.js";
import type { TurretParent } from "../options/types.js";
import { guardReadings } from "./readings.js";

// Scratch poses. They are filled only after all of a game's getters have run, as a getter may call back in here.
const given = new GivenPose();
const pose = new Pose();

/** Something that shells can hit. The game moves it, and tells it where it is. */
export class BodyOf<D extends Dimension, BodyData> {
  readonly #engine: Engine<D>;
  readonly #collider: Collider;
  /**
   * Tells an adapter that has disabled it that the game has set `enabled` too.
   * @internal
   */
  declare onEnabledSet: (() => void) | undefined;

  static {
    guardReadings(BodyOf.prototype, "body", { position: "use moveTo or teleport", rotation: "use moveTo or teleport" });
  }

  /** @internal */
  constructor(engine: Engine<D>, collider: Collider) {
    this.#engine = engine;
    this.#collider = collider;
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

  /** Counts up from 1, and is never reused. */
  get id(): number {
    return this.#collider.id;
  }

  /** In the world, as of the last step or teleport. */
  get position(): D["vector"] {
    return this.#engine.space.vector(this.#collider.read(POSITION, pose.position));
  }

  /** In the world, as of the last step or teleport: radians in 2D, a quaternion in 3D. */
  get rotation(): D["rotation"] {
    return this.#engine.space.rotation(this.#collider.readPose(POSITION, pose).orientation, this.#collider.angle);
  }

  /** Units a second, during the last step. */
  get velocity(): D["vector"] {
    return this.#engine.space.vector(this.#collider.read(LAST_VELOCITY, pose.position));
  }

  /** True once `remove` has been called on it, or on what it rides on. */
  get removed(): boolean {
    return this.#collider.removed;
  }

  /** The body or turret that it rides on, if it is a part. */
  get parent(): BodyOf<D, BodyData> | TurretParent | undefined {
    return this.#collider.parent?.handle as BodyOf<D, BodyData> | undefined;
  }

  /** The topmost body in its chain of parents, or itself if it is not a part. */
  get root(): BodyOf<D, BodyData> {
    return this.#collider.root.handle as BodyOf<D, BodyData>;
  }

  /** The id of the shell that carries it, if one does. */
  get shell(): number | undefined {
    return this.#collider.shell;
  }

  /** The damage of the shells that are on their way to it. */
  get incoming(): number {
    return this.#collider.incoming;
  }

  /** The game's own. */
  get data(): BodyData {
    return this.#collider.data as BodyData;
  }

  set data(data: BodyData) {
    this.#collider.data = data;
  }

  /** @internal */
  get note(): unknown {
    return this.#collider.note;
  }

  set note(note: unknown) {
    this.#collider.note = note;
  }

  /** @internal */
  get hurtsParent(): boolean {
    return this.#collider.hurtsParent;
  }

  set hurtsParent(hurtsParent: boolean) {
    this.#collider.hurtsParent = hurtsParent;
  }

  /** What it looks like to a shell. */
  get shape(): D["shape"] {
    return this.#collider.shape;
  }

  set shape(shape: D["shape"]) {
    const collider = this.#changeable("body.shape");
    const checked = checkShape("body.shape", shape, this.#engine);
    if (checked !== collider.shape) this.#engine.scene.change(collider, () => collider.setShape(checked));
  }

  /** `undefined` for scenery. A part has its root's. */
  get team(): Team | undefined {
    return this.#collider.team;
  }

  set team(team: Team | undefined) {
    const { root, team: present } = this.#collider;
    if (root !== this.#collider && team !== present) refuse("body.team", "set on the root of a part", team, TypeError);
    this.#set("team", team);
  }

  /** Bits, matched against a shell's `mask`. */
  get layer(): number {
    return this.#collider.layer;
  }

  set layer(layer: number) {
    this.#set("layer", layer);
  }

  /** Hits take their damage off it. At 0 or less, shells pass the body and guns drop it. */
  get health(): number {
    return this.#collider.health;
  }

  set health(health: number) {
    const { scene } = this.#engine;
    setHealth(scene, this.#changeable("body.health"), BODY_SETTINGS.health("body.health", health), scene.start);
  }

  /** With false no gun picks it, but shells still hit it. */
  get targetable(): boolean {
    return this.#collider.targetable;
  }

  set targetable(targetable: boolean) {
    this.#set("targetable", targetable);
  }

  /** Though it has a team, it hides what is behind it from guns, fuses and blasts. */
  get cover(): boolean {
    return this.#collider.cover;
  }

  set cover(cover: boolean) {
    this.#set("cover", cover);
  }

  /** With false it, its parts and its guns are out of the fight. */
  get enabled(): boolean {
    return this.#collider.enabled;
  }

  set enabled(enabled: boolean) {
    this.#set("enabled", enabled);
    this.onEnabledSet?.();
  }

  /** The way that its surfaces must face to stop a shell, or true if it stops only what comes from outside. */
  get oneWay(): D["vector"] | boolean {
    const { oneWay } = this.#collider;
    return typeof oneWay === "object" ? this.#engine.space.vector(oneWay) : !!oneWay;
  }

  set oneWay(oneWay: D["vector"] | boolean | undefined) {
    this.#set("oneWay", oneWay);
  }

  /** In 2D: its shape, parts and guns are flipped about its own y axis. */
  get mirrored(): boolean {
    return this.#collider.mirrored;
  }

  set mirrored(mirrored: boolean) {
    const { scene, space } = this.#engine;
    const collider = this.#changeable("body.mirrored");
    if (BODY_SETTINGS.mirrored("body.mirrored", mirrored, space) === collider.mirrored) return;
    const columns = [collider.ownPose, GOAL];
    const poses = columns.map((column) => scene.readPose(collider, column, new GivenPose()));
    scene.change(collider, () => {
      collider.mirrored = mirrored;
      for (const [index, column] of columns.entries()) scene.writePose(collider, column, poses[index]);
      for (const part of collider.subtree().slice(1)) scene.forgetMovement(part);
    });
  }

  /** Where it will be, in the world, so many seconds after the end of the step. It may read the world but not change it. */
  get predict(): ((seconds: number) => D["vector"]) | undefined {
    return this.#collider.predict as ((seconds: number) => D["vector"]) | undefined;
  }

  set predict(predict: ((seconds: number) => D["vector"]) | undefined) {
    // It does not count as an edit, so that setting it again after a load changes nothing.
    this.#changeable("body.predict").predict = BODY_SETTINGS.predict("body.predict", predict);
    this.#engine.scene.activate(this.#collider);
    this.#engine.missingFunctions = withoutMissing(this.#engine.missingFunctions, this.#collider);
  }

  /**
   * Says where it is at the end of the next step. It gets there in a straight line, turning steadily the short way.
   * @param position Where its origin will be; for a part, in its parent's frame.
   * @param rotation Default: as it is.
   * @param velocity In the world, in units a second. Guns believe it. Default: they judge by its movement.
   */
  moveTo(position: D["vector"], rotation?: D["rotation"], velocity?: D["vector"]): void {
    const { scene, space } = this.#engine;
    const told =
      velocity === undefined
        ? undefined
        : readVector("moveTo: velocity", velocity, space.dimensions, new Vec(), FASTEST_SPEED);
    const goal =
      rotation === undefined
        ? readVector("moveTo: position", position, space.dimensions, given.position)
        : this.#readPose("moveTo: position", position, "moveTo: rotation", rotation);
    scene.move(this.#movable("moveTo"), goal, told);
  }

  /**
   * Jumps at once, with nothing in between, and cancels any `moveTo`. Guns forget how it was moving.
   * @param position Where its origin is; for a part, in its parent's frame.
   * @param rotation Default: as it is.
   */
  teleport(position: D["vector"], rotation?: D["rotation"]): void {
    const place = this.#readPose("teleport: position", position, "teleport: rotation", rotation);
    this.#engine.scene.teleport(this.#movable("teleport"), place);
  }

  /** Where a point of its own frame is in the world, such as a hit's `localPoint`. */
  toWorld(localPoint: D["vector"]): D["vector"] {
    const { space } = this.#engine;
    const point = readVector("toWorld: localPoint", localPoint, space.dimensions);
    return space.vector(this.#collider.readPose(POSITION, pose).toWorld(point));
  }

  /** Where a point of the world is in its own frame. */
  toLocal(worldPoint: D["vector"]): D["vector"] {
    const { space } = this.#engine;
    const point = readVector("toLocal: worldPoint", worldPoint, space.dimensions);
    return space.vector(this.#collider.readPose(POSITION, pose).toLocal(point));
  }

  /** Takes it out of the world, with its parts and its turrets, or the shell that carries it. A second call does nothing. */
  remove(): void {
    const { scene, shellSystem, registry } = this.#engine;
    scene.callbacks.checkIdle("body.remove");
    if (this.#collider.shell !== undefined && !this.removed) shellSystem.remove(this.#collider.shell);
    registry.removeBody(this.#collider);
  }

  #set(name: BodySetting, value: unknown): void {
    const collider = this.#changeable(`body.${name}`);
    const checked = BODY_SETTINGS[name](`body.${name}`, value, this.#engine.space);
    const present = collider[name];
    const isSame = checked instanceof Vec && present instanceof Vec ? checked.equals(present) : checked === present;
    const settings: BodySettings = { [name]: checked };
    if (!isSame) this.#engine.scene.set(collider, settings);
  }

  #changeable(call: string): Collider {
    this.#engine.scene.callbacks.checkIdle(call);
    if (this.#collider.removed) throw new RangeError(`${call}: this body has been removed`);
    return this.#collider;
  }

  #movable(call: string): Collider {
    if (this.#collider.kind === "shellBody")
      throw new TypeError(`${call}: the body of a shell must be moved with shells.set`);
    return this.#changeable(call);
  }

  #readPose(positionName: string, position: unknown, rotationName: string, rotation: unknown): GivenPose {
    const { scene, space } = this.#engine;
    const collider = this.#collider;
    const { x, y, z } = readVector(positionName, position, space.dimensions, given.position);
    if (rotation === undefined) scene.readPose(collider, collider.ownPose, given);
    else given.angle = space.readRotation(rotationName, rotation, given.orientation);
    given.position.set(x, y, z);
    return given;
  }
}
