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
import { FlatPlacement } from "./space.js";

/** One figure of a hull, in the frame of the thing that it is of. */
interface Share {
  /** It stays the same as other things come and go, or a piece would be swept from one's place to another's. */
  readonly key: string;
  readonly figure: Figure;
  /** From that frame to the one of the hull's own thing. */
  readonly seat: Affine;
}

/**
 * A thing's outline: the shape that the game gave, its own, or those of the things within it. The first figure is the
 * body's shape until it moves, and all others are pieces.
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
  /** The things within it that count, each with a number. Those added later, such as a flame or a health bar, do not. */
  readonly #members = new Map<Thing, number>();
  #isEnrolling = true;
  /** The figure that is the body's shape; `null` once that has moved. */
  #trunk: Pick<Share, "key" | "seat"> | undefined | null;
  #pieces = new Map<string, Figure>();
  /** Some thing within it has a body of its own. */
  #hasParts = false;
  /** Its shape while all that can be hit is in its parts. */
  #nothing: Shape | undefined;
  readonly #built = new Map<string, { figure: Figure; shape: Shape }>();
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
    if (!this.#given && this.#shares().length === 0) {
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
    const shares = this.#shares();
    const trunk = shares.find(({ key }) => key === this.#trunk?.key);
    if (trunk && this.#trunk && !isSameMap(trunk.seat, this.#trunk.seat)) this.#trunk = null;
    const placed = shares.map(({ key, figure, seat }) => [key, mapFigure(compose(stretch, seat), figure)] as const);
    this.#pieces = new Map(placed.filter(([, { map }]) => determinant(map) !== 0));
    const figure = this.#trunk && this.#pieces.get(this.#trunk.key);
    if (this.#trunk && figure) {
      this.#pieces.delete(this.#trunk.key);
      return this.#build(this.#trunk.key, figure);
    }
    if (this.#pieces.size === 0 && !this.#hasParts) return undefined;
    this.#nothing ??= tiles({ columns: 1, rows: 1, tileWidth: 1, tileHeight: 1, solid: [0] });
    return this.#nothing;
  }

  lay(pieces: PieceSet<Flat>): void {
    for (const key of pieces.keys.keys()) {
      if (!this.#pieces.has(key) && pieces.drop(key)) this.#built.delete(key);
    }
    for (const [key, figure] of this.#pieces) {
      const pose = new FlatPlacement(figure.map);
      pieces.put(key, { pose, shape: this.#build(key, { ...figure, map: pose.stretch }) });
    }
  }

  forget(): void {
    this.#members.clear();
    this.#isEnrolling = true;
    this.#trunk = undefined;
  }

  resync(keys: ReadonlyMap<string, unknown>): void {
    if (this.#trunk && keys.has(this.#trunk.key)) this.#trunk = null;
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

  #shares(): Share[] {
    this.#hasParts = false;
    const shares = this.#sharesOf(this.#thing, IDENTITY);
    this.#isEnrolling &&= this.#members.size === 0;
    if (this.#trunk === undefined) this.#trunk = shares[0];
    return shares;
  }

  #sharesOf(thing: Thing, seat: Affine): Share[] {
    const members = this.#members;
    const own = this.#engine.figuresOf(thing, compose(this.#placement.map, seat));
    if (own) return own.map((figure, index) => ({ key: `${members.get(thing) ?? 0} ${index}`, figure, seat }));
    return this.#engine.childrenOf(thing).flatMap((child) => {
      if (this.#isEnrolling && (this.#filter?.(child) ?? true)) members.set(child, members.size + 1);
      const isApart = this.#context.surroundings.bodyOf(child) !== undefined;
      this.#hasParts ||= isApart;
      if (isApart || !members.has(child)) return [];
      return this.#sharesOf(child, compose(seat, localMapOf(this.#engine, child)));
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

  #build(key: string, figure: Figure): Shape {
    const known = this.#built.get(key);
    if (known && isSameFigure(known.figure, figure)) return known.shape;
    const shape = shapeOf(figure);
    this.#built.set(key, { figure, shape });
    return shape;
  }
}
