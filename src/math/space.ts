import type { Vec } from "./vec.js";

export type Dimensions = 2 | 3;

/** What the shared engine needs to know of 2D or 3D. */
export interface Space<Vector = object> {
  readonly dimensions: Dimensions;
  /** Where a gun at angle π/2 points. At angle 0 it is +x. */
  readonly across: Vec;
  /** Where a gun at elevation π/2 points. Zero in 2D. */
  readonly up: Vec;
  /** 1 if a growing angle turns a gun to its right, −1 if to its left. */
  readonly handedness: 1 | -1;
  /** A plain copy for the game to keep. */
  vector(vec: Vec): Vector;
}
