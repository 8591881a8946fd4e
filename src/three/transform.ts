import { Matrix4, Quaternion, Vector3 } from "three";
import type { Solid, Vector } from "../3d/index.js";
import type { NodeTransform } from "../adapter/binding.js";

/** Relative differences below this come from rounding: instance matrices are single precision. */
const ROUNDING = 1e-6;

const basis = new Matrix4();
const rest = new Matrix4();
const xAxis = new Vector3();
const yAxis = new Vector3();
const zAxis = new Vector3();

/** Splits a matrix into a pose and the stretch that is left: scale, mirroring and shear. */
export class SolidTransform implements NodeTransform<Solid> {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  readonly stretch: Matrix4;
  /** What is flat along one axis alone is still a surface. */
  readonly isCollapsed: boolean;

  /** `scale` is the object's own, whose signs say which axes are mirrored. It keeps the stretch of `before` if it can. */
  constructor(matrix: Matrix4, scale: Vector, before?: SolidTransform) {
    this.position.setFromMatrixPosition(matrix);
    xAxis.setFromMatrixColumn(matrix, 0).multiplyScalar(Math.sign(scale.x));
    yAxis.setFromMatrixColumn(matrix, 1).multiplyScalar(Math.sign(scale.y));
    zAxis.setFromMatrixColumn(matrix, 2);
    if (xAxis.lengthSq() === 0) xAxis.crossVectors(yAxis, zAxis);
    else if (yAxis.lengthSq() === 0) yAxis.crossVectors(zAxis, xAxis);
    // `decompose` is wrong under shear, and moves a mirror to x, which would turn the body. Gram-Schmidt does neither.
    this.isCollapsed = zAxis.crossVectors(xAxis, yAxis).lengthSq() === 0;
    if (!this.isCollapsed) {
      yAxis.crossVectors(zAxis.normalize(), xAxis.normalize());
      this.rotation.setFromRotationMatrix(basis.makeBasis(xAxis, yAxis, zAxis));
    }
    basis.makeRotationFromQuaternion(this.rotation).transpose();
    rest.multiplyMatrices(basis, matrix).setPosition(0, 0, 0);
    this.stretch = before && isSameStretch(rest, before.stretch) ? before.stretch : rest.clone();
  }

  stretched(point: Vector): Vector3 {
    return new Vector3().copy(point).applyMatrix4(this.stretch);
  }

  unstretched(point: Vector): Vector3 {
    return new Vector3().copy(point).applyMatrix4(basis.copy(this.stretch).invert());
  }
}

/** Those before the position. */
const LINEAR_ELEMENTS = 11;

export function isSameStretch(first: Matrix4, second: Matrix4): boolean {
  const allowed = ROUNDING * first.getMaxScaleOnAxis();
  const [a, b] = [first.elements, second.elements];
  for (let index = 0; index < LINEAR_ELEMENTS; index++) if (!(Math.abs(a[index] - b[index]) <= allowed)) return false;
  return true;
}

/** Text that is the same for matrices that differ only by rounding, but for the rare pair astride a boundary. */
export function keyOfMatrix(matrix: Matrix4): string {
  const grain = 2 ** Math.round(Math.log2(ROUNDING * matrix.getMaxScaleOnAxis()));
  return `${grain}:${matrix.elements.map((element) => Math.round(element / grain))}`;
}
