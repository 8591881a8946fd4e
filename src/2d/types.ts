import type { BaseShape } from "../collision/shape.js";

/** Any object with `x` and `y`, such as a sprite. Gunnery copies it, and never keeps or changes it. */
export interface Vector {
  /** Angle 0 points this way. */
  x: number;
  /** Angles grow toward this. */
  y: number;
}

/** What a 2D body looks like to a shell. One shape can be shared by many bodies. */
export interface Shape
  extends BaseShape<"circle" | "capsule" | "box" | "polygon" | "polyline" | "pointCloud" | "tiles"> {
  /** Always 2. */
  readonly dimensions: 2;
  /** Lines for drawing it, in its own frame. A ring repeats its first point; a cloud's lines have one point each. */
  outlines(): readonly (readonly Vector[])[];
}

/** The types of a 2D world. */
export interface Flat {
  /** `{ x, y }`. */
  readonly vector: Vector;
  /** Radians, growing toward +y. */
  readonly rotation: number;
  /** A 2D shape. */
  readonly shape: Shape;
}
