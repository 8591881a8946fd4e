import { EMPTY_GEOMETRY } from "../collision/empty.js";
import { BaseShape } from "../collision/shape.js";
import type { Shape } from "./types.js";

class Nothing extends BaseShape<"pointCloud"> implements Shape {
  readonly dimensions = 2;

  outlines(): [] {
    return [];
  }
}

/** A shape that nothing touches. An adapter gives it to a group whose every child is a part. */
export const NOTHING: Shape = new Nothing("pointCloud", EMPTY_GEOMETRY, () => ({ kind: "nothing" }));
