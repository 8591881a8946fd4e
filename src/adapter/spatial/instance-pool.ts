import { Quat } from "../../math/quat.js";
import { Vec } from "../../math/vec.js";
import type { Options } from "../core.js";
import { passes } from "../passes.js";
import { MATRIX_ROUNDING, Matrix3 } from "./matrix3.js";
import type { InstanceBuffer } from "./mesh-data.js";
import type { NodeProxy } from "./node-proxy.js";
import { RigidMesh, submeshesOf } from "./rigid-mesh.js";
import { type CheckedShapeOptions, checkShapeOptions, noTrianglesError } from "./shape-options.js";
import { Transform } from "./transform.js";
import { rotationFromAxes } from "./vectors.js";

/** A transform that is overwritten for each instance in turn. */
type Scratch = { -readonly [Key in keyof Transform]: Transform[Key] };

const NOT_DRAWN = new Transform(new Vec(), new Quat(), Matrix3.scaling(0, 0, 0));

/** How far the axes of a rotation may be from unit length and right angles, when they come from single precision. */
const AXES_ROUNDING = 4 * MATRIX_ROUNDING;

const [xAxis, yAxis, zAxis] = [new Vec(), new Vec(), new Vec()];

/** What the instances of one mesh share, which is read once for all of them. */
export class InstancePool<SceneNode extends object> {
  readonly options: CheckedShapeOptions<SceneNode>;
  mesh = new RigidMesh<SceneNode>([]);
  readonly proxy: NodeProxy<SceneNode>;
  #buffer: InstanceBuffer | undefined;
  /** From the mesh's frame to the world's, and the part of that which is not a move. */
  #outer = Transform.IDENTITY;
  #outerLinear = Matrix3.IDENTITY;
  readonly #scratch: Scratch = new Transform(new Vec(), new Quat(), Matrix3.IDENTITY);
  #trianglesVersion = -1;
  #readIn = 0;

  constructor(proxy: NodeProxy<SceneNode>, options: Options) {
    this.proxy = proxy;
    this.options = checkShapeOptions(options);
    this.update();
    if (!this.options.given && !this.mesh.hasTriangles) throw noTrianglesError();
  }

  update(): this {
    if (!passes.isCurrent(this.#readIn)) this.#read();
    this.#readIn = passes.current;
    return this;
  }

  /** Makes the next `update` read the triangles again. */
  invalidate(): void {
    this.#trianglesVersion = -1;
    this.#readIn = 0;
  }

  /** Where an instance is in the world. The result is overwritten by the next call. `stretch` is the one that it last had. */
  transformOf(id: number, stretch: Matrix3): Transform {
    const buffer = this.update().#buffer;
    if (!buffer || id >= buffer.count) return NOT_DRAWN;
    const { matrices } = buffer;
    if (this.#readRigid(matrices, 16 * id, stretch)) return this.#scratch as Transform;
    // Pools hide an instance by scaling it to 0, and may hold thousands of those.
    if (xAxis.isZero() && yAxis.isZero() && !stretch.inverse().isCollapsed) return NOT_DRAWN;
    const transform = this.#outer.times(Transform.fromMatrix(matrices, 16 * id));
    if (transform.isCollapsed) return NOT_DRAWN;
    const kept = stretch.isNear(transform.stretch) ? stretch : transform.stretch;
    // The two ways differ by rounding, and the next step would take that for a move.
    const isRigid = this.#readRigid(matrices, 16 * id, kept);
    return isRigid ? (this.#scratch as Transform) : new Transform(transform.position, transform.rotation, kept);
  }

  /** Gives an instance a transform in the world. */
  place(id: number, transform: Transform): void {
    if (!this.#buffer) return;
    const local = this.#outer.inverse().times(transform);
    local.toMatrix(this.#buffer.matrices, 16 * id);
    this.#buffer.upload();
  }

  #read(): void {
    const proxy = this.proxy;
    const outer = proxy.world();
    if (outer !== this.#outer) this.#outerLinear = outer.linear;
    this.#outer = outer;
    this.#buffer = proxy.instances();
    const version = proxy.trianglesVersion();
    if (this.options.given || (version === this.#trianglesVersion && !this.options.isAnimated)) return;
    this.mesh = new RigidMesh(submeshesOf(proxy, Transform.IDENTITY));
    this.#trianglesVersion = version;
  }

  /**
   * The quick way, for an instance that has only moved and turned: undoing its stretch then leaves a pure rotation.
   * Returns false if it does not.
   */
  #readRigid(matrices: ArrayLike<number>, at: number, stretch: Matrix3): boolean {
    const outer = this.#outerLinear;
    const undo = stretch.inverse();
    outer.apply(applyMatrix(matrices, at, undo.x, xAxis));
    outer.apply(applyMatrix(matrices, at, undo.y, yAxis));
    outer.apply(applyMatrix(matrices, at, undo.z, zAxis));
    if (!isRotation(xAxis, yAxis, zAxis)) return false;
    const scratch = this.#scratch;
    const { position } = scratch;
    position.x = matrices[at + 12];
    position.y = matrices[at + 13];
    position.z = matrices[at + 14];
    outer.apply(position).add(this.#outer.position);
    rotationFromAxes(xAxis, yAxis, zAxis, scratch.rotation);
    scratch.stretch = stretch;
    return true;
  }
}

/** Turns and stretches a vector by the matrix at `at`. */
function applyMatrix(matrices: ArrayLike<number>, at: number, { x, y, z }: Vec, out: Vec): Vec {
  out.x = matrices[at] * x + matrices[at + 4] * y + matrices[at + 8] * z;
  out.y = matrices[at + 1] * x + matrices[at + 5] * y + matrices[at + 9] * z;
  out.z = matrices[at + 2] * x + matrices[at + 6] * y + matrices[at + 10] * z;
  return out;
}

/** True if x and y are unit vectors at right angles, and z is their cross product. */
function isRotation(x: Vec, y: Vec, z: Vec): boolean {
  const error = Math.max(
    Math.abs(x.x * x.x + x.y * x.y + x.z * x.z - 1),
    Math.abs(y.x * y.x + y.y * y.y + y.z * y.z - 1),
    Math.abs(x.x * y.x + x.y * y.y + x.z * y.z),
    Math.abs(x.y * y.z - x.z * y.y - z.x),
    Math.abs(x.z * y.x - x.x * y.z - z.y),
    Math.abs(x.x * y.y - x.y * y.x - z.z),
  );
  return error < AXES_ROUNDING;
}
