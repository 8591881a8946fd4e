import { checkFlag } from "../../input/checks.js";
import type { Options } from "../core.js";
import { checkOptionalFunction } from "../errors.js";
import { GivenShape } from "./given-shape.js";

export const SHAPE_OPTIONS = ["shape", "filter", "animated"];

export interface CheckedShapeOptions<SceneNode> {
  readonly given: GivenShape | undefined;
  readonly filter: ((mesh: SceneNode) => boolean) | undefined;
  readonly isAnimated: boolean;
}

/** `fitted` is the shape that a bound body already has. */
export function checkShapeOptions<SceneNode>(options: Options, fitted?: unknown): CheckedShapeOptions<SceneNode> {
  const { shape = fitted, filter, animated = false } = options;
  checkOptionalFunction("filter", filter);
  return {
    given: shape === undefined ? undefined : new GivenShape(shape, shape === fitted),
    filter: filter as CheckedShapeOptions<SceneNode>["filter"],
    isAnimated: checkFlag("animated", animated),
  };
}

export function noTrianglesError(): RangeError {
  return new RangeError("it holds no triangles; add it once its model has loaded, or pass a shape");
}
