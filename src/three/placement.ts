import { Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import { isInstanced } from "./objects.js";

/** Relative differences below this come from rounding: instance matrices are single precision. */
const ROUNDING = 1e-6;

const world = new Matrix4();
const instance = new Matrix4();
const basis = new Matrix4();
const xAxis = new Vector3();
const yAxis = new Vector3();
const zAxis = new Vector3();

/**
 * Where an object is in the world, split in two. A body takes the position and the rotation. The stretch (scale,
 * mirroring, shear) is baked into its shape, so that a shell's radius stays in world units.
 */
export class Placement {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  readonly stretch = new Matrix4();

  /** Expects `matrixWorld` to be fresh. */
  read(object: Object3D, instanceId?: number): this {
    world.copy(object.matrixWorld);
    if (instanceId !== undefined && isInstanced(object)) {
      object.getMatrixAt(instanceId, instance);
      world.multiply(instance);
    }
    this.position.setFromMatrixPosition(world);
    // `decompose` is wrong under shear, and moves a mirror to x, which would turn the body. Gram-Schmidt does neither.
    xAxis.setFromMatrixColumn(world, 0).multiplyScalar(Math.sign(object.scale.x));
    yAxis.setFromMatrixColumn(world, 1).multiplyScalar(Math.sign(object.scale.y));
    zAxis.crossVectors(xAxis, yAxis);
    if (zAxis.lengthSq() > 0) {
      yAxis.crossVectors(zAxis.normalize(), xAxis.normalize());
      this.rotation.setFromRotationMatrix(basis.makeBasis(xAxis, yAxis, zAxis));
    }
    this.stretch.multiplyMatrices(
      basis.makeRotationFromQuaternion(this.rotation).transpose(),
      world.setPosition(0, 0, 0),
    );
    return this;
  }

  /** A point of the world in the body's frame. Changes and returns it. */
  toLocal(point: Vector3): Vector3 {
    return point.sub(this.position).applyQuaternion(this.rotation.clone().invert());
  }
}

const LINEAR_ELEMENTS = [0, 1, 2, 4, 5, 6, 8, 9, 10];

export function isSameStretch(first: Matrix4, second: Matrix4): boolean {
  const allowed = ROUNDING * first.getMaxScaleOnAxis();
  return LINEAR_ELEMENTS.every((index) => Math.abs(first.elements[index] - second.elements[index]) <= allowed);
}

/** Text that is the same for matrices that differ only by rounding, but for the rare pair astride a boundary. */
export function keyOfMatrix(matrix: Matrix4): string {
  const grain = 2 ** Math.round(Math.log2(ROUNDING * matrix.getMaxScaleOnAxis()));
  return `${grain}:${matrix.elements.map((element) => Math.round(element / grain))}`;
}
