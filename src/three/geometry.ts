import type { Mesh, SkinnedMesh } from "three";
import { type BufferAttribute, type BufferGeometry, type InterleavedBufferAttribute, Vector3 } from "three";
import { passes } from "../adapter/passes.js";
import { type MeshTriangles, mergeRanges, nextVersion, type TriangleRange } from "../adapter/spatial/mesh-data.js";

type Attribute = BufferAttribute | InterleavedBufferAttribute;

const watchers = new WeakMap<BufferGeometry, GeometryWatcher>();

/** Notices the edits of a geometry that a renderer would. Meshes that share a geometry share its watcher. */
export class GeometryWatcher {
  readonly geometry: BufferGeometry;
  #positions: Attribute | undefined;
  #index: Attribute | null = null;
  #updates = 0;
  #rangeStart = 0;
  #rangeCount = 0;
  #version = 0;
  #readIn = 0;

  private constructor(geometry: BufferGeometry) {
    this.geometry = geometry;
  }

  static of(geometry: BufferGeometry): GeometryWatcher {
    const watcher = watchers.get(geometry) ?? new GeometryWatcher(geometry);
    watchers.set(geometry, watcher);
    return watcher;
  }

  /** It looks at the geometry only once in a pass. */
  version(): number {
    return passes.isCurrent(this.#readIn) ? this.#version : this.#read();
  }

  #read(): number {
    this.#readIn = passes.current;
    const { attributes, index, drawRange } = this.geometry;
    const { position } = attributes;
    const updates = updatesOf(position) + updatesOf(index);
    const isSameData = position === this.#positions && index === this.#index && updates === this.#updates;
    if (isSameData && drawRange.start === this.#rangeStart && drawRange.count === this.#rangeCount)
      return this.#version;
    this.#positions = position;
    this.#index = index;
    this.#updates = updates;
    this.#rangeStart = drawRange.start;
    this.#rangeCount = drawRange.count;
    this.#version = nextVersion();
    return this.#version;
  }
}

/** What `needsUpdate` counts up. */
function updatesOf(attribute: Attribute | null | undefined): number {
  if (!attribute) return 0;
  return "data" in attribute ? attribute.data.version : attribute.version;
}

export function trianglesOf(mesh: Mesh): MeshTriangles | undefined {
  const { geometry } = mesh;
  const ranges = drawnRangesOf(mesh);
  if (ranges.length === 0) return undefined;
  const vertexCount = geometry.attributes.position.count;
  const isDeformed = "isSkinnedMesh" in mesh || mesh.morphTargetInfluences?.some((weight) => weight !== 0);
  return {
    key: isDeformed ? undefined : GeometryWatcher.of(geometry).version(),
    vertexCount,
    ranges,
    read() {
      if ("isSkinnedMesh" in mesh) updateSkin(mesh as SkinnedMesh);
      const positions = new Float64Array(3 * vertexCount);
      const vertex = new Vector3();
      // This reads interleaved and quantized attributes, and applies skinning and morphs.
      for (let at = 0; at < vertexCount; at++) mesh.getVertexPosition(at, vertex).toArray(positions, 3 * at);
      return { positions, indices: geometry.index?.array };
    },
  };
}

/** A skin is placed by its bones, which need not be its children, and by a bind matrix that only a render updates. */
function updateSkin(mesh: SkinnedMesh): void {
  for (const object of [...mesh.skeleton.bones, mesh]) object.updateWorldMatrix(true, false, true);
  mesh.updateMatrixWorld(true);
}

/** With a list of materials, only the groups that have one are drawn. */
function drawnRangesOf({ geometry, material }: Mesh): TriangleRange[] {
  const { drawRange, attributes, index } = geometry;
  const corners = attributes.position ? (index ?? attributes.position).count : 0;
  const end = Math.min(corners, drawRange.start + drawRange.count);
  const groups = Array.isArray(material)
    ? geometry.groups.filter(({ materialIndex = 0 }) => material[materialIndex])
    : [{ start: 0, count: Infinity }];
  return mergeRanges(
    groups.map(({ start, count }) => [Math.max(start, drawRange.start), Math.min(start + count, end)]),
  );
}
