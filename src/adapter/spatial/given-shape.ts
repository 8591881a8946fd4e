import type { Shape } from "../../3d/index.js";
import { refuse } from "../../input/checks.js";
import type { Matrix3 } from "./matrix3.js";
import { stretchShape } from "./scaled-shapes.js";

/** A shape that the game gave for an object, which is scaled along with that object. */
export class GivenShape {
  readonly #shape: Shape;
  readonly #isFitted: boolean;
  /** Undoes the stretch that a fitted shape already has. */
  #unstretch: Matrix3 | undefined;
  #last: { stretch: Matrix3; shape: Shape } | undefined;

  /** A fitted shape is one that a bound body already has. It fits the object at the first stretch that is asked for. */
  constructor(shape: unknown, isFitted: boolean) {
    if (typeof Object(shape).scaled !== "function") refuse("shape", "a shape from gunnery/3d", shape, TypeError);
    this.#shape = shape as Shape;
    this.#isFitted = isFitted;
  }

  shapeAt(stretch: Matrix3): Shape {
    if (this.#last?.stretch === stretch) return this.#last.shape;
    if (this.#isFitted) this.#unstretch ??= stretch.inverse();
    const shape = stretchShape(this.#shape, this.#unstretch ? stretch.times(this.#unstretch) : stretch);
    this.#last = { stretch, shape };
    return shape;
  }
}
