import { type Flat, type Shape, tiles } from "../../2d/index.js";
import { refuse } from "../../input/checks.js";
import type { GeneratedPartSet, ShapeReader, ShapeReaderContext } from "../binding.js";
import type { Options } from "../core.js";
import { checkOptionalFunction } from "../errors.js";
import type { ScenePose } from "../poses.js";
import { FlatAccessor, localMapOf } from "./accessor.js";
import { type Affine, compose, determinant, IDENTITY, invert, isSameMap, scale, shift, turn } from "./affine.js";
import type { FlatEngine, FlatNode } from "./engine.js";
import { isSameOutline, mapOutline, type Outline, outlineOfShape, shapeOf } from "./outline.js";
import { FlatTransform } from "./poses.js";

/** One outline of a shape reader, in the frame of the node that it is of. */
interface PlacedOutline {
  /** It stays the same as other nodes come and go, or a generated part would be swept from one's place to another's. */
  readonly key: string;
  readonly outline: Outline;
  /** From that frame to the one of the shape reader's own thing. */
  readonly toRoot: Affine;
}

/**
 * A node's outline: the shape that the game gave, its own, or those of the nodes within it. The first outline is the
 * body's shape until it moves, and all others are generated parts.
 */
export class FlatShapeReader<SceneNode extends FlatNode> implements ShapeReader<Flat> {
  readonly #engine: FlatEngine<SceneNode>;
  readonly #node: SceneNode;
  readonly #context: ShapeReaderContext<Flat, SceneNode>;
  readonly #accessor: FlatAccessor<SceneNode>;
  readonly #given: Shape | undefined;
  readonly #filter: ((child: SceneNode) => boolean) | undefined;
  #transform: FlatTransform;
  /** From the given shape's frame to the node's own, if that is not just a shift to its pivot. */
  #unstretch: Affine | undefined;
  /** The nodes within it that count, each with a number. Those added later, such as a flame or a health bar, do not. */
  readonly #members = new Map<SceneNode, number>();
  #isEnrolling = true;
  /** The outline that is the body's shape; `null` once that has moved. */
  #main: Pick<PlacedOutline, "key" | "toRoot"> | undefined | null;
  #generatedParts = new Map<string, Outline>();
  /** Some node within it has a body of its own. */
  #hasParts = false;
  /** Its shape while all that can be hit is in its parts. */
  #nothing: Shape | undefined;
  readonly #built = new Map<string, { outline: Outline; shape: Shape }>();
  #stretched: { stretch: Affine; shape: Shape } | undefined;
  /** Its rotation and flips from before it became a gun's art. */
  #rest: { rotation: number; inner: Affine } | undefined;

  constructor(
    engine: FlatEngine<SceneNode>,
    node: SceneNode,
    options: Options,
    context: ShapeReaderContext<Flat, SceneNode>,
  ) {
    const { shape = context.fitted, filter } = options;
    if (shape !== undefined && typeof Object(shape).outlines !== "function") {
      refuse("shape", "a shape from gunnery/2d", shape, TypeError);
    }
    checkOptionalFunction("filter", filter);
    this.#engine = engine;
    this.#node = node;
    this.#context = context;
    this.#given = shape as Shape | undefined;
    this.#filter = filter as ((child: SceneNode) => boolean) | undefined;
    this.#accessor = new FlatAccessor(engine, node, () => this.#turning());
    this.#transform = this.#accessor.read();
    if (!this.#given && this.#entries().length === 0) {
      throw new RangeError(`it has no size; pass a shape, or ${engine.outlineRemedy}`);
    }
  }

  read(): FlatTransform {
    this.#transform = this.#accessor.read();
    return this.#transform;
  }

  put(pose: ScenePose<Flat>): void {
    this.#accessor.put(pose);
    this.#rest = { rotation: this.#node.rotation, inner: this.#engine.innerOf(this.#node) };
  }

  shape(): Shape | undefined {
    const { stretch } = this.#transform;
    if (this.#given) return this.#stretchGiven(this.#given, stretch);
    const entries = this.#entries();
    const main = entries.find(({ key }) => key === this.#main?.key);
    if (main && this.#main && !isSameMap(main.toRoot, this.#main.toRoot)) this.#main = null;
    const placed = entries.map(
      ({ key, outline, toRoot }) => [key, mapOutline(compose(stretch, toRoot), outline)] as const,
    );
    this.#generatedParts = new Map(placed.filter(([, { map }]) => determinant(map) !== 0));
    const outline = this.#main && this.#generatedParts.get(this.#main.key);
    if (this.#main && outline) {
      this.#generatedParts.delete(this.#main.key);
      return this.#build(this.#main.key, outline);
    }
    if (this.#generatedParts.size === 0 && !this.#hasParts) return undefined;
    this.#nothing ??= tiles({ columns: 1, rows: 1, tileWidth: 1, tileHeight: 1, solid: [0] });
    return this.#nothing;
  }

  updateParts(generatedParts: GeneratedPartSet<Flat>): void {
    for (const key of generatedParts.keys.keys()) {
      if (!this.#generatedParts.has(key) && generatedParts.drop(key)) this.#built.delete(key);
    }
    for (const [key, outline] of this.#generatedParts) {
      const pose = new FlatTransform(outline.map);
      generatedParts.put(key, { pose, shape: this.#build(key, { ...outline, map: pose.stretch }) });
    }
  }

  invalidate(): void {
    this.#members.clear();
    this.#isEnrolling = true;
    this.#main = undefined;
  }

  resync(keys: ReadonlyMap<string, unknown>): void {
    if (this.#main && keys.has(this.#main.key)) this.#main = null;
  }

  identify(): object {
    return {};
  }

  /** The art of a gun that stands on its own body must not turn or flip that, or the gun would move its own mount. */
  #turning(): Affine {
    const [node, { lookup }] = [this.#node, this.#context];
    const mount = lookup.turretOf(node)?.mount;
    const inner = this.#engine.innerOf(node);
    if (!this.#rest || !mount || mount !== lookup.bodyOf(node)) {
      this.#rest = { rotation: node.rotation, inner };
      return turn(node.rotation);
    }
    const { rotation, inner: rest } = this.#rest;
    return compose(turn(rotation), scale(inner.a * rest.a < 0 ? -1 : 1, inner.d * rest.d < 0 ? -1 : 1));
  }

  #entries(): PlacedOutline[] {
    this.#hasParts = false;
    const entries = this.#entriesOf(this.#node, IDENTITY);
    this.#isEnrolling &&= this.#members.size === 0;
    if (this.#main === undefined) this.#main = entries[0];
    return entries;
  }

  #entriesOf(node: SceneNode, toRoot: Affine): PlacedOutline[] {
    const members = this.#members;
    const own = this.#engine.outlinesOf(node, compose(this.#transform.map, toRoot));
    if (own) return own.map((outline, index) => ({ key: `${members.get(node) ?? 0} ${index}`, outline, toRoot }));
    return this.#engine.childrenOf(node).flatMap((child) => {
      if (this.#isEnrolling && (this.#filter?.(child) ?? true)) members.set(child, members.size + 1);
      const isApart = this.#context.lookup.bodyOf(child) !== undefined;
      this.#hasParts ||= isApart;
      if (isApart || !members.has(child)) return [];
      return this.#entriesOf(child, compose(toRoot, localMapOf(this.#engine, child)));
    });
  }

  #stretchGiven(given: Shape, ownStretch: Affine): Shape {
    const { x, y } = this.#engine.pivotOf(this.#node);
    if (given === this.#context.fitted) this.#unstretch ??= invert(ownStretch);
    const stretch = compose(ownStretch, this.#unstretch ?? shift(x, y));
    if (isSameMap(stretch, IDENTITY)) return given;
    if (!this.#stretched || !isSameMap(stretch, this.#stretched.stretch)) {
      this.#stretched = { stretch, shape: shapeOf(mapOutline(stretch, outlineOfShape(given))) };
    }
    return this.#stretched.shape;
  }

  #build(key: string, outline: Outline): Shape {
    const known = this.#built.get(key);
    if (known && isSameOutline(known.outline, outline)) return known.shape;
    const shape = shapeOf(outline);
    this.#built.set(key, { outline, shape });
    return shape;
  }
}
