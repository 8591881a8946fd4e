import type { Shape, Solid } from "../../3d/index.js";
import { NOTHING } from "../../3d/nothing.js";
import type { GeneratedPartSet, LinkLookup, ShapeReader, ShapeReaderContext, Watch } from "../binding.js";
import type { Options } from "../core.js";
import { NodeWatch } from "../node-watch.js";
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

  constructor(proxy: NodeProxy<SceneNode>, options: Options, { lookup, fitted }: ShapeReaderContext<Solid, SceneNode>) {
    this.#proxy = proxy;
    this.#lookup = lookup;
    this.#options = checkShapeOptions(options, fitted);
    this.#transform = proxy.world();
    if (this.#options.given || this.#readMeshes().hasTriangles || holdsTriangles(proxy, this.#options)) return;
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

  checkHasArt(): void {
    if (!this.#isHolder || this.#meshes?.hasTriangles || this.#meshes?.hasOtherBodies) return;
    throw new RangeError(
      "it holds no triangles, and nothing in it has been given a body; pass a shape for it or its bones",
    );
  }

  watch(hasArt: boolean): Watch<Solid> | undefined {
    if (!hasArt || this.#options.given) return NodeWatch.of(this.#proxy, false);
    const meshes = this.#meshes;
    // Without triangles, whether it has anything to hit depends on other bodies.
    if (!meshes || !(meshes.hasTriangles || this.#isHolder) || this.#options.isAnimated) return undefined;
    return NodeWatch.of(this.#proxy, true, meshes.innerNodes());
  }

  shape(): Shape | undefined {
    const { stretch } = this.#transform;
    const { given, isAnimated } = this.#options;
    if (given) return given.shapeAt(stretch);
    const meshes = this.#meshes ?? this.#readMeshes();
    meshes.update(isAnimated);
    const shape = meshes.fixed.shapeAt(stretch);
    return shape ?? (meshes.hasTriangles || this.#isHolder || meshes.hasOtherBodies ? NOTHING : undefined);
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
    this.#meshes = undefined;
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
}

/** Counts meshes that are switched off for now, or that have bodies of their own. */
function holdsTriangles<SceneNode extends object>(
  proxy: NodeProxy<SceneNode>,
  options: CheckedShapeOptions<SceneNode>,
): boolean {
  const isSolid = proxy.kind === "mesh" && (options.filter?.(proxy.object) ?? true);
  return (
    (isSolid && proxy.triangles() !== undefined) || proxy.children().some((child) => holdsTriangles(child, options))
  );
}

/** True if there is something in the object, such as a bone, that the game may be about to give a shape. */
function canHoldParts<SceneNode extends object>(proxy: NodeProxy<SceneNode>): boolean {
  return proxy.boneAttachments() !== undefined || proxy.children().some(({ kind }) => kind !== "other");
}
