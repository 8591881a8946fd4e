import type { Shape, Solid } from "../../3d/index.js";
import type { ShapeReader } from "../binding.js";
import type { Options } from "../core.js";
import type { ScenePose } from "../poses.js";
import { noteMatrix } from "./local-transform.js";
import { Matrix3 } from "./matrix3.js";
import type { InstanceBuffer } from "./mesh-data.js";
import type { NodeProxy } from "./node-proxy.js";
import { RigidMesh, submeshesOf, type TriangleSource } from "./rigid-mesh.js";
import { type CheckedShapeOptions, checkShapeOptions, noTrianglesError } from "./shape-options.js";
import { Transform } from "./transform.js";
import { quat, vec } from "./vectors.js";

const NOT_DRAWN = new Transform(Transform.IDENTITY.position, Transform.IDENTITY.rotation, Matrix3.scaling(0, 0, 0));

/** What the instances of one mesh share, which is read once for all of them. */
export class InstancePool<SceneNode extends object> {
  readonly proxy: NodeProxy<SceneNode>;
  readonly options: CheckedShapeOptions<SceneNode>;
  buffer: InstanceBuffer | undefined;
  /** From the mesh's frame to the world's. */
  outer = Transform.IDENTITY;
  isDeactivated = false;
  isInScene = true;
  mesh = new RigidMesh<SceneNode>([]);
  /** The matrices as they were last read. Comparing them in one array is kind to the cache. */
  seen = new Float64Array();
  #trianglesVersion = -1;
  #pass = -1;

  constructor(proxy: NodeProxy<SceneNode>, options: Options) {
    this.proxy = proxy;
    this.options = checkShapeOptions(options);
    this.update();
    if (!this.options.given && !this.mesh.hasTriangles) throw noTrianglesError();
  }

  update(): void {
    const { proxy, options } = this;
    const { pass } = proxy.nodes;
    if (pass !== 0 && pass === this.#pass) return;
    this.#pass = pass;
    this.outer = proxy.world();
    this.isDeactivated = proxy.isDeactivated();
    this.isInScene = proxy.isInScene();
    this.buffer = proxy.instances();
    const length = this.buffer?.matrices.length ?? 0;
    if (length > this.seen.length) this.seen = new Float64Array(length).fill(Number.NaN);
    const version = proxy.trianglesVersion();
    if (options.given || (version === this.#trianglesVersion && !options.isAnimated)) return;
    this.mesh = new RigidMesh(submeshesOf(proxy, Transform.IDENTITY));
    this.#trianglesVersion = version;
  }

  /** Makes the next `update` read the triangles again. */
  invalidate(): void {
    this.#trianglesVersion = this.#pass = -1;
  }
}

/** Reads where one instance is, and its shape. */
export class InstanceShapeReader<SceneNode extends object> implements ShapeReader<Solid> {
  readonly #pool: InstancePool<SceneNode>;
  readonly #id: number;
  #local: Transform | undefined;
  #outer: Transform | undefined;
  #transform = NOT_DRAWN;
  /** The stretch and the triangles at the last `shape`. */
  #shapedStretch: Matrix3 | undefined;
  #shapedMesh: RigidMesh<SceneNode> | undefined;
  #shape: Shape | undefined;

  constructor(pool: InstancePool<SceneNode>, id: number) {
    this.#pool = pool;
    this.#id = id;
  }

  read(): Transform {
    const pool = this.#pool;
    pool.update();
    const { buffer, outer } = pool;
    if (!buffer || this.#id >= buffer.count) return NOT_DRAWN;
    const start = 16 * this.#id;
    if (noteMatrix(buffer.matrices, pool.seen, start) || !this.#local) {
      this.#local = Transform.fromMatrix(pool.seen, start, undefined, this.#local);
    } else if (outer === this.#outer) return this.#transform;
    this.#outer = outer;
    this.#transform = outer.times(this.#local, this.#transform);
    return this.#transform;
  }

  put({ position, rotation }: ScenePose<Solid>): void {
    const { stretch, isCollapsed } = this.read();
    const { buffer, outer } = this.#pool;
    if (isCollapsed || !buffer) return;
    const world = new Transform(vec(position), quat(rotation), stretch);
    const local = outer.inverse().times(world);
    local.toMatrix(buffer.matrices, 16 * this.#id);
    buffer.upload();
  }

  isDeactivated(): boolean {
    this.#pool.update();
    return this.#pool.isDeactivated;
  }

  isInScene(): boolean {
    this.#pool.update();
    return this.#pool.isInScene;
  }

  hasSameShape(): boolean {
    return this.#transform.stretch === this.#shapedStretch && this.#pool.mesh === this.#shapedMesh;
  }

  shape(): Shape | undefined {
    const { options, mesh } = this.#pool;
    if (!this.hasSameShape()) this.#shape = (options.given ?? mesh).shapeAt(this.#transform.stretch);
    this.#shapedStretch = this.#transform.stretch;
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
