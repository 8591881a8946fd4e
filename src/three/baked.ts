import { Vector3 } from "three";
import { mesh as meshShape, type Shape } from "../3d/index.js";
import { ShapeCache } from "../adapter/shape-cache.js";
import { MOST_PARTS } from "../input/limits.js";
import { type Attribute, versionOf } from "./edits.js";
import { freshenSkin } from "./objects.js";
import type { Part } from "./parts.js";
import { keyOfMatrix } from "./transform.js";
import type { Struck } from "./types.js";

const shapes = new ShapeCache<Shape>();
const attributeIds = new WeakMap<Attribute, number>();
let nextAttributeId = 0;

/** The triangles of some meshes as one shape, and the way back from a triangle to its mesh. */
export class Baked {
  /** `undefined` if there are none. */
  readonly shape: Shape | undefined;
  /** For each part, how many triangles come before it. */
  readonly #starts: number[] = [];
  readonly #parts: readonly Part[];

  constructor(parts: readonly Part[]) {
    this.#parts = parts.filter((part) => part.faceCount > 0 && part.matrix.getMaxScaleOnAxis() > 0);
    let faceCount = 0;
    for (const part of this.#parts) {
      this.#starts.push(faceCount);
      faceCount += part.faceCount;
    }
    if (faceCount === 0) return;
    const build = (): Shape => bake(this.#parts, faceCount);
    this.shape = this.#parts.some(isDeformed) ? build() : shapes.get(this.#parts.map(keyOf).join(), build);
  }

  identify(triangle: number): Struck {
    const index = this.#starts.findLastIndex((start) => start <= triangle);
    if (index < 0) return {};
    const { mesh, instanceId, firstFace } = this.#parts[index];
    return { mesh, instanceId, faceIndex: firstFace + triangle - this.#starts[index] };
  }
}

/** True if its vertices depend on more than its geometry. */
function isDeformed({ mesh }: Part): boolean {
  return "isSkinnedMesh" in mesh || (mesh.morphTargetInfluences?.some((weight) => weight !== 0) ?? false);
}

function keyOf({ mesh: { geometry }, matrix, firstFace, faceCount }: Part): string {
  const attributes = [geometry.attributes.position, geometry.index].map(keyOfAttribute);
  return `${attributes} ${firstFace}+${faceCount} ${keyOfMatrix(matrix)}`;
}

function keyOfAttribute(attribute: Attribute | null): string {
  if (!attribute) return "none";
  if (!attributeIds.has(attribute)) attributeIds.set(attribute, nextAttributeId++);
  return `${attributeIds.get(attribute)}v${versionOf(attribute)}`;
}

function bake(parts: readonly Part[], faceCount: number): Shape {
  // The engine would refuse it too, but only after the memory had been taken.
  if (faceCount > MOST_PARTS) {
    throw new RangeError(
      `it has ${faceCount} triangles and a shape may have ${MOST_PARTS}; ` +
        "add its parts one by one, use addInstances, or pass a simpler shape",
    );
  }
  const vertexCount = parts.reduce((sum, { mesh }) => sum + mesh.geometry.attributes.position.count, 0);
  const positions = new Float64Array(3 * vertexCount);
  const indices = new Uint32Array(3 * faceCount);
  const vertex = new Vector3();
  let firstVertex = 0;
  let nextIndex = 0;
  for (const part of parts) {
    const { index, attributes } = part.mesh.geometry;
    freshenSkin(part.mesh);
    for (let own = 0; own < attributes.position.count; own++) {
      // This reads interleaved and quantized attributes, and applies skinning and morphs.
      part.mesh.getVertexPosition(own, vertex);
      vertex.applyMatrix4(part.matrix).toArray(positions, 3 * (firstVertex + own));
    }
    for (let corner = 3 * part.firstFace; corner < 3 * (part.firstFace + part.faceCount); corner++) {
      indices[nextIndex++] = firstVertex + (index ? index.getX(corner) : corner);
    }
    firstVertex += attributes.position.count;
  }
  return meshShape(positions, indices);
}
