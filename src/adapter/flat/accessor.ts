import type { Flat, Vector } from "../../2d/index.js";
import { isDeactivated, type TransformAccessor } from "../binding.js";
import type { ScenePose } from "../poses.js";
import { determinant, invert, isSameMap, mapAngle, mapPoint } from "./affine.js";
import type { FlatEngine, FlatNode } from "./engine.js";
import { LocalTransform } from "./local-transform.js";
import { Scaling } from "./scaling.js";
import { FlatTransform, SCENE_TRANSFORM } from "./transform.js";

/** Valid only until the next node is read. */
const local = new LocalTransform();

/** Changes a node's local transform each time that it is read. */
export interface LocalAdjuster {
  adjust(local: LocalTransform): void;
}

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
  /** As of the last `read`. */
  scaling: Scaling | undefined;
  readonly #scene: FlatScene<SceneNode>;
  readonly #node: SceneNode;
  readonly #adjuster: LocalAdjuster | undefined;
  readonly #transform = new FlatTransform();
  #readInEpoch = -1;
  #isActive = false;
  #activeInEpoch = -1;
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
    const local = scene.localOf(this.#node);
    this.#adjuster?.adjust(local);
    if (!this.scaling?.isFor(outer.stretch, local)) this.scaling = this.#rescale(Scaling.of(outer.stretch, local));
    this.scaling.place(outer, local, transform);
    this.#readInEpoch = scene.epoch || -1;
    return transform;
  }

  /** True if the node is in the scene, and neither it nor an ancestor is hidden. */
  isActive(): boolean {
    const { epoch, engine } = this.#scene;
    if (this.#activeInEpoch === epoch) return this.#isActive;
    this.#activeInEpoch = epoch || -1;
    this.#isActive =
      !isDeactivated(engine.graph, this.#node) && (engine.graph.membership?.isInScene(this.#node) ?? true);
    return this.#isActive;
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

  #rescale(scaling: Scaling): Scaling {
    const { stretch } = scaling;
    const transform = this.#transform;
    const isSame = isSameMap(stretch, transform.stretch) && transform.isCollapsed === (determinant(stretch) === 0);
    if (!isSame) transform.setStretch(stretch);
    return scaling;
  }

  #readParent(): FlatTransform {
    const parent = this.#scene.engine.graph.parentOf(this.#node);
    if (parent !== this.#parent) {
      this.#parent = parent;
      this.#parentAccessor = parent && this.#scene.accessorOf(parent);
    }
    return this.#parentAccessor ? this.#parentAccessor.read() : SCENE_TRANSFORM;
  }
}
