import type { Shape, Solid } from "../../3d/index.js";
import type { FastPath, ShapeReader, SteadyBody } from "../binding.js";
import type { ScenePose } from "../poses.js";
import { SpatialFastPath } from "./fast-path.js";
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

  fastPath(steady: SteadyBody<Solid>): FastPath<Solid> {
    return new InstanceFastPath(steady, this.#pool, this.#id, this.#stretch);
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

class InstanceFastPath<SceneNode extends object> extends SpatialFastPath {
  readonly #pool: InstancePool<SceneNode>;
  readonly #id: number;
  readonly #stretch: Matrix3;
  readonly #mesh: RigidMesh<SceneNode>;

  constructor(steady: SteadyBody<Solid>, pool: InstancePool<SceneNode>, id: number, stretch: Matrix3) {
    super(steady);
    this.#pool = pool;
    this.#id = id;
    this.#stretch = stretch;
    this.#mesh = pool.mesh;
  }

  protected read(): Transform | undefined {
    const pool = this.#pool;
    const transform = pool.transformOf(this.#id, this.#stretch);
    const isSameShape = transform.stretch === this.#stretch && pool.mesh === this.#mesh;
    return isSameShape && pool.isInScene && !pool.isDeactivated ? transform : undefined;
  }
}
