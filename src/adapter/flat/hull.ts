import { type Flat, type Shape, tiles } from "../../2d/index.js";
import { refuse } from "../../input/checks.js";
import type { Options } from "../core.js";
import type { Hull, HullContext, PieceSet } from "../face.js";
import { checkOptionalFunction } from "../refusals.js";
import type { Pose } from "../space.js";
import { type Affine, compose, determinant, IDENTITY, invert, isSameMap, scale, shift, turn } from "./affine.js";
import { FlatAnchor, localMapOf } from "./anchor.js";
import type { FlatEngine, FlatThing } from "./engine.js";
import { type Figure, figureOfShape, isSameFigure, mapFigure, shapeOf } from "./figure.js";
import { FlatPlacement, mapOfPose } from "./space.js";

/**
 * A thing's outline: the shape that the game gave, its own, or those of the things within it. The first figure is the
 * body's shape, and any others are pieces.
 */
export class FlatHull<Thing extends FlatThing> implements Hull<Flat> {
  readonly #engine: FlatEngine<Thing>;
  readonly #thing: Thing;
  readonly #context: HullContext<Flat, Thing>;
  readonly #anchor: FlatAnchor<Thing>;
  readonly #given: Shape | undefined;
  readonly #filter: ((child: Thing) => boolean) | undefined;
  #placement: FlatPlacement;
  /** From the given shape's frame to the thing's own, if that is not just a shift to its pivot. */
  #unstretch: Affine | undefined;
  /** The things within it that count. Those added later, such as a flame or a health bar, do not. */
  #members: Set<Thing> | undefined;
  #pieces: Figure[] = [];
  /** Some thing within it has a body of its own. */
  #hasParts = false;
  /** Its shape while only such things have any. */
  #nothing: Shape | undefined;
  readonly #built: { figure: Figure; shape: Shape }[] = [];
  #stretched: { stretch: Affine; shape: Shape } | undefined;
  /** Its rotation and flips from before it became a gun's art. */
  #rest: { rotation: number; inner: Affine } | undefined;

  constructor(engine: FlatEngine<Thing>, thing: Thing, options: Options, context: HullContext<Flat, Thing>) {
    const { shape = context.fitted, filter } = options;
    if (shape !== undefined && typeof Object(shape).outlines !== "function") {
      refuse("shape", "a shape from gunnery/2d", shape, TypeError);
    }
    checkOptionalFunction("filter", filter);
    this.#engine = engine;
    this.#thing = thing;
    this.#context = context;
    this.#given = shape as Shape | undefined;
    this.#filter = filter as ((child: Thing) => boolean) | undefined;
    this.#anchor = new FlatAnchor(engine, thing, () => this.#turning());
    this.#placement = this.#anchor.read();
    if (!this.#given && this.#figuresOf(thing, this.#placement.stretch, true).length === 0) {
      throw new RangeError(`it has no size; pass a shape, or ${engine.outlineRemedy}`);
    }
  }

  read(): FlatPlacement {
    this.#placement = this.#anchor.read();
    return this.#placement;
  }

  put(pose: Pose<Flat>): void {
    this.#anchor.put(pose);
    this.#rest = { rotation: this.#thing.rotation, inner: this.#engine.innerOf(this.#thing) };
  }

  shape(): Shape | undefined {
    const { stretch } = this.#placement;
    if (this.#given) return this.#stretchGiven(this.#given, stretch);
    this.#hasParts = false;
    const figures = this.#figuresOf(this.#thing, stretch, !this.#members);
    const [first, ...others] = figures.filter(({ map }) => determinant(map) !== 0);
    this.#pieces = others;
    if (first || !this.#hasParts) return first && this.#build(0, first);
    this.#nothing ??= tiles({ columns: 1, rows: 1, tileWidth: 1, tileHeight: 1, solid: [0] });
    return this.#nothing;
  }

  lay(pieces: PieceSet<Flat>): void {
    for (const [index, figure] of this.#pieces.entries()) {
      const pose = new FlatPlacement(figure.map);
      pieces.put(String(index), { pose, shape: this.#build(index + 1, { ...figure, map: pose.stretch }) });
    }
    for (let index = this.#pieces.length; pieces.drop(String(index)); index++);
  }

  forget(): void {
    this.#members = undefined;
  }

  identify(): object {
    return {};
  }

  /** The art of a gun that stands on its own body must not turn or flip that, or the gun would move its own mount. */
  #turning(): Affine {
    const [thing, { surroundings }] = [this.#thing, this.#context];
    const mount = surroundings.turretOf(thing)?.mount;
    const inner = this.#engine.innerOf(thing);
    if (!this.#rest || !mount || mount !== surroundings.bodyOf(thing)) {
      this.#rest = { rotation: thing.rotation, inner };
      return turn(thing.rotation);
    }
    const { rotation, inner: rest } = this.#rest;
    return compose(turn(rotation), scale(inner.a * rest.a < 0 ? -1 : 1, inner.d * rest.d < 0 ? -1 : 1));
  }

  #figuresOf(thing: Thing, toBody: Affine, isEnrolling: boolean): Figure[] {
    const own = this.#engine.figuresOf(thing, compose(mapOfPose(this.#placement), toBody));
    if (own) return own.map((figure) => mapFigure(toBody, figure));
    this.#members ??= new Set();
    const members = this.#members;
    return this.#engine.childrenOf(thing).flatMap((child) => {
      if (isEnrolling && (this.#filter?.(child) ?? true)) members.add(child);
      const isApart = this.#context.surroundings.bodyOf(child) !== undefined;
      this.#hasParts ||= isApart;
      if (isApart || !members.has(child)) return [];
      return this.#figuresOf(child, compose(toBody, localMapOf(this.#engine, child)), isEnrolling);
    });
  }

  #stretchGiven(given: Shape, ownStretch: Affine): Shape {
    const { x, y } = this.#engine.pivotOf(this.#thing);
    if (given === this.#context.fitted) this.#unstretch ??= invert(ownStretch);
    const stretch = compose(ownStretch, this.#unstretch ?? shift(x, y));
    if (isSameMap(stretch, IDENTITY)) return given;
    if (!this.#stretched || !isSameMap(stretch, this.#stretched.stretch)) {
      this.#stretched = { stretch, shape: shapeOf(mapFigure(stretch, figureOfShape(given))) };
    }
    return this.#stretched.shape;
  }

  #build(index: number, figure: Figure): Shape {
    const known = this.#built[index];
    if (!known || !isSameFigure(known.figure, figure)) this.#built[index] = { figure, shape: shapeOf(figure) };
    return this.#built[index].shape;
  }
}
