import { Matrix4, type Mesh, type Object3D } from "three";
import { isDrawing } from "./drawing.js";
import { describe, isInstanced, isMesh } from "./objects.js";

/** One mesh, or one instance of it, within a body. */
export interface Part {
  readonly mesh: Mesh;
  readonly instanceId: number | undefined;
  /** From the mesh's geometry to the body's frame. */
  readonly matrix: Matrix4;
  /** The geometry's draw range, in triangles. */
  readonly firstFace: number;
  readonly faceCount: number;
}

export function partOf(mesh: Mesh, instanceId: number | undefined, matrix: Matrix4): Part {
  const { geometry } = mesh;
  if ("isBatchedMesh" in mesh || "isInstancedBufferGeometry" in geometry) {
    throw new TypeError(
      `${describe(mesh)} is batched or placed by a shader, so its triangles cannot be read; ` +
        "use an InstancedMesh, pass a shape, or leave it out with the filter option",
    );
  }
  const { start, count } = geometry.drawRange;
  const corners = geometry.attributes.position ? (geometry.index ?? geometry.attributes.position).count : 0;
  const firstFace = Math.ceil(start / 3);
  const faceCount = Math.max(Math.floor(Math.min(corners, start + count) / 3) - firstFace, 0);
  return { mesh, instanceId, matrix, firstFace, faceCount };
}

/**
 * Every mesh in an object. `toBody` maps the object's frame to the body's. Chaining local matrices, and not undoing
 * world ones, gives copies of a model the very same numbers wherever they stand.
 */
export function partsOf(object: Object3D, toBody: Matrix4, filter: ((mesh: Mesh) => boolean) | undefined): Part[] {
  const own = isMesh(object) && (filter?.(object) ?? true) ? instancesOf(object, toBody) : [];
  const coarseLevels = "levels" in object && Array.isArray(object.levels) ? object.levels.slice(1) : [];
  const children = object.children.filter(
    (child) => !isDrawing(child) && !coarseLevels.some((level) => level.object === child),
  );
  return own.concat(children.flatMap((child) => partsOf(child, toBody.clone().multiply(child.matrix), filter)));
}

function instancesOf(mesh: Mesh, toBody: Matrix4): Part[] {
  if (!isInstanced(mesh)) return [partOf(mesh, undefined, toBody)];
  return Array.from({ length: mesh.count }, (_, instanceId) => {
    const matrix = new Matrix4();
    mesh.getMatrixAt(instanceId, matrix);
    return partOf(mesh, instanceId, matrix.premultiply(toBody));
  });
}
