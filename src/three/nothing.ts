import type { Shape } from "../3d/index.js";
import { Geometry, OUTSIDE, type Surface } from "../collision/geometry.js";
import { BaseShape } from "../collision/shape.js";
import { ZERO } from "../math/vec.js";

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

/** A shape that nothing touches. A save has no word for that, so there it is a point until its object is bound. */
export const NOTHING: Shape = new Nothing("pointCloud", new Geometry(NO_SURFACE, ZERO, ZERO, { bare: true }), () => ({
  kind: "pointCloud",
  points: [0, 0, 0],
}));
