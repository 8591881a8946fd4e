import type { Flat, Vector } from "../../2d/index.js";
import { wrapAngle } from "../../math/angles.js";
import type { TransformAccessor } from "../binding.js";
import type { ScenePose } from "../poses.js";
import { type Affine, compose, determinant, IDENTITY, invert, isSameMap, mapAngle, mapPoint, turn } from "./affine.js";
import type { FlatEngine, FlatNode } from "./engine.js";
import { LocalTransform } from "./local-transform.js";
import { type Decomposition, decompose, FlatTransform } from "./transform.js";

/** The transform of the scene itself. */
const ROOT = new FlatTransform();
/** Valid only until the next node is read. */
const local = new LocalTransform();

/** Changes a node's local transform each time that it is read. */
export interface LocalAdjuster {
  adjust(local: LocalTransform): void;
}

/**
 * What a parent's stretch and a node's own scale, skew and pivot come to. Under a uniform stretch that does not depend
 * on the node's rotation, so a node that only moves and turns needs no trigonometry.
 */
class Scaling implements Decomposition {
  readonly rotation: number;
  readonly mirrored: boolean;
  readonly stretch: Affine;
  readonly #outer: Affine;
  readonly #inner: Affine;
  /** The node's rotation if it is a part of this, and otherwise `undefined`. */
  readonly #turn: number | undefined;

  constructor(outer: Affine, { rotation, inner }: LocalTransform) {
    const { a, b, c, d } = outer;
    this.#outer = outer;
    this.#inner = compose(IDENTITY, inner);
    this.#turn = a === d && b === 0 ? undefined : rotation;
    const product = decompose(compose({ a, b, c, d, x: 0, y: 0 }, compose(turn(this.#turn ?? 0), inner)));
    ({ rotation: this.rotation, mirrored: this.mirrored, stretch: this.stretch } = product);
  }

  isFor(outer: Affine, { rotation, inner }: LocalTransform): boolean {
    const { a, b, c, d, x, y } = this.#inner;
    const isSameInner =
      a === inner.a && b === inner.b && c === inner.c && d === inner.d && x === inner.x && y === inner.y;
    return isSameInner && outer === this.#outer && (this.#turn === undefined || this.#turn === rotation);
  }

  /** The rotation of the node's body, relative to the pose of its parent. */
  rotationAt({ rotation }: LocalTransform): number {
    return this.#turn === undefined ? this.rotation + rotation : this.rotation;
  }
}

/** The latest that was made. A crowd of like nodes shares it, which keeps a step's reading within the CPU's cache. */
let latestScaling = new Scaling(IDENTITY, local);

/** Gives each node of one scene a single accessor, so that a container's transform is worked out once for all its children. */
export class FlatScene<SceneNode extends FlatNode> {
  readonly engine: FlatEngine<SceneNode>;
  /** During `whileStill`, a reading holds until this changes. At other times it is 0, and no reading holds. */
  epoch = 0;
  #lastEpoch = 0;
  readonly #accessors = new WeakMap<SceneNode, FlatAccessor<SceneNode>>();

  constructor(engine: FlatEngine<SceneNode>) {
    this.engine = engine;
  }

  accessorOf(node: SceneNode): FlatAccessor<SceneNode> {
    let accessor = this.#accessors.get(node);
    if (!accessor) {
      accessor = new FlatAccessor(this, node);
      this.#accessors.set(node, accessor);
    }
    return accessor;
  }

  /** The result is valid only until the next node is read. */
  localOf(node: SceneNode): LocalTransform {
    this.engine.readLocal(node, local);
    return local;
  }

  whileStill(action: () => void): void {
    this.#startEpoch();
    try {
      action();
    } finally {
      this.epoch = 0;
    }
  }

  /** Call it after changing any node's transform. */
  noteMoved(): void {
    if (this.epoch !== 0) this.#startEpoch();
  }

  /** Epochs wrap round, so that V8 can keep them as small integers. */
  #startEpoch(): void {
    this.epoch = this.#lastEpoch = (this.#lastEpoch % 2 ** 29) + 1;
  }
}

/** Reads and writes where a node is, through whatever scales and flips lie between it and the world. */
export class FlatAccessor<SceneNode extends FlatNode> implements TransformAccessor<Flat> {
  /** Set when the node becomes a gun's art: its local transform from before any turret turned it. */
  beforeGun: LocalTransform | undefined;
  readonly #scene: FlatScene<SceneNode>;
  readonly #node: SceneNode;
  readonly #adjuster: LocalAdjuster | undefined;
  readonly #transform = new FlatTransform();
  #scaling: Scaling | undefined;
  #readInEpoch = -1;
  #parent: SceneNode | undefined;
  #parentAccessor: FlatAccessor<SceneNode> | undefined;

  constructor(scene: FlatScene<SceneNode>, node: SceneNode, adjuster?: LocalAdjuster) {
    this.#scene = scene;
    this.#node = node;
    this.#adjuster = adjuster;
  }

  /** Returns the same object at each call. */
  read(): FlatTransform {
    const scene = this.#scene;
    const transform = this.#transform;
    if (this.#readInEpoch === scene.epoch) return transform;
    const outer = this.#readParent();
    const { a, b, c, d, x, y } = outer.map;
    const local = scene.localOf(this.#node);
    this.#adjuster?.adjust(local);
    const scaling = this.#scaling?.isFor(outer.stretch, local) ? this.#scaling : this.#rescale(outer.stretch, local);
    // In a mirror, things turn the other way.
    const rotation = outer.rotation + (outer.mirrored ? -1 : 1) * scaling.rotationAt(local);
    const mirrored = outer.mirrored !== scaling.mirrored;
    transform.setPose(a * local.x + c * local.y + x, b * local.x + d * local.y + y, wrapAngle(rotation), mirrored);
    this.#readInEpoch = scene.epoch || -1;
    return transform;
  }

  put({ position, rotation, mirrored }: ScenePose<Flat>): void {
    const { x, y } = position;
    const { isCollapsed, mirrored: isMirrored } = this.read();
    if (!isCollapsed && isMirrored !== mirrored) this.mirror("x");
    this.moveTo({ x, y });
    this.point(Math.PI / 2, rotation + Math.PI / 2);
  }

  mirror(axis: "x" | "y"): void {
    this.#scene.engine.mirror(this.#node, axis);
    this.#scene.noteMoved();
  }

  /** Puts the point that the node turns about at a point of the world. */
  moveTo(position: Vector): void {
    const node = this.#node;
    const outer = this.#readParent();
    if (outer.isCollapsed) return;
    const wanted = mapPoint(invert(outer.map), position);
    const { x, y } = this.#scene.localOf(node);
    node.x = wanted.x - (x - node.x);
    node.y = wanted.y - (y - node.y);
    this.#scene.noteMoved();
  }

  /** Turns the node so that a direction of its own frame has an angle in the world. */
  point(ownAngle: number, worldAngle: number): void {
    const outer = this.#readParent();
    const { inner } = this.#scene.localOf(this.#node);
    if (determinant(inner) === 0 || outer.isCollapsed) return;
    this.#node.rotation = mapAngle(invert(outer.map), worldAngle) - mapAngle(inner, ownAngle);
    this.#scene.noteMoved();
  }

  #rescale(outer: Affine, local: LocalTransform): Scaling {
    if (!latestScaling.isFor(outer, local)) latestScaling = new Scaling(outer, local);
    const { stretch } = latestScaling;
    const transform = this.#transform;
    const isSame = isSameMap(stretch, transform.stretch) && transform.isCollapsed === (determinant(stretch) === 0);
    if (!isSame) transform.setStretch(stretch);
    this.#scaling = latestScaling;
    return latestScaling;
  }

  #readParent(): FlatTransform {
    const parent = this.#scene.engine.graph.parentOf(this.#node);
    if (parent !== this.#parent) {
      this.#parent = parent;
      this.#parentAccessor = parent && this.#scene.accessorOf(parent);
    }
    return this.#parentAccessor ? this.#parentAccessor.read() : ROOT;
  }
}
