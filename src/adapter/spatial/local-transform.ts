import type { Quaternion, Vector } from "../../3d/index.js";
import { Matrix3 } from "./matrix3.js";
import { Transform } from "./transform.js";
import { normalize, quat, vec } from "./vectors.js";

// Where each part is kept among the numbers that were last seen.
const POSITION = 0;
const SCALE = 3;
const ROTATION = 6;
const PIVOT = 10;

/** NaN equals nothing, so the first reading always counts as a change. */
const UNSEEN = Array<number>(16).fill(Number.NaN);

type Source = "parts" | "parts and pivot" | "matrix";

/** Turns the numbers that place an object into a transform, which is the same object for as long as they stay the same. */
export class LocalTransformCache {
  readonly #seen = UNSEEN.slice();
  #source: Source = "parts";
  #transform = Transform.IDENTITY;

  /** The object turns and scales about `pivot`, a point of its own frame. */
  fromParts(position: Vector, rotation: Quaternion, scale: Vector, pivot?: Vector): Transform {
    this.#setSource(pivot ? "parts and pivot" : "parts");
    const hasMoved = this.#noteVector(POSITION, position);
    const hasNewPivot = pivot !== undefined && this.#noteVector(PIVOT, pivot);
    const hasScaled = this.#noteVector(SCALE, scale);
    const hasTurned = this.#noteRotation(rotation);
    if (!(hasMoved || hasNewPivot || hasScaled || hasTurned)) return this.#transform;

    const transform = new Transform(
      vec(position),
      hasTurned ? normalize(quat(rotation)) : this.#transform.rotation,
      hasScaled ? scaling(scale) : this.#transform.stretch,
    );
    if (pivot) transform.position.add(vec(pivot)).subtract(transform.transformVector(pivot));
    this.#transform = transform;
    return transform;
  }

  fromMatrix(numbers: ArrayLike<number>, scale: Vector): Transform {
    this.#setSource("matrix");
    if (this.#noteMatrix(numbers)) this.#transform = Transform.fromMatrix(numbers, 0, scale, this.#transform);
    return this.#transform;
  }

  #setSource(source: Source): void {
    if (source === this.#source) return;
    this.#seen.fill(Number.NaN);
    this.#source = source;
  }

  #noteMatrix(numbers: ArrayLike<number>): boolean {
    const seen = this.#seen;
    let hasChanged = false;
    for (let at = 0; at < seen.length; at++) {
      hasChanged ||= seen[at] !== numbers[at];
      seen[at] = numbers[at];
    }
    return hasChanged;
  }

  #noteVector(at: number, { x, y, z }: Vector): boolean {
    const seen = this.#seen;
    if (seen[at] === x && seen[at + 1] === y && seen[at + 2] === z) return false;
    seen[at] = x;
    seen[at + 1] = y;
    seen[at + 2] = z;
    return true;
  }

  #noteRotation({ x, y, z, w }: Quaternion): boolean {
    const seen = this.#seen;
    const isSame = seen[ROTATION] === x && seen[ROTATION + 1] === y && seen[ROTATION + 2] === z;
    if (isSame && seen[ROTATION + 3] === w) return false;
    seen[ROTATION] = x;
    seen[ROTATION + 1] = y;
    seen[ROTATION + 2] = z;
    seen[ROTATION + 3] = w;
    return true;
  }
}

function scaling({ x, y, z }: Vector): Matrix3 {
  return x === 1 && y === 1 && z === 1 ? Matrix3.IDENTITY : Matrix3.scaling(x, y, z);
}
