import type { BaseShape } from "../collision/shape.js";

/** Any object with `x`, `y` and `z`, such as a `Vector3`. Gunnery copies it, and never keeps or changes it. */
export interface Vector {
  /** A turret at angle 0 points this way. */
  x: number;
  /** Up. */
  y: number;
  /** A turret at angle π/2 points against this. */
  z: number;
}

/** A rotation. It need not be of unit length. */
export interface Quaternion {
  /** The axis's x, times the sine of half the angle. */
  x: number;
  /** The axis's y, times the sine of half the angle. */
  y: number;
  /** The axis's z, times the sine of half the angle. */
  z: number;
  /** The cosine of half the angle. */
  w: number;
}

/** What a 3D body looks like to a shell. One shape can be shared by many bodies. */
export interface Shape extends BaseShape<"sphere" | "capsule" | "box" | "mesh" | "pointCloud" | "plane"> {
  /** Always 3. */
  readonly dimensions: 3;
  /** Lines for drawing it, in its own frame: flat xyz numbers, two points a line. */
  wireframe(): Float32Array;
  /** The same shape stretched along its axes. A negative factor mirrors it; a sphere needs all three of one size. */
  scaled(factors: Vector): Shape;
}

/** The types of a 3D world. */
export interface Solid {
  /** `{ x, y, z }`, with y up. */
  readonly vector: Vector;
  /** `{ x, y, z, w }`. */
  readonly rotation: Quaternion;
  /** A 3D shape. */
  readonly shape: Shape;
}
