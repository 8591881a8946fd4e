import type { Vector } from "../../3d/index.js";
import { Quat } from "../../math/quat.js";
import { Vec } from "../../math/vec.js";
import { Matrix3 } from "./matrix3.js";
import { quat, rotationFromAxes, vec } from "./vectors.js";

const NO_MIRROR: Vector = { x: 1, y: 1, z: 1 };

// Scratch space for `decompose`: the columns of the matrix, and the axes of its rotation.
const [xColumn, yColumn, zColumn] = [new Vec(), new Vec(), new Vec()];
const [xAxis, yAxis, zAxis] = [new Vec(), new Vec(), new Vec()];

/**
 * An affine map that stretches, then rotates, then moves. A body takes the position and the rotation. The stretch
 * (scale, mirror and shear) is baked into its shape. A transform never changes, so the same object means no movement.
 *
 * Methods that take `previous` reuse its stretch if only rounding has changed it, so that shapes are not built again.
 */
export class Transform {
  static readonly IDENTITY = new Transform(new Vec(), new Quat(), Matrix3.IDENTITY);

  readonly position: Vec;
  readonly rotation: Quat;
  readonly stretch: Matrix3;

  constructor(position: Vec, rotation: Quat, stretch: Matrix3) {
    this.position = position;
    this.rotation = rotation;
    this.stretch = stretch;
  }

  /**
   * Reads the 4 × 4 matrix at `start`. three.js and Babylon.js both store one axis after another, and then the position.
   * The signs of `scale` say which axes are mirrored, which a matrix cannot show.
   */
  static fromMatrix(numbers: ArrayLike<number>, start: number, scale = NO_MIRROR, previous?: Transform): Transform {
    xColumn.set(numbers[start], numbers[start + 1], numbers[start + 2]);
    yColumn.set(numbers[start + 4], numbers[start + 5], numbers[start + 6]);
    zColumn.set(numbers[start + 8], numbers[start + 9], numbers[start + 10]);
    return decompose(new Vec().set(numbers[start + 12], numbers[start + 13], numbers[start + 14]), scale, previous);
  }

  static fromLinear(position: Vec, linear: Matrix3, scale = NO_MIRROR, previous?: Transform): Transform {
    xColumn.copy(linear.x);
    yColumn.copy(linear.y);
    zColumn.copy(linear.z);
    return decompose(position, scale, previous);
  }

  /** True if it is scaled to nothing, which is how games hide an instance and where many tweens start. */
  get isCollapsed(): boolean {
    return this.stretch.isCollapsed;
  }

  /** The stretch and the rotation together. */
  get linear(): Matrix3 {
    const { x, y, z } = this.rotation;
    return x === 0 && y === 0 && z === 0 ? this.stretch : this.stretch.rotated(this.rotation);
  }

  /** The diagonal of the stretch, which is all of it unless there is shear. */
  get scale(): Vec {
    const { x, y, z } = this.stretch;
    return new Vec().set(x.x, y.y, z.z);
  }

  stretched(point: Vector): Vec {
    return this.stretch.apply(vec(point));
  }

  unstretched(point: Vector): Vec {
    return this.stretch.inverse().apply(vec(point));
  }

  transformPoint(point: Vector): Vec {
    return this.transformVector(point).add(this.position);
  }

  transformVector(vector: Vector): Vec {
    return this.rotation.rotate(this.stretched(vector));
  }

  /** Zero if the transform has no inverse. */
  inverseTransformVector(vector: Vector): Vec {
    const turned = this.rotation.unrotate(vec(vector));
    const { isUniform, size, z } = this.stretch;
    if (!isUniform || size === 0) return this.stretch.inverse().apply(turned);
    return turned.set(turned.x / size, turned.y / size, turned.z / z.z);
  }

  inverse(): Transform {
    return Transform.fromLinear(this.inverseTransformVector(this.position).negate(), this.linear.inverse());
  }

  /** The transform that does `child` and then this. */
  times(child: Transform, previous?: Transform): Transform {
    if (this === Transform.IDENTITY) return child;
    if (!this.stretch.isUniform) {
      const linear = this.stretch.times(child.linear).rotated(this.rotation);
      return Transform.fromLinear(this.transformPoint(child.position), linear, child.scale, previous);
    }
    const position = vec(child.position);
    const rotation = quat(child.rotation);
    this.carry(position, rotation);
    const stretch = this.stretch.times(child.stretch);
    return new Transform(position, rotation, previous?.stretch.isNear(stretch) ? previous.stretch : stretch);
  }

  /** Takes a child's pose from this frame to the one outside it, in place. The stretch must be uniform. */
  carry(position: Vec, rotation: Quat): void {
    this.rotation.rotate(this.stretch.apply(position)).add(this.position);
    // A uniform scale can be done before the child's rotation instead of after it. So can a mirror in z, if that
    // rotation is mirrored too. Babylon.js puts such a mirror above every glTF model.
    if (this.stretch.z.z < 0) rotation.set(-rotation.x, -rotation.y, rotation.z, rotation.w);
    rotation.compose(rotation, this.rotation);
  }

  /** Writes it as `fromMatrix` reads it. */
  toMatrix(numbers: { [index: number]: number }, start: number): void {
    const { linear, position } = this;
    for (const [column, { x, y, z }] of [linear.x, linear.y, linear.z, position].entries()) {
      const at = start + 4 * column;
      [numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]] = [x, y, z, column === 3 ? 1 : 0];
    }
  }
}

/**
 * Splits the scratch columns into a rotation and a stretch by Gram-Schmidt. The engines' own `decompose` is wrong under
 * shear, and moves a mirror to another axis, which would turn the body.
 */
function decompose(position: Vec, scale: Vector, previous: Transform | undefined): Transform {
  xAxis.copy(xColumn);
  yAxis.copy(yColumn);
  if (scale.x < 0) xAxis.negate();
  if (scale.y < 0) yAxis.negate();
  if (xAxis.isZero()) xAxis.copy(yAxis).cross(zColumn);
  else if (yAxis.isZero()) yAxis.copy(zColumn).cross(xAxis);
  if (zAxis.copy(xAxis).cross(yAxis).isZero()) {
    return new Transform(position, previous?.rotation ?? new Quat(), Matrix3.scaling(0, 0, 0));
  }
  yAxis.copy(zAxis.normalize()).cross(xAxis.normalize());
  xColumn.set(xAxis.dot(xColumn), 0, 0);
  yColumn.set(xAxis.dot(yColumn), yAxis.dot(yColumn), 0);
  zColumn.set(xAxis.dot(zColumn), yAxis.dot(zColumn), zAxis.dot(zColumn));
  const stretch = previous?.stretch.hasColumns(xColumn, yColumn, zColumn) ? previous.stretch : stretchOfColumns();
  return new Transform(position, rotationFromAxes(xAxis, yAxis, zAxis), stretch);
}

/** A stretch that is uniform but for rounding is made exactly so, which keeps its children on the quick path. */
function stretchOfColumns(): Matrix3 {
  if (Matrix3.IDENTITY.hasColumns(xColumn, yColumn, zColumn)) return Matrix3.IDENTITY;
  const size = xColumn.x;
  const uniform = Matrix3.scaling(size, size, Math.sign(zColumn.z) * size);
  const isUniform = uniform.hasColumns(xColumn, yColumn, zColumn);
  return isUniform ? uniform : new Matrix3(xColumn.clone(), yColumn.clone(), zColumn.clone());
}
