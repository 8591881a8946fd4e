import type { Flat, Vector } from "../../2d/index.js";
import type { TransformAccessor } from "../binding.js";
import { ChangeDetector } from "../change-detector.js";
import type { ScenePose } from "../poses.js";
import { determinant, invert, mapAngle, mapPoint } from "./affine.js";
import type { FlatEngine, FlatNode } from "./engine.js";
import { LocalTransform } from "./local-transform.js";
import { FlatTransform } from "./transform.js";

/** The transform of the scene itself. */
const ROOT = new FlatTransform();
/** Valid only until the next node is read. */
const local = new LocalTransform();

/** Gives each node of one scene a single accessor, so that a container's transform is worked out once for all its children. */
export class FlatScene<SceneNode extends FlatNode> {
  readonly engine: FlatEngine<SceneNode>;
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
}

/** Reads and writes where a node is, through whatever scales and flips lie between it and the world. */
export class FlatAccessor<SceneNode extends FlatNode> implements TransformAccessor<Flat> {
  readonly #scene: FlatScene<SceneNode>;
  readonly #node: SceneNode;
  readonly #adjuster: { adjust(local: LocalTransform): void } | undefined;
  readonly #transform = new FlatTransform();
  readonly #orientation = new ChangeDetector();
  #parent: SceneNode | undefined;
  #parentAccessor: FlatAccessor<SceneNode> | undefined;

  /** `adjuster` may change the node's local transform each time that it is read. */
  constructor(scene: FlatScene<SceneNode>, node: SceneNode, adjuster?: { adjust(local: LocalTransform): void }) {
    this.#scene = scene;
    this.#node = node;
    this.#adjuster = adjuster;
  }

  /** Returns the same object at each call. */
  read(): FlatTransform {
    const outer = this.#readParent();
    const transform = this.#transform;
    const orientation = this.#orientation;
    const local = this.#scene.localOf(this.#node);
    this.#adjuster?.adjust(local);
    orientation.number(outer.version);
    orientation.number(local.rotation);
    local.inner.watch(orientation);
    if (orientation.finish()) transform.setOrientation(outer, local);
    transform.position.x = outer.a * local.x + outer.c * local.y + outer.x;
    transform.position.y = outer.b * local.x + outer.d * local.y + outer.y;
    return transform;
  }

  put({ position, rotation, mirrored }: ScenePose<Flat>): void {
    const { x, y } = position;
    const { isCollapsed, mirrored: isMirrored } = this.read();
    if (!isCollapsed && isMirrored !== mirrored) this.#scene.engine.mirror(this.#node, "x");
    this.moveTo({ x, y });
    this.point(Math.PI / 2, rotation + Math.PI / 2);
  }

  /** Puts the point that the node turns about at a point of the world. */
  moveTo(position: Vector): void {
    const node = this.#node;
    const outer = this.#readParent();
    if (outer.isCollapsed) return;
    const wanted = outer === ROOT ? position : mapPoint(invert(outer), position);
    const present = this.#scene.localOf(node);
    // Setting the node's x may run the game's own code, which may read other nodes.
    const y = wanted.y - (present.y - node.y);
    node.x = wanted.x - (present.x - node.x);
    node.y = y;
  }

  /** Turns the node so that a direction of its own frame has an angle in the world. */
  point(ownAngle: number, worldAngle: number): void {
    const outer = this.#readParent();
    const { inner } = this.#scene.localOf(this.#node);
    if (determinant(inner) === 0 || outer.isCollapsed) return;
    this.#node.rotation = mapAngle(invert(outer), worldAngle) - mapAngle(inner, ownAngle);
  }

  #readParent(): FlatTransform {
    const parent = this.#scene.engine.graph.parentOf(this.#node);
    if (parent !== this.#parent) {
      this.#parent = parent;
      this.#parentAccessor = parent && this.#scene.accessorOf(parent);
      this.#orientation.assumeChanged();
    }
    return this.#parentAccessor ? this.#parentAccessor.read() : ROOT;
  }
}
