import type { Vec } from "./vec.js";

/** A unit quaternion. 2D worlds turn about z. */
export class Quat {
  x = 0;
  y = 0;
  z = 0;
  w = 1;

  set(x: number, y: number, z: number, w: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = w;
    return this;
  }

  copy(other: Quat): this {
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
    this.w = other.w;
    return this;
  }

  /** Becomes the shortest turn that takes one unit vector to another. Half a turn is about `axis`. */
  between(from: Vec, to: Vec, axis: Vec): this {
    const x = from.y * to.z - from.z * to.y;
    const y = from.z * to.x - from.x * to.z;
    const z = from.x * to.y - from.y * to.x;
    const w = 1 + from.dot(to);
    const length = Math.sqrt(x * x + y * y + z * z + w * w);
    return length < 1e-9
      ? this.set(axis.x, axis.y, axis.z, 0)
      : this.set(x / length, y / length, z / length, w / length);
  }

  read(numbers: Float64Array, at: number): void {
    this.x = numbers[at];
    this.y = numbers[at + 1];
    this.z = numbers[at + 2];
    this.w = numbers[at + 3];
  }

  write(numbers: Float64Array, at: number): void {
    numbers[at] = this.x;
    numbers[at + 1] = this.y;
    numbers[at + 2] = this.z;
    numbers[at + 3] = this.w;
  }

  invert(): this {
    this.x = -this.x;
    this.y = -this.y;
    this.z = -this.z;
    return this;
  }

  /** Becomes the rotation `first` followed by `second`. Either may be this one. */
  compose(first: Quat, second: Quat): this {
    const { x: ax, y: ay, z: az, w: aw } = second;
    const { x: bx, y: by, z: bz, w: bw } = first;
    this.x = aw * bx + ax * bw + (ay * bz - az * by);
    this.y = aw * by + ay * bw + (az * bx - ax * bz);
    this.z = aw * bz + az * bw + (ax * by - ay * bx);
    this.w = aw * bw - ax * bx - ay * by - az * bz;
    return this;
  }

  rotate(vector: Vec): Vec {
    return turn(this, vector, 1);
  }

  unrotate(vector: Vec): Vec {
    return turn(this, vector, -1);
  }
}

/** v + w·t + u × t, where t = 2·u × v. The opposite w gives the opposite rotation. */
function turn(rotation: Quat, vector: Vec, sense: 1 | -1): Vec {
  const { x, y, z } = rotation;
  const w = rotation.w * sense;
  const tx = 2 * (y * vector.z - z * vector.y);
  const ty = 2 * (z * vector.x - x * vector.z);
  const tz = 2 * (x * vector.y - y * vector.x);
  vector.x += w * tx + (y * tz - z * ty);
  vector.y += w * ty + (z * tx - x * tz);
  vector.z += w * tz + (x * ty - y * tx);
  return vector;
}
