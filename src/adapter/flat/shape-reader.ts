import type { Flat, Shape } from "../../2d/index.js";
import { NOTHING } from "../../2d/nothing.js";
import { refuse } from "../../input/checks.js";
import type { GeneratedPartSet, LinkLookup, ShapeReader, ShapeReaderContext, Watch } from "../binding.js";
import type { Options } from "../core.js";
import { checkOptionalFunction } from "../errors.js";
import { type InnerNode, NodeWatch } from "../node-watch.js";
import type { ScenePose } from "../poses.js";
import type { FlatAccessor, FlatScene } from "./accessor.js";
import { type Affine, compose, determinant, IDENTITY, invert, isSameMap, shift } from "./affine.js";
import { type ArtOutline, ArtTree } from "./art-tree.js";
import type { FlatNode } from "./engine.js";
import { GunBase } from "./gun-base.js";
import { isSameOutline, mapOutline, type Outline, outlineOfShape, shapeOf } from "./outline.js";
import { decompose, type FlatTransform } from "./transform.js";

/** Makes the reader for a node: of the shape that the game gave, or else of the node's art. */
export function flatShapeReader<SceneNode extends FlatNode>(
  scene: FlatScene<SceneNode>,
  node: SceneNode,
  options: Options,
  context: ShapeReaderContext<Flat, SceneNode>,
): ShapeReader<Flat> {
  const { shape = context.fitted, filter } = options;
  checkOptionalFunction("filter", filter);
  if (shape === undefined) return new ArtReader(scene, node, context.lookup, filter as (child: SceneNode) => boolean);
  if (typeof Object(shape).outlines !== "function") refuse("shape", "a shape from gunnery/2d", shape, TypeError);
  return new GivenShapeReader(scene, node, context.lookup, shape as Shape, shape === context.fitted);
}

/** Reads and writes where a body's node is. */
abstract class NodeReader<SceneNode extends FlatNode> {
  protected readonly scene: FlatScene<SceneNode>;
  protected readonly node: SceneNode;
  /** As of the last `read`. */
  protected transform: FlatTransform;
  readonly #lookup: LinkLookup<Flat, SceneNode>;
  readonly #accessor: FlatAccessor<SceneNode>;
  /** Made if the node becomes a gun's art too. */
  #gunBase: GunBase<SceneNode> | undefined;

  constructor(scene: FlatScene<SceneNode>, node: SceneNode, lookup: LinkLookup<Flat, SceneNode>) {
    this.scene = scene;
    this.node = node;
    this.#lookup = lookup;
    this.#accessor = scene.accessorOf(node);
    this.transform = this.read();
  }

  read(): FlatTransform {
    const { beforeGun } = this.#accessor;
    if (beforeGun) this.#gunBase ??= new GunBase(this.scene, this.node, this.#lookup, beforeGun);
    this.transform = (this.#gunBase?.accessor ?? this.#accessor).read();
    return this.transform;
  }

  put(pose: ScenePose<Flat>): void {
    this.read();
    (this.#gunBase?.accessor ?? this.#accessor).put(pose);
    this.#gunBase?.remember(this.scene.localOf(this.node));
  }

  identify(): object {
    return {};
  }

  watch(hasArt: boolean): Watch<Flat> {
    const inner = hasArt ? this.innerArt() : undefined;
    return NodeWatch.of(this.#gunBase?.accessor ?? this.#accessor, inner !== undefined, inner);
  }

  /** `undefined` if the shape does not depend on any art. */
  protected abstract innerArt(): InnerNode<Flat>[] | undefined;
}

/** Stretches a shape that the game gave as its node scales. */
class GivenShapeReader<SceneNode extends FlatNode> extends NodeReader<SceneNode> implements ShapeReader<Flat> {
  readonly #given: Shape;
  /** The shape is a bound body's, and already has the stretch that the node has when it is first read. */
  readonly #isFitted: boolean;
  #unstretch: Affine | undefined;
  /** The stretch that `#shape` was made for. */
  #stretch: Affine | undefined;
  #shape: Shape;

  constructor(
    scene: FlatScene<SceneNode>,
    node: SceneNode,
    lookup: LinkLookup<Flat, SceneNode>,
    given: Shape,
    isFitted: boolean,
  ) {
    super(scene, node, lookup);
    this.#given = this.#shape = given;
    this.#isFitted = isFitted;
  }

  protected innerArt(): undefined {}

  shape(): Shape {
    const { stretch } = this.transform;
    if (stretch === this.#stretch) return this.#shape;
    if (this.#isFitted) this.#unstretch ??= invert(stretch);
    const pivot = this.scene.engine.pivotOf(this.node);
    const map = compose(stretch, this.#unstretch ?? shift(pivot.x, pivot.y));
    this.#shape = isSameMap(map, IDENTITY) ? this.#given : shapeOf(mapOutline(map, outlineOfShape(this.#given)));
    this.#stretch = stretch;
    return this.#shape;
  }

  updateParts(parts: GeneratedPartSet<Flat>): void {
    for (const key of parts.keys.keys()) parts.drop(key);
  }

  invalidate(): void {
    this.#stretch = undefined;
  }
}

/**
 * Makes a body's shape from what its node draws. The first outline is the body's own shape, until that outline moves
 * within the node. Every other outline is a generated part, so that it is swept when it moves.
 */
class ArtReader<SceneNode extends FlatNode> extends NodeReader<SceneNode> implements ShapeReader<Flat> {
  readonly #art: ArtTree<SceneNode>;
  /** The outline that is the body's own shape. */
  #main: ArtOutline | undefined;
  /** The other outlines, in the body's frame. */
  #parts = new Map<string, Outline>();
  /** The keys of the generated parts that a restored world holds, until the next reading. */
  #restoredKeys: Set<string> | undefined;
  readonly #built = new Map<string, { outline: Outline; shape: Shape }>();
  /** The node had children but no art when it was added, and has had none since. */
  #awaitsParts: boolean;

  constructor(
    scene: FlatScene<SceneNode>,
    node: SceneNode,
    lookup: LinkLookup<Flat, SceneNode>,
    filter: ((child: SceneNode) => boolean) | undefined,
  ) {
    super(scene, node, lookup);
    this.#art = new ArtTree(scene, node, filter, lookup);
    const { graph, isShown } = scene.engine;
    const children = graph.childrenOf(node);
    this.#awaitsParts = this.#art.read(this.transform.map).length === 0 && children.every(isShown);
    if (children.length === 0) this.checkHasArt();
  }

  checkHasArt(): void {
    if (!this.#awaitsParts || this.#art.read(this.transform.map).length > 0 || this.#art.hasParts) return;
    throw new RangeError(`it has no size; pass a shape, or ${this.scene.engine.outlineRemedy}`);
  }

  protected innerArt(): InnerNode<Flat>[] {
    return this.#art.innerNodes();
  }

  shape(): Shape | undefined {
    const { stretch } = this.transform;
    const outlines = this.#art
      .read(this.transform.map)
      .filter(({ toRoot, outline }) => determinant(toRoot) !== 0 && determinant(outline.map) !== 0);
    const main = this.#chooseMain(outlines);
    const inBody = ({ toRoot, outline }: ArtOutline): Outline => mapOutline(compose(stretch, toRoot), outline);
    this.#parts = new Map(outlines.filter((entry) => entry !== main).map((entry) => [entry.key, inBody(entry)]));
    this.#main = main;
    this.#restoredKeys = undefined;
    if (main) return this.#build("main", inBody(main));
    return this.#parts.size > 0 || this.#art.hasParts ? NOTHING : undefined;
  }

  updateParts(parts: GeneratedPartSet<Flat>): void {
    for (const key of parts.keys.keys()) {
      if (!this.#parts.has(key) && parts.drop(key)) this.#built.delete(key);
    }
    for (const [key, outline] of this.#parts) {
      const { a, b, c, d, x, y } = outline.map;
      const { rotation, mirrored, stretch } = decompose({ a, b, c, d, x: 0, y: 0 });
      const shape = this.#build(key, { ...outline, map: stretch });
      parts.put(key, { pose: { position: { x, y }, rotation, mirrored }, shape });
    }
  }

  invalidate(): void {
    this.#art.enroll();
    this.#main = undefined;
    this.#parts.clear();
  }

  resync(keys: ReadonlyMap<string, unknown>): void {
    this.#restoredKeys = new Set(keys.keys());
  }

  /** An outline that is a generated part stays one, because the body's own shape cannot be swept to a new place. */
  #chooseMain(outlines: readonly ArtOutline[]): ArtOutline | undefined {
    const before = this.#main;
    const same = before && outlines.find(({ key }) => key === before.key);
    if (same && !isSameMap(same.toRoot, before.toRoot)) return undefined;
    const main = same ?? outlines[0];
    return main && !(this.#restoredKeys ?? this.#parts).has(main.key) ? main : undefined;
  }

  #build(key: string, outline: Outline): Shape {
    const known = this.#built.get(key);
    if (known && isSameOutline(known.outline, outline)) return known.shape;
    const shape = shapeOf(outline);
    this.#built.set(key, { outline, shape });
    return shape;
  }
}
