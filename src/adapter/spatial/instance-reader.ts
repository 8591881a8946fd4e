import type { Shape, Solid } from "../../3d/index.js";
import type { ShapeReader, Watch } from "../binding.js";
import { NodeWatch } from "../node-watch.js";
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

  watch(): Watch<Solid> {
    return new InstanceWatch(this.#pool, this.#id, this.#stretch);
  }

  shape(): Shape | undefined {
    const { options, mesh } = this.#pool;
    const isSame = this.#stretch === this.#shapedStretch && mesh === this.#shapedMesh;
    if (!isSame) this.#shape = (options.given ?? mesh).shapeAt(this.#stretch);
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

/** Reading an instance's matrix is about as quick as comparing it with a copy, so this reads it at every step. */
class InstanceWatch<SceneNode extends object> implements Watch<Solid> {
  isIdle = false;
  readonly #pool: InstancePool<SceneNode>;
  readonly #id: number;
  readonly #stretch: Matrix3;
  readonly #mesh: RigidMesh<SceneNode>;
  readonly #container: NodeWatch<Solid>;
  readonly #isDrawn: boolean;
  #holds = true;

  constructor(pool: InstancePool<SceneNode>, id: number, stretch: Matrix3) {
    this.#pool = pool;
    this.#id = id;
    this.#stretch = stretch;
    this.#isDrawn = !pool.transformOf(id, stretch).isCollapsed;
    this.#mesh = pool.mesh;
    this.#container = NodeWatch.ofContainer(pool.proxy);
  }

  holds(): boolean {
    const pool = this.#pool.update();
    this.#holds &&= pool.mesh === this.#mesh && this.#container.holds();
    if (this.#isDrawn) this.isIdle = false;
    else this.#holds &&= pool.transformOf(this.#id, this.#stretch).isCollapsed;
    return this.#holds;
  }

  pose(): Transform | undefined {
    const transform = this.#pool.transformOf(this.#id, this.#stretch);
    return transform.stretch === this.#stretch || !this.#isDrawn ? transform : undefined;
  }

  end(): void {
    this.#holds = false;
  }
}
