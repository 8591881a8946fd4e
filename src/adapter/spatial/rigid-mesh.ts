import { mesh as meshShape, type Shape } from "../../3d/index.js";
import { MOST_PRIMITIVES } from "../../input/limits.js";
import { Vec } from "../../math/vec.js";
import { ShapeCache } from "../shape-cache.js";
import { Matrix3 } from "./matrix3.js";
import type { MeshTriangles, TriangleRange } from "./mesh-data.js";
import type { NodeProxy } from "./node-proxy.js";
import { resizeShape } from "./scaled-shapes.js";
import { Transform } from "./transform.js";

/** A range of the triangles of one mesh, or of one instance of it, within a body. */
export interface Submesh<SceneNode> extends TriangleRange {
  readonly mesh: SceneNode;
  readonly instanceId: number | undefined;
  readonly triangles: MeshTriangles;
  /** From the mesh's vertices to the body's frame. */
  readonly transform: Transform;
}

/** Which of the game's triangles was hit. */
export interface TriangleSource<SceneNode> {
  mesh?: SceneNode;
  instanceId?: number | undefined;
  faceIndex?: number;
}

const sharedShapes = new ShapeCache<Shape>();

/** One copy of a mesh's triangles, whether or not it has instances. */
export function submeshesOf<SceneNode extends object>(
  node: NodeProxy<SceneNode>,
  transform: Transform,
): Submesh<SceneNode>[] {
  const triangles = node.triangles();
  if (!triangles) return [];
  const { object: mesh } = node;
  return triangles.ranges.map(({ first, count }) => ({
    first,
    count,
    mesh,
    instanceId: undefined,
    triangles,
    transform,
  }));
}

/** All that a mesh draws, with a copy for each instance. */
export function drawnSubmeshesOf<SceneNode extends object>(
  node: NodeProxy<SceneNode>,
  transform: Transform,
): Submesh<SceneNode>[] {
  if (node.drawsForChildren()) return [];
  const submeshes = submeshesOf(node, transform);
  const instances = node.instances();
  if (!instances) return submeshes;
  return Array.from({ length: instances.count }, (_, instanceId) => {
    const own = transform.times(Transform.fromMatrix(instances.matrices, 16 * instanceId));
    return submeshes.map((submesh) => ({ ...submesh, instanceId, transform: own }));
  }).flat();
}

/** Triangles that move as one, as a shape. They are baked at a size of 1, so that every size shares one tree. */
export class RigidMesh<SceneNode> {
  readonly #submeshes: readonly Submesh<SceneNode>[];
  /** For each submesh, how many triangles come before it. */
  readonly #starts: number[] = [];
  readonly #triangleCount: number = 0;
  #baked: { proportions: Matrix3; shape: Shape } | undefined;
  #sized: { stretch: Matrix3; shape: Shape } | undefined;

  constructor(submeshes: readonly Submesh<SceneNode>[]) {
    this.#submeshes = submeshes.filter(({ transform }) => !transform.isCollapsed);
    for (const { count } of this.#submeshes) {
      this.#starts.push(this.#triangleCount);
      this.#triangleCount += count;
    }
  }

  get hasTriangles(): boolean {
    return this.#triangleCount > 0;
  }

  /** `undefined` if it has no triangles. */
  shapeAt(stretch: Matrix3): Shape | undefined {
    if (!this.hasTriangles) return undefined;
    if (this.#sized?.stretch.isNear(stretch)) return this.#sized.shape;
    const unit = stretch.scaled(1 / stretch.size);
    if (!this.#baked?.proportions.isNear(unit)) {
      const proportions = Matrix3.IDENTITY.isNear(unit) ? Matrix3.IDENTITY : unit;
      this.#baked = { proportions, shape: this.#share(proportions) };
    }
    this.#sized = { stretch, shape: resizeShape(this.#baked.shape, stretch.size) };
    return this.#sized.shape;
  }

  identify(triangle: number): TriangleSource<SceneNode> {
    const index = this.#starts.findLastIndex((start) => start <= triangle);
    if (index < 0) return {};
    const { mesh, instanceId, first } = this.#submeshes[index];
    return { mesh, instanceId, faceIndex: first + triangle - this.#starts[index] };
  }

  /** Copies of a model get the same shape. */
  #share(proportions: Matrix3): Shape {
    // The engine would refuse it too, but only after the memory had been taken.
    if (this.#triangleCount > MOST_PRIMITIVES) {
      throw new RangeError(
        `it has ${this.#triangleCount} triangles and a shape may have ${MOST_PRIMITIVES}; ` +
          "add its parts one by one, use addInstances, or pass a simpler shape",
      );
    }
    const bake = (): Shape => this.#bake(proportions);
    if (this.#submeshes.some(({ triangles }) => triangles.key === undefined)) return bake();
    const keys = this.#submeshes.map(
      ({ triangles, first, count, transform }) => `${triangles.key} ${first}+${count} ${keyOf(transform)}`,
    );
    return sharedShapes.get(`${proportions === Matrix3.IDENTITY ? "" : proportions.key()} ${keys}`, bake);
  }

  #bake(proportions: Matrix3): Shape {
    const vertexCount = this.#submeshes.reduce((sum, { triangles }) => sum + triangles.vertexCount, 0);
    const allPositions = new Float64Array(3 * vertexCount);
    const allIndices = new Uint32Array(3 * this.#triangleCount);
    const readings = new Map<MeshTriangles, ReturnType<MeshTriangles["read"]>>();
    const vertex = new Vec();
    let firstVertex = 0;
    let nextIndex = 0;
    for (const { triangles, first, count, transform } of this.#submeshes) {
      const reading = readings.get(triangles) ?? triangles.read();
      readings.set(triangles, reading);
      const { positions, indices } = reading;
      const linear = proportions.times(transform.linear);
      const offset = proportions.apply(transform.position.clone());
      for (let at = 0; at < 3 * triangles.vertexCount; at += 3) {
        vertex.set(positions[at], positions[at + 1], positions[at + 2]);
        linear.apply(vertex).add(offset);
        vertex.write(allPositions, 3 * firstVertex + at);
      }
      for (let corner = 3 * first; corner < 3 * (first + count); corner++) {
        allIndices[nextIndex++] = firstVertex + (indices ? indices[corner] : corner);
      }
      firstVertex += triangles.vertexCount;
    }
    return meshShape(allPositions, allIndices);
  }
}

function keyOf(transform: Transform): string {
  return transform === Transform.IDENTITY ? "" : transform.linear.key(transform.position);
}
