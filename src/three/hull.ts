import { Matrix4, type Mesh, type Object3D } from "three";
import type { Shape, Solid } from "../3d/index.js";
import { NOTHING } from "../3d/nothing.js";
import type { Options } from "../adapter/core.js";
import type { Hull, HullContext, PieceSet } from "../adapter/face.js";
import { checkOptionalFunction } from "../adapter/refusals.js";
import type { Pose } from "../adapter/space.js";
import { checkFlag, refuse } from "../input/checks.js";
import { SolidAnchor } from "./anchor.js";
import type { InstanceAnchor } from "./instances.js";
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
  readonly #instance: InstanceAnchor | undefined;
  readonly #context: HullContext<Solid, Object3D>;
  readonly #anchor: SolidAnchor | InstanceAnchor;
  readonly #given: Shape | undefined;
  readonly #filter: (mesh: Mesh) => boolean;
  readonly #isAnimated: boolean;
  #placement: SolidPlacement;
  /** Where it was at the last `shape`. */
  #shapedAt: SolidPlacement | undefined;
  /** Undoes the stretch that a bound body's shape already has. */
  #unstretch: Matrix4 | undefined;
  #stretched: { stretch: Matrix4; shape: Shape } | undefined;
  /** An object has a model, and an instance one rigid. */
  #triangles: Model | Rigid | undefined;
  /** The count of edits at which an instance's triangles were read. */
  #edits = 0;

  constructor(
    scene: Object3D,
    object: Object3D,
    options: Options,
    context: HullContext<Solid, Object3D>,
    instance?: InstanceAnchor,
  ) {
    const { shape = context.fitted, filter, animated = false } = options;
    if (shape !== undefined && typeof Object(shape).scaled !== "function") {
      refuse("shape", "a shape from gunnery/3d", shape, TypeError);
    }
    checkOptionalFunction("filter", filter);
    this.#scene = scene;
    this.#object = object;
    this.#instance = instance;
    this.#context = context;
    this.#given = shape as Shape | undefined;
    this.#filter = (filter as ((mesh: Mesh) => boolean) | undefined) ?? ((): boolean => true);
    this.#isAnimated = checkFlag("animated", animated);
    this.#anchor = instance ?? new SolidAnchor(scene, object);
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

  isAsBefore(): boolean {
    if (this.read() !== this.#shapedAt) return false;
    if (this.#given) return true;
    if (this.#isAnimated) return false;
    if (this.#instance) return this.#instance.instances.editCount() === this.#edits;
    const model = this.#triangles;
    return model instanceof Model && model.limbs.size === 0 && !model.update(false);
  }

  shape(): Shape | undefined {
    this.#shapedAt = this.#placement;
    const { stretch } = this.#placement;
    if (this.#given) return this.#stretchGiven(this.#given, stretch);
    const known = this.#triangles;
    const isStale = this.#instance && (this.#isAnimated || this.#instance.instances.editCount() !== this.#edits);
    const triangles = !known || isStale ? this.#readTriangles() : known;
    if (triangles instanceof Rigid) return triangles.shapeAt(stretch);
    triangles.update(this.#isAnimated);
    return triangles.trunk.shapeAt(stretch) ?? (triangles.limbs.size > 0 || triangles.hasParts ? NOTHING : undefined);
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
    this.#triangles = this.#shapedAt = undefined;
  }

  resync(keys: ReadonlyMap<string, unknown>): void {
    if (this.#triangles instanceof Model) this.#triangles.recall(keys);
  }

  identify(triangle: number, key: string | undefined): Struck {
    const triangles = this.#triangles;
    const rigid =
      triangles instanceof Model ? (key === undefined ? triangles.trunk : triangles.limbs.get(key)?.rigid) : triangles;
    return { instanceId: this.#instance?.id, ...rigid?.identify(triangle) };
  }

  #readTriangles(): Model | Rigid {
    const instance = this.#instance;
    this.#edits = instance?.instances.editCount() ?? 0;
    this.#triangles = instance
      ? new Rigid(partsOfInstance(instance.instances.mesh, instance.id, new Matrix4()))
      : new Model(this.#object, this.#filter, this.#context.surroundings);
    return this.#triangles;
  }

  #stretchGiven(given: Shape, stretch: Matrix4): Shape {
    if (this.#stretched?.stretch === stretch) return this.#stretched.shape;
    if (given === this.#context.fitted) this.#unstretch ??= stretch.clone().invert();
    const applied = this.#unstretch ? stretch.clone().multiply(this.#unstretch) : stretch;
    this.#stretched = { stretch, shape: stretchShape(given, applied) };
    return this.#stretched.shape;
  }
}
