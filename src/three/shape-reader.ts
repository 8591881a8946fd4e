import { Matrix4, type Mesh, type Object3D } from "three";
import type { Shape, Solid } from "../3d/index.js";
import { NOTHING } from "../3d/nothing.js";
import type { GeneratedPartSet, ShapeReader, ShapeReaderContext } from "../adapter/binding.js";
import type { Options } from "../adapter/core.js";
import { checkOptionalFunction } from "../adapter/errors.js";
import type { ScenePose } from "../adapter/poses.js";
import { checkFlag, refuse } from "../input/checks.js";
import { ObjectAccessor } from "./accessor.js";
import type { InstanceAccessor } from "./instances.js";
import { MeshHierarchy } from "./mesh-hierarchy.js";
import { partsOfInstance } from "./parts.js";
import { SOLID_POSES } from "./poses.js";
import { Rigid } from "./rigid.js";
import { stretchShape } from "./stretch-shape.js";
import type { SolidTransform } from "./transform.js";
import type { Struck } from "./types.js";

/** The shape of an object or of one instance: the one that the game gave, or its triangles. */
export class SolidShapeReader implements ShapeReader<Solid> {
  readonly #scene: Object3D;
  readonly #object: Object3D;
  readonly #instance: InstanceAccessor | undefined;
  readonly #context: ShapeReaderContext<Solid, Object3D>;
  readonly #accessor: ObjectAccessor | InstanceAccessor;
  readonly #given: Shape | undefined;
  readonly #filter: (mesh: Mesh) => boolean;
  readonly #isAnimated: boolean;
  #transform: SolidTransform;
  /** Where it was at the last `shape`. */
  #shapedAt: SolidTransform | undefined;
  /** Undoes the stretch that a bound body's shape already has. */
  #unstretch: Matrix4 | undefined;
  #stretched: { stretch: Matrix4; shape: Shape } | undefined;
  /** An object has a model, and an instance one rigid. */
  #triangles: MeshHierarchy | Rigid | undefined;
  /** The count of edits at which an instance's triangles were read. */
  #edits = 0;

  constructor(
    scene: Object3D,
    object: Object3D,
    options: Options,
    context: ShapeReaderContext<Solid, Object3D>,
    instance?: InstanceAccessor,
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
    this.#accessor = instance ?? new ObjectAccessor(scene, object);
    this.#transform = this.#accessor.read();
    if (!this.#given && !this.#readTriangles().hasTriangles) {
      throw new RangeError("it holds no triangles; add it once its model has loaded, or pass a shape");
    }
  }

  read(): SolidTransform {
    this.#transform = this.#accessor.read();
    return this.#transform;
  }

  put(pose: ScenePose<Solid>): void {
    this.#accessor.put(pose);
  }

  isUnchanged(): boolean {
    if (this.read() !== this.#shapedAt) return false;
    if (this.#given) return true;
    if (this.#isAnimated) return false;
    if (this.#instance) return this.#instance.instances.editCount() === this.#edits;
    const model = this.#triangles;
    return model instanceof MeshHierarchy && model.limbs.size === 0 && !model.update(false);
  }

  shape(): Shape | undefined {
    this.#shapedAt = this.#transform;
    const { stretch } = this.#transform;
    if (this.#given) return this.#stretchGiven(this.#given, stretch);
    const known = this.#triangles;
    const isStale = this.#instance && (this.#isAnimated || this.#instance.instances.editCount() !== this.#edits);
    const triangles = !known || isStale ? this.#readTriangles() : known;
    if (triangles instanceof Rigid) return triangles.shapeAt(stretch);
    triangles.update(this.#isAnimated);
    return triangles.trunk.shapeAt(stretch) ?? (triangles.limbs.size > 0 || triangles.hasParts ? NOTHING : undefined);
  }

  updateParts(generatedParts: GeneratedPartSet<Solid>): void {
    if (!(this.#triangles instanceof MeshHierarchy)) return;
    const { limbs } = this.#triangles;
    for (const key of generatedParts.keys.keys()) if (!limbs.has(key)) generatedParts.drop(key);
    for (const [key, { object, rigid, turret }] of limbs) {
      const transform = new ObjectAccessor(this.#scene, object).read();
      const shape = transform.isCollapsed ? undefined : rigid.shapeAt(transform.stretch);
      const frame = turret ? this.#context.lookup.frameOf(turret) : this.#transform;
      if (shape) generatedParts.put(key, { shape, turret, pose: SOLID_POSES.within(frame, transform) });
      else generatedParts.drop(key);
    }
  }

  invalidate(): void {
    this.#triangles = this.#shapedAt = undefined;
  }

  resync(keys: ReadonlyMap<string, unknown>): void {
    if (this.#triangles instanceof MeshHierarchy) this.#triangles.recall(keys);
  }

  identify(triangle: number, key: string | undefined): Struck {
    const triangles = this.#triangles;
    const rigid =
      triangles instanceof MeshHierarchy
        ? key === undefined
          ? triangles.trunk
          : triangles.limbs.get(key)?.rigid
        : triangles;
    return { instanceId: this.#instance?.id, ...rigid?.identify(triangle) };
  }

  #readTriangles(): MeshHierarchy | Rigid {
    const instance = this.#instance;
    this.#edits = instance?.instances.editCount() ?? 0;
    this.#triangles = instance
      ? new Rigid(partsOfInstance(instance.instances.mesh, instance.id, new Matrix4()))
      : new MeshHierarchy(this.#object, this.#filter, this.#context.lookup);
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
