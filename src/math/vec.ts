/** The engine's vector. 2D worlds keep z at 0. Methods change it in place. */
export class Vec {
  x = 0;
  y = 0;
  z = 0;

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  copy(other: Vec): this {
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
    return this;
  }

  read(numbers: Float64Array, at: number): this {
    this.x = numbers[at];
    this.y = numbers[at + 1];
    this.z = numbers[at + 2];
    return this;
  }

  write(numbers: Float64Array, at: number): void {
    numbers[at] = this.x;
    numbers[at + 1] = this.y;
    numbers[at + 2] = this.z;
  }

  add(other: Vec): this {
    this.x += other.x;
    this.y += other.y;
    this.z += other.z;
    return this;
  }

  subtract(other: Vec): this {
    this.x -= other.x;
    this.y -= other.y;
    this.z -= other.z;
    return this;
  }

  addScaled(other: Vec, factor: number): this {
    this.x += other.x * factor;
    this.y += other.y * factor;
    this.z += other.z * factor;
    return this;
  }

  scale(factor: number): this {
    this.x *= factor;
    this.y *= factor;
    this.z *= factor;
    return this;
  }

  cross(other: Vec): this {
    const { x, y, z } = this;
    this.x = y * other.z - z * other.y;
    this.y = z * other.x - x * other.z;
    this.z = x * other.y - y * other.x;
    return this;
  }

  /** Scales it to length 1. A zero vector becomes +x. */
  normalize(): this {
    const { x, y, z } = this;
    const length = Math.sqrt(x * x + y * y + z * z);
    this.x = length > 0 ? x / length : 1;
    this.y = length > 0 ? y / length : 0;
    this.z = length > 0 ? z / length : 0;
    return this;
  }

  negate(): this {
    this.x = 0 - this.x;
    this.y = 0 - this.y;
    this.z = 0 - this.z;
    return this;
  }

  dot(other: Vec): number {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  length(): number {
    return Math.sqrt(this.dot(this));
  }

  distanceTo(other: Vec): number {
    const x = this.x - other.x;
    const y = this.y - other.y;
    const z = this.z - other.z;
    return Math.sqrt(x * x + y * y + z * z);
  }

  /** The largest size of any coordinate. */
  largest(): number {
    return Math.max(Math.abs(this.x), Math.abs(this.y), Math.abs(this.z));
  }

  /** Takes away the part of it that lies along a unit vector. */
  flatten(unit: Vec): this {
    return this.addScaled(unit, -this.dot(unit));
  }

  equals(other: Vec): boolean {
    return this.x === other.x && this.y === other.y && this.z === other.z;
  }

  isZero(): boolean {
    return this.x === 0 && this.y === 0 && this.z === 0;
  }

  clone(): Vec {
    return new Vec().copy(this);
  }
}

export const ZERO = /* @__PURE__ */ new Vec();
export const X_AXIS = /* @__PURE__ */ new Vec().set(1, 0, 0);
export const Y_AXIS = /* @__PURE__ */ new Vec().set(0, 1, 0);

/** More than single precision rounds by, as a share. */
export const SINGLE_ROUNDING = 2e-7;
