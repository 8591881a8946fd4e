import { Matrix4, type Mesh, type Object3D } from "three";
import { isDrawing } from "./drawing.js";
import { describe, isInstanced } from "./objects.js";

/** A run of triangles of one mesh, or of one instance of it, within a body. */
export interface Part {
  readonly mesh: Mesh;
  readonly instanceId: number | undefined;
  /** From the mesh's geometry to the body's frame. */
  readonly matrix: Matrix4;
  readonly firstFace: number;
  readonly faceCount: number;
}

/** What is drawn of a mesh, with every instance. */
export function partsOf(mesh: Mesh, matrix: Matrix4): Part[] {
  if (!isInstanced(mesh)) return partsOfInstance(mesh, undefined, matrix);
  return Array.from({ length: mesh.count }, (_, instanceId) => {
    const own = new Matrix4();
    mesh.getMatrixAt(instanceId, own);
    return partsOfInstance(mesh, instanceId, own.premultiply(matrix));
  }).flat();
}

export function partsOfInstance(mesh: Mesh, instanceId: number | undefined, matrix: Matrix4): Part[] {
  if ("isBatchedMesh" in mesh || "isInstancedBufferGeometry" in mesh.geometry) {
    throw new TypeError(
      `${describe(mesh)} is batched or placed by a shader, so its triangles cannot be read; ` +
        "use an InstancedMesh, pass a shape, or leave it out with the filter option",
    );
  }
  return drawnRunsOf(mesh).flatMap(([from, to]) => {
    const firstFace = Math.ceil(from / 3);
    const faceCount = Math.floor(to / 3) - firstFace;
    return faceCount > 0 ? [{ mesh, instanceId, matrix, firstFace, faceCount }] : [];
  });
}

/** The children that make up an object: not what the adapter has drawn, and of an `LOD` only the finest level. */
export function solidChildrenOf(object: Object3D): Object3D[] {
  const coarseLevels = "levels" in object && Array.isArray(object.levels) ? object.levels.slice(1) : [];
  return object.children.filter((child) => !isDrawing(child) && !coarseLevels.some((level) => level.object === child));
}

/** In corners. With a list of materials, only the groups that have one are drawn. */
function drawnRunsOf({ geometry, material }: Mesh): [from: number, to: number][] {
  const { drawRange, attributes, index } = geometry;
  const end = Math.min(
    attributes.position ? (index ?? attributes.position).count : 0,
    drawRange.start + drawRange.count,
  );
  const groups = Array.isArray(material)
    ? geometry.groups.filter(({ materialIndex = 0 }) => material[materialIndex]).sort((a, b) => a.start - b.start)
    : [{ start: 0, count: Infinity }];
  const runs: [number, number][] = [];
  for (const { start, count } of groups) {
    const [from, to] = [Math.max(start, drawRange.start), Math.min(start + count, end)];
    const last = runs.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else runs.push([from, to]);
  }
  return runs;
}
