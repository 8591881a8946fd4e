import { Matrix4, Vector3 } from "three";
import type { Shape } from "../3d/index.js";
import { Baked } from "./baked.js";
import type { Part } from "./parts.js";
import { sizeShape } from "./stretch-shape.js";
import { isSameStretch } from "./transform.js";
import type { Struck } from "./types.js";

const IDENTITY = new Matrix4();

/** Triangles that move as one. They are baked at a size of 1, so that every size of them shares one tree. */
export class Rigid {
  readonly #parts: readonly Part[];
  #baked: { proportions: Matrix4; triangles: Baked } | undefined;
  #sized: { stretch: Matrix4; shape: Shape | undefined } | undefined;

  constructor(parts: readonly Part[]) {
    this.#parts = parts;
  }

  get hasTriangles(): boolean {
    return this.#parts.length > 0;
  }

  shapeAt(stretch: Matrix4): Shape | undefined {
    const sized = this.#sized;
    if (sized && (sized.stretch === stretch || isSameStretch(stretch, sized.stretch))) return sized.shape;
    const size = stretch.getMaxScaleOnAxis();
    const unit = stretch.clone().scale(new Vector3().setScalar(1 / size));
    if (!this.#baked || !isSameStretch(unit, this.#baked.proportions)) {
      const proportions = isSameStretch(unit, IDENTITY) ? IDENTITY : unit;
      const parts = this.#parts.map((part) => ({ ...part, matrix: proportions.clone().multiply(part.matrix) }));
      this.#baked = { proportions, triangles: new Baked(parts) };
    }
    const { shape } = this.#baked.triangles;
    this.#sized = { stretch, shape: shape && sizeShape(shape, size) };
    return this.#sized.shape;
  }

  identify(triangle: number): Struck {
    return this.#baked?.triangles.identify(triangle) ?? {};
  }
}
