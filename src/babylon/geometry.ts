import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { passes } from "../adapter/passes.js";
import { type InstanceBuffer, type MeshTriangles, mergeRanges, nextVersion } from "../adapter/spatial/mesh-data.js";

const watchers = new WeakMap<Geometry, GeometryWatcher>();

/** Notices edits of a geometry's triangles. Meshes that share a geometry share its watcher. */
export class GeometryWatcher {
  readonly geometry: Geometry;
  #callback: Geometry["onGeometryUpdated"] | undefined;
  #indices: unknown;
  #version = 0;
  #readIn = 0;

  private constructor(geometry: Geometry) {
    this.geometry = geometry;
  }

  static of(geometry: Geometry): GeometryWatcher {
    const watcher = watchers.get(geometry) ?? new GeometryWatcher(geometry);
    watchers.set(geometry, watcher);
    return watcher;
  }

  /** It looks at the geometry only once in a pass. */
  version(): number {
    return passes.isCurrent(this.#readIn) ? this.#version : this.#read();
  }

  #read(): number {
    const { geometry } = this;
    if (!geometry.isReady()) return 0;
    this.#readIn = passes.current;
    if (!this.#callback || geometry.onGeometryUpdated !== this.#callback) this.#listen();
    // `updateIndices` replaces the list, and calls nothing.
    const indices = geometry.getIndices();
    if (indices !== this.#indices) this.#version = nextVersion();
    this.#indices = indices;
    return this.#version;
  }

  /** Babylon.js has one callback for edits and no counter, so this goes in front of any that the game has set. */
  #listen(): void {
    const gamesOwn = this.geometry.onGeometryUpdated;
    this.#callback = (geometry, kind): void => {
      if (kind === undefined || kind === "position") this.#version = nextVersion();
      gamesOwn?.(geometry, kind);
    };
    this.geometry.onGeometryUpdated = this.#callback;
    this.#version = nextVersion();
  }
}

/** `version` is that of the mesh's geometry. */
export function trianglesOf(mesh: AbstractMesh, version: number): MeshTriangles | undefined {
  const isIndexed = mesh.getTotalIndices() > 0;
  const ranges = mergeRanges(
    (mesh.subMeshes ?? []).map(({ indexStart, indexCount, verticesStart, verticesCount }) =>
      isIndexed ? [indexStart, indexStart + indexCount] : [verticesStart, verticesStart + verticesCount],
    ),
  );
  const fillMode = mesh.material?.fillMode ?? Constants.MATERIAL_TriangleFillMode;
  if (fillMode >= Constants.MATERIAL_TriangleStripDrawMode) {
    throw new TypeError(
      `the mesh "${mesh.name}" is drawn as a triangle strip or fan, which cannot be read; ` +
        "pass a shape, or leave it out with the filter option",
    );
  }
  // The modes from this one on draw the index as points or lines.
  if (ranges.length === 0 || fillMode >= Constants.MATERIAL_PointListDrawMode) return undefined;
  const source = (mesh as { sourceMesh?: Mesh }).sourceMesh ?? mesh;
  const isDeformed = source.skeleton || source.morphTargetManager?.numInfluencers;
  return {
    key: isDeformed ? undefined : version,
    vertexCount: mesh.getTotalVertices(),
    ranges,
    read() {
      source.skeleton?.prepare(true);
      const positions = isDeformed ? source.getPositionData(true, true) : mesh.getVerticesData("position");
      return { positions: positions ?? [], indices: (isIndexed && mesh.getIndices()) || undefined };
    },
  };
}

/** A mesh's thin instances, once it has been given a buffer of matrices. */
export function thinInstancesOf(mesh: Mesh): InstanceBuffer | undefined {
  // `thinInstanceGetWorldMatrices` is a copy that goes stale when the game edits its buffer.
  const { matrixData, instancesCount } = mesh._thinInstanceDataStorage;
  if (!matrixData) return undefined;
  return { matrices: matrixData, count: instancesCount, upload: () => mesh.thinInstanceBufferUpdated("matrix") };
}
