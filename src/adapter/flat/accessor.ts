import type { Flat, Vector } from "../../2d/index.js";
import type { TransformAccessor } from "../binding.js";
import type { ChangeDetector } from "../change-detector.js";
import type { NodeWatch, Watchable } from "../node-watch.js";
import { passes } from "../passes.js";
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
export class FlatAccessor<SceneNode extends FlatNode> implements TransformAccessor<Flat>, Watchable<Flat> {
  readonly #scene: FlatScene<SceneNode>;
  readonly #node: SceneNode;
  /** These three are as of the last `read`. */
  #parentAccessor: FlatAccessor<SceneNode> | undefined;
  #scaling: Scaling | undefined;
  #parent: SceneNode | undefined;
  readonly #adjuster: LocalAdjuster | undefined;
  readonly #transform = new FlatTransform();
  #readIn = 0;
  /** Set when the node becomes a gun's art: its local transform from before any turret turned it. */
  beforeGun: LocalTransform | undefined;
  containerWatch: NodeWatch<Flat> | undefined;

  constructor(scene: FlatScene<SceneNode>, node: SceneNode, adjuster?: LocalAdjuster) {
    this.#scene = scene;
    this.#node = node;
    this.#adjuster = adjuster;
  }

  parent(): FlatAccessor<SceneNode> | undefined {
    const parent = this.#scene.engine.graph.parentOf(this.#node);
    if (parent !== this.#parent) {
      this.#parent = parent;
      this.#parentAccessor = parent && this.#scene.accessorOf(parent);
    }
    return this.#parentAccessor;
  }

  /** Returns the same object at each call. */
  read(): FlatTransform {
    const scene = this.#scene;
    const transform = this.#transform;
    if (passes.isCurrent(this.#readIn)) return transform;
    const outer = this.#readParent();
    const local = scene.localOf(this.#node);
    this.#adjuster?.adjust(local);
    if (!this.#scaling?.isFor(outer.stretch, local)) this.#scaling = this.#rescale(Scaling.of(outer.stretch, local));
    this.#scaling.place(outer, local, transform);
    this.#readIn = passes.current;
    return transform;
  }

  get isAdjusted(): boolean {
    return this.#adjuster !== undefined;
  }

  /** The node's present scaling, without any adjustment. */
  ownScaling(): Scaling {
    if (this.#adjuster) return this.#scene.accessorOf(this.#node).ownScaling();
    this.read();
    return this.#scaling as Scaling;
  }

  newWatch(hasArt: boolean): NodeWatch<Flat> {
    return this.#scene.engine.newWatch(this, this.#node, hasArt);
  }

  /** Notes what the node draws, and which children it shows. */
  watchArt(detector: ChangeDetector): void {
    const { engine } = this.#scene;
    engine.watchOutlines(this.#node, detector);
    const children = engine.graph.childrenOf(this.#node);
    for (let index = 0; index < children.length; index++) {
      detector.reference(engine.isShown(children[index]) && children[index]);
    }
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
    passes.noteMoved();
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
    passes.noteMoved();
  }

  /** Turns the node so that a direction of its own frame has an angle in the world. */
  point(ownAngle: number, worldAngle: number): void {
    const outer = this.#readParent();
    const { inner } = this.#scene.localOf(this.#node);
    if (determinant(inner) === 0 || outer.isCollapsed) return;
    this.#node.rotation = mapAngle(invert(outer.map), worldAngle) - mapAngle(inner, ownAngle);
    passes.noteMoved();
  }

  #rescale(scaling: Scaling): Scaling {
    const { stretch } = scaling;
    const transform = this.#transform;
    const isSame = isSameMap(stretch, transform.stretch) && transform.isCollapsed === (determinant(stretch) === 0);
    if (!isSame) transform.setStretch(stretch);
    return scaling;
  }

  #readParent(): FlatTransform {
    return this.parent()?.read() ?? SCENE_TRANSFORM;
  }
}
