import { type InstancedMesh, Matrix4, type Mesh, type Object3D } from "three";
import type { Shape, Solid } from "../3d/index.js";
import type { Options } from "../adapter/core.js";
import type { Hull, HullContext, PieceSet } from "../adapter/face.js";
import { checkOptionalFunction } from "../adapter/refusals.js";
import type { Pose } from "../adapter/space.js";
import { checkFlag, refuse } from "../input/checks.js";
import { SolidAnchor } from "./anchor.js";
import { Model } from "./model.js";
import { partsOfInstance } from "./parts.js";
import type { SolidPlacement } from "./placement.js";
import { Rigid } from "./rigid.js";
import { SOLID_SPACE } from "./space.js";
import { stretchShape } from "./stretch-shape.js";
import type { Struck } from "./types.js";

/** The shape of an object or of one instance: the one that the game gave, or its triangles. */
export class SolidHull implements Hull<Solid> {
  readonly #scene: Object3D;
  readonly #object: Object3D;
  readonly #instanceId: number | undefined;
  readonly #context: HullContext<Solid, Object3D>;
  readonly #anchor: SolidAnchor;
  readonly #given: Shape | undefined;
  readonly #filter: (mesh: Mesh) => boolean;
  readonly #isAnimated: boolean;
  #placement: SolidPlacement;
  /** Undoes the stretch that a bound body's shape already has. */
  #unstretch: Matrix4 | undefined;
  #stretched: { placement: SolidPlacement; shape: Shape } | undefined;
  /** An object has a model, and an instance one rigid. */
  #triangles: Model | Rigid | undefined;

  constructor(scene: Object3D, object: Object3D, options: Options, context: HullContext<Solid, Object3D>, id?: number) {
    const { shape = context.fitted, filter, animated = false } = options;
    if (shape !== undefined && typeof Object(shape).scaled !== "function") {
      refuse("shape", "a shape from gunnery/3d", shape, TypeError);
    }
    checkOptionalFunction("filter", filter);
    this.#scene = scene;
    this.#object = object;
    this.#instanceId = id;
    this.#context = context;
    this.#given = shape as Shape | undefined;
    this.#filter = (filter as ((mesh: Mesh) => boolean) | undefined) ?? ((): boolean => true);
    this.#isAnimated = checkFlag("animated", animated);
    this.#anchor = new SolidAnchor(scene, object, id);
    this.#placement = this.#anchor.read();
    if (!this.#given && !this.#readTriangles().hasTriangles) {
      throw new RangeError("it holds no triangles; add it once its model has loaded, or pass a shape");
    }
  }

  read(): SolidPlacement {
    this.#placement = this.#anchor.read();
    return this.#placement;
  }

  put(pose: Pose<Solid>): void {
    this.#anchor.put(pose);
  }

  shape(): Shape | undefined {
    const { stretch } = this.#placement;
    if (this.#given) return this.#stretchGiven(this.#given);
    const known = this.#triangles;
    const triangles = !known || (known instanceof Rigid && this.#isAnimated) ? this.#readTriangles() : known;
    if (triangles instanceof Rigid) return triangles.shapeAt(stretch);
    triangles.update(this.#isAnimated);
    return triangles.trunk.shapeAt(stretch) ?? (triangles.limbs.size > 0 ? SOLID_SPACE.point : undefined);
  }

  lay(pieces: PieceSet<Solid>): void {
    if (!(this.#triangles instanceof Model)) return;
    const { limbs } = this.#triangles;
    for (const key of pieces.keys.keys()) if (!limbs.has(key)) pieces.drop(key);
    for (const [key, { object, rigid, turret }] of limbs) {
      const placement = new SolidAnchor(this.#scene, object).read();
      const shape = placement.isFlat ? undefined : rigid.shapeAt(placement.stretch);
      const frame = turret ? this.#context.surroundings.frameOf(turret) : this.#placement;
      if (shape) pieces.put(key, { shape, turret, pose: SOLID_SPACE.within(frame, placement) });
      else pieces.drop(key);
    }
  }

  forget(): void {
    this.#triangles = undefined;
  }

  identify(triangle: number, key: string | undefined): Struck {
    const triangles = this.#triangles;
    const rigid =
      triangles instanceof Model ? (key === undefined ? triangles.trunk : triangles.limbs.get(key)?.rigid) : triangles;
    return { instanceId: this.#instanceId, ...rigid?.identify(triangle) };
  }

  #readTriangles(): Model | Rigid {
    this.#triangles =
      this.#instanceId === undefined
        ? new Model(this.#object, this.#filter, this.#context.surroundings)
        : new Rigid(partsOfInstance(this.#object as InstancedMesh, this.#instanceId, new Matrix4()));
    return this.#triangles;
  }

  #stretchGiven(given: Shape): Shape {
    const placement = this.#placement;
    if (this.#stretched?.placement === placement) return this.#stretched.shape;
    if (given === this.#context.fitted) this.#unstretch ??= placement.stretch.clone().invert();
    const stretch = this.#unstretch ? placement.stretch.clone().multiply(this.#unstretch) : placement.stretch;
    this.#stretched = { placement, shape: stretchShape(given, stretch) };
    return this.#stretched.shape;
  }
}
