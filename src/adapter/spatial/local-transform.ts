import type { Quaternion, Vector } from "../../3d/index.js";
import { Matrix3 } from "./matrix3.js";
import { Transform } from "./transform.js";
import { normalize, quat, vec } from "./vectors.js";

// Where each part is kept among the numbers that were last seen.
const POSITION = 0;
const PIVOT = 3;
const SCALE = 6;
const ROTATION = 9;

const ORIGIN: Vector = { x: 0, y: 0, z: 0 };

/** Turns the numbers that place an object into a transform, which is the same object for as long as they stay the same. */
export class LocalTransformCache {
  /** NaN equals nothing, so the first reading always counts as a change. */
  readonly #seen = Array.from({ length: 16 }, () => Number.NaN);
  #isMatrix = false;
  #transform = Transform.IDENTITY;

  /** The object turns and scales about `pivot`, a point of its own frame. */
  fromParts(position: Vector, rotation: Quaternion, scale: Vector, pivot = ORIGIN): Transform {
    this.#setMode(false);
    const hasMoved = this.#noteVector(POSITION, position);
    const hasNewPivot = this.#noteVector(PIVOT, pivot);
    const hasScaled = this.#noteVector(SCALE, scale);
    const hasTurned = this.#noteRotation(rotation);
    if (!(hasMoved || hasNewPivot || hasScaled || hasTurned)) return this.#transform;

    const transform = new Transform(
      vec(position),
      hasTurned ? normalize(quat(rotation)) : this.#transform.rotation,
      hasScaled ? scaling(scale) : this.#transform.stretch,
    );
    if (pivot !== ORIGIN) transform.position.add(vec(pivot)).subtract(transform.transformVector(pivot));
    this.#transform = transform;
    return transform;
  }

  fromMatrix(numbers: ArrayLike<number>, scale: Vector): Transform {
    this.#setMode(true);
    if (noteMatrix(numbers, this.#seen, 0)) this.#transform = Transform.fromMatrix(numbers, 0, scale, this.#transform);
    return this.#transform;
  }

  #setMode(isMatrix: boolean): void {
    if (isMatrix !== this.#isMatrix) this.#seen.fill(Number.NaN);
    this.#isMatrix = isMatrix;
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

/** Copies the 4 × 4 matrix at `start` to the same place in `seen`, and returns true if that changed anything. */
export function noteMatrix(numbers: ArrayLike<number>, seen: { [index: number]: number }, start: number): boolean {
  let hasChanged = false;
  for (let at = start; at < start + 15; at++) {
    if (seen[at] === numbers[at]) continue;
    seen[at] = numbers[at];
    hasChanged = true;
  }
  return hasChanged;
}

function scaling({ x, y, z }: Vector): Matrix3 {
  return x === 1 && y === 1 && z === 1 ? Matrix3.IDENTITY : Matrix3.scaling(x, y, z);
}
