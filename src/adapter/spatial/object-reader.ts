import type { Shape, Solid } from "../../3d/index.js";
import { NOTHING } from "../../3d/nothing.js";
import type { GeneratedPartSet, LinkLookup, ShapeReader, ShapeReaderContext } from "../binding.js";
import type { Options } from "../core.js";
import type { ScenePose } from "../poses.js";
import { MeshHierarchy } from "./mesh-hierarchy.js";
import type { NodeProxy } from "./node-proxy.js";
import { SOLID_POSES } from "./poses.js";
import type { TriangleSource } from "./rigid-mesh.js";
import { type CheckedShapeOptions, checkShapeOptions, noTrianglesError } from "./shape-options.js";
import type { Transform } from "./transform.js";

/** Reads the shape of an object: the one that the game gave, or the triangles of its meshes. */
export class ObjectShapeReader<SceneNode extends object> implements ShapeReader<Solid> {
  readonly #proxy: NodeProxy<SceneNode>;
  readonly #lookup: LinkLookup<Solid, SceneNode>;
  readonly #options: CheckedShapeOptions<SceneNode>;
  /** True for an object such as a skeleton, which had no triangles and was added to hold parts. */
  readonly #isHolder: boolean = false;
  #meshes: MeshHierarchy<SceneNode> | undefined;
  #transform: Transform;
  /** The object's transform and the revision of its meshes at the last `shape`. */
  #shapedAt: Transform | undefined;
  #shapedRevision = 0;

  constructor(proxy: NodeProxy<SceneNode>, options: Options, { lookup, fitted }: ShapeReaderContext<Solid, SceneNode>) {
    this.#proxy = proxy;
    this.#lookup = lookup;
    this.#options = checkShapeOptions(options, fitted);
    this.#transform = proxy.world();
    if (this.#options.given || this.#readMeshes().hasTriangles) return;
    if (!canHoldParts(proxy)) throw noTrianglesError();
    this.#isHolder = true;
  }

  read(): Transform {
    this.#transform = this.#proxy.world();
    return this.#transform;
  }

  put(pose: ScenePose<Solid>): void {
    this.#proxy.put(pose);
  }

  isUnchanged(): boolean {
    return this.read() === this.#shapedAt && !this.#meshes?.movingParts.size && this.hasSameShape();
  }

  hasSameShape(): boolean {
    if (this.#transform.stretch !== this.#shapedAt?.stretch) return false;
    if (this.#options.given) return true;
    const meshes = this.#meshes;
    if (!meshes?.hasTriangles || this.#options.isAnimated) return false;
    meshes.update(false);
    return meshes.revision === this.#shapedRevision;
  }

  shape(): Shape | undefined {
    const { stretch } = this.#transform;
    const { given, isAnimated } = this.#options;
    this.#shapedAt = this.#transform;
    if (given) return given.shapeAt(stretch);
    const meshes = this.#meshes ?? this.#readMeshes();
    meshes.update(isAnimated);
    this.#shapedRevision = meshes.revision;
    return meshes.fixed.shapeAt(stretch) ?? (meshes.hasTriangles || this.#holdsParts() ? NOTHING : undefined);
  }

  updateParts(parts: GeneratedPartSet<Solid>): void {
    if (!this.#meshes) return;
    const { movingParts } = this.#meshes;
    for (const key of parts.keys.keys()) if (!movingParts.has(key)) parts.drop(key);
    for (const [key, { proxy, mesh, turret }] of movingParts) {
      const transform = proxy.world();
      const shape = transform.isCollapsed ? undefined : mesh.shapeAt(transform.stretch);
      const frame = turret ? this.#lookup.frameOf(turret) : this.#transform;
      if (shape) parts.put(key, { shape, turret, pose: SOLID_POSES.within(frame, transform) });
      else parts.drop(key);
    }
  }

  invalidate(): void {
    this.#meshes = this.#shapedAt = undefined;
  }

  resync(keys: ReadonlyMap<string, unknown>): void {
    this.#meshes?.markMoved(keys);
  }

  identify(triangle: number, key: string | undefined): TriangleSource<SceneNode> {
    const mesh = key === undefined ? this.#meshes?.fixed : this.#meshes?.movingParts.get(key)?.mesh;
    return mesh?.identify(triangle) ?? {};
  }

  #readMeshes(): MeshHierarchy<SceneNode> {
    this.#meshes = new MeshHierarchy(this.#proxy, this.#options.filter, this.#lookup);
    return this.#meshes;
  }

  #holdsParts(): boolean {
    const hasBody = (proxy: NodeProxy<SceneNode>): boolean =>
      this.#lookup.bodyOf(proxy.object) !== undefined || proxy.children().some(hasBody);
    return this.#isHolder || this.#proxy.children().some(hasBody);
  }
}

/** True if there is something in the object, such as a bone, that the game may be about to give a shape. */
function canHoldParts<SceneNode extends object>(proxy: NodeProxy<SceneNode>): boolean {
  return proxy.hasSkeleton() || proxy.children().some(({ kind }) => kind !== "other");
}
