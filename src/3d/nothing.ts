import { Geometry, OUTSIDE, type Surface } from "../collision/geometry.js";
import { BaseShape } from "../collision/shape.js";
import { ZERO } from "../math/vec.js";
import type { Shape } from "./types.js";

const NO_SURFACE: Surface = { isThin: true, sweep: () => false, partAt: () => OUTSIDE, spots: () => [] };

class Nothing extends BaseShape<"pointCloud"> implements Shape {
  readonly dimensions = 3;

  wireframe(): Float32Array {
    return new Float32Array();
  }

  scaled(): Shape {
    return this;
  }
}

/** A shape that nothing touches. An adapter gives it to a group whose every child is a part. */
export const NOTHING: Shape = new Nothing("pointCloud", new Geometry(NO_SURFACE, ZERO, ZERO, { bare: true }), () => ({
  kind: "nothing",
}));
