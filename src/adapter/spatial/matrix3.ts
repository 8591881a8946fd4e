import type { Quat } from "../../math/quat.js";
import { Vec } from "../../math/vec.js";

/** Relative differences below this come from rounding, because instance matrices are single precision. */
export const MATRIX_ROUNDING = 1e-6;

/** A linear map: a rotation, scale, mirror or shear. It never changes, so equal objects mean equal maps. */
export class Matrix3 {
  static readonly IDENTITY = Matrix3.scaling(1, 1, 1);

  /** Where it takes +x, +y and +z. */
  readonly x: Vec;
  readonly y: Vec;
  readonly z: Vec;
  /** The length of the longest of those three. */
  readonly size: number = 0;
  /** True if it scales the three axes by `size` and does nothing else, except perhaps mirror z. */
  readonly isUniform: boolean;
  /** True if it leaves no area. A mesh that is flattened along one axis alone is still a surface. */
  readonly isCollapsed: boolean;
  #inverse: Matrix3 | undefined;

  constructor(x: Vec, y: Vec, z: Vec) {
    this.x = x;
    this.y = y;
    this.z = z;
    this.size = Math.sqrt(Math.max(x.dot(x), y.dot(y), z.dot(z)));
    const isDiagonal = x.y === 0 && x.z === 0 && y.x === 0 && y.z === 0 && z.x === 0 && z.y === 0;
    this.isUniform = isDiagonal && x.x === y.y && x.x === Math.abs(z.z);
    this.isCollapsed = areParallel(x, y) && areParallel(y, z) && areParallel(z, x);
  }

  static scaling(x: number, y: number, z: number): Matrix3 {
    return new Matrix3(new Vec().set(x, 0, 0), new Vec().set(0, y, 0), new Vec().set(0, 0, z));
  }

  /** Maps a vector in place. */
  apply(vector: Vec): Vec {
    if (this === Matrix3.IDENTITY) return vector;
    const { x, y, z } = this;
    return vector.set(
      x.x * vector.x + y.x * vector.y + z.x * vector.z,
      x.y * vector.x + y.y * vector.y + z.y * vector.z,
      x.z * vector.x + y.z * vector.y + z.z * vector.z,
    );
  }

  /** The map that does `first` and then this. */
  times(first: Matrix3): Matrix3 {
    if (first === Matrix3.IDENTITY) return this;
    return this === Matrix3.IDENTITY ? first : mapColumns(first, (column) => this.apply(column));
  }

  /** The map that does this and then turns. */
  rotated(rotation: Quat): Matrix3 {
    return mapColumns(this, (column) => rotation.rotate(column));
  }

  scaled(factor: number): Matrix3 {
    return mapColumns(this, (column) => column.scale(factor));
  }

  /** All zeros if it has no inverse. */
  inverse(): Matrix3 {
    this.#inverse ??= this === Matrix3.IDENTITY ? this : invert(this);
    return this.#inverse;
  }

  /** True if the two differ only by rounding. */
  isNear(other: Matrix3): boolean {
    return this === other || this.hasColumns(other.x, other.y, other.z);
  }

  /** True if its columns are these, but for rounding. */
  hasColumns(x: Vec, y: Vec, z: Vec): boolean {
    const allowed = MATRIX_ROUNDING * this.size;
    return this.x.distanceTo(x) <= allowed && this.y.distanceTo(y) <= allowed && this.z.distanceTo(z) <= allowed;
  }

  /** Text that is the same for maps and offsets that differ only by rounding, but for a rare pair astride a boundary. */
  key(offset = new Vec()): string {
    const grain = 2 ** Math.round(Math.log2(MATRIX_ROUNDING * this.size));
    const numbers = [this.x, this.y, this.z, offset].flatMap(({ x, y, z }) => [x, y, z]);
    return `${grain}:${numbers.map((value) => Math.round(value / grain))}`;
  }
}

// As a private method, this would make TypeScript 6 emit a class whose `IDENTITY` throws when it is loaded.
function mapColumns({ x, y, z }: Matrix3, change: (column: Vec) => Vec): Matrix3 {
  return new Matrix3(change(x.clone()), change(y.clone()), change(z.clone()));
}

function areParallel(a: Vec, b: Vec): boolean {
  return a.y * b.z === a.z * b.y && a.z * b.x === a.x * b.z && a.x * b.y === a.y * b.x;
}

function invert({ x, y, z }: Matrix3): Matrix3 {
  const [a, b, c] = [y.clone().cross(z), z.clone().cross(x), x.clone().cross(y)];
  const determinant = x.dot(a);
  const factor = determinant === 0 ? 0 : 1 / determinant;
  return new Matrix3(
    new Vec().set(a.x, b.x, c.x).scale(factor),
    new Vec().set(a.y, b.y, c.y).scale(factor),
    new Vec().set(a.z, b.z, c.z).scale(factor),
  );
}
