import type { Shape, Solid } from "../../3d/index.js";
import type { ShapeReader } from "../binding.js";
import type { ScenePose } from "../poses.js";
import type { InstancePool } from "./instance-pool.js";
import { Matrix3 } from "./matrix3.js";
import type { RigidMesh, TriangleSource } from "./rigid-mesh.js";
import { Transform } from "./transform.js";
import { quat, vec } from "./vectors.js";

/** Reads where one instance is, and its shape. */
export class InstanceShapeReader<SceneNode extends object> implements ShapeReader<Solid> {
  readonly #pool: InstancePool<SceneNode>;
  readonly #id: number;
  /** As of the last `read` that found it drawn. */
  #stretch = Matrix3.IDENTITY;
  /** The stretch and the triangles at the last `shape`. */
  #shapedStretch: Matrix3 | undefined;
  #shapedMesh: RigidMesh<SceneNode> | undefined;
  #shape: Shape | undefined;

  constructor(pool: InstancePool<SceneNode>, id: number) {
    this.#pool = pool;
    this.#id = id;
  }

  read(): Transform {
    const transform = this.#pool.transformOf(this.#id, this.#stretch);
    if (!transform.isCollapsed) this.#stretch = transform.stretch;
    return transform;
  }

  put({ position, rotation }: ScenePose<Solid>): void {
    if (!this.read().isCollapsed)
      this.#pool.place(this.#id, new Transform(vec(position), quat(rotation), this.#stretch));
  }

  isDeactivated(): boolean {
    return this.#pool.update().isDeactivated;
  }

  isInScene(): boolean {
    return this.#pool.update().isInScene;
  }

  hasSameShape(): boolean {
    return this.#stretch === this.#shapedStretch && this.#pool.mesh === this.#shapedMesh;
  }

  shape(): Shape | undefined {
    const { options, mesh } = this.#pool;
    if (!this.hasSameShape()) this.#shape = (options.given ?? mesh).shapeAt(this.#stretch);
    this.#shapedStretch = this.#stretch;
    this.#shapedMesh = mesh;
    return this.#shape;
  }

  /** An instance is rigid. */
  updateParts(): void {}

  invalidate(): void {
    this.#pool.invalidate();
  }

  identify(triangle: number): TriangleSource<SceneNode> {
    return { ...this.#pool.mesh.identify(triangle), instanceId: this.#id };
  }
}
