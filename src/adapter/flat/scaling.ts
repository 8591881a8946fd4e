import { wrapAngle } from "../../math/angles.js";
import { type Affine, compose, IDENTITY, turn } from "./affine.js";
import type { LocalTransform } from "./local-transform.js";
import { decompose, type FlatTransform } from "./transform.js";

/**
 * The product of a parent's stretch and a node's own scale, skew and pivot. Under a uniform stretch it does not depend
 * on the node's rotation, so a node that only moves and turns needs no trigonometry.
 */
export class Scaling {
  /** The latest that was made. A crowd of like nodes shares it, which keeps a step's reading within the CPU's cache. */
  static #latest: Scaling | undefined;
  /** From the node's own frame to its body's. */
  readonly stretch: Affine;
  /** What skews and negative scales add to the pose. */
  readonly #rotation: number;
  readonly #mirrored: boolean;
  readonly #outer: Affine;
  readonly #inner: Affine;
  /** The node's own rotation if the product depends on it, and otherwise `undefined`. */
  readonly #turn: number | undefined;

  private constructor(outer: Affine, { rotation, inner }: LocalTransform) {
    const { a, b, c, d } = outer;
    this.#outer = outer;
    this.#inner = compose(IDENTITY, inner);
    this.#turn = a === d && b === 0 ? undefined : rotation;
    const product = decompose(compose({ a, b, c, d, x: 0, y: 0 }, compose(turn(this.#turn ?? 0), inner)));
    this.stretch = product.stretch;
    this.#rotation = product.rotation;
    this.#mirrored = product.mirrored;
  }

  static of(outer: Affine, local: LocalTransform): Scaling {
    if (!Scaling.#latest?.isFor(outer, local)) Scaling.#latest = new Scaling(outer, local);
    return Scaling.#latest;
  }

  /** True if it holds however the node turns. */
  get isForEveryTurn(): boolean {
    return this.#turn === undefined;
  }

  isFor(outer: Affine, local: LocalTransform): boolean {
    return this.hasInner(local) && outer === this.#outer && (this.#turn === undefined || this.#turn === local.rotation);
  }

  /** True if the node's own scale, skew and pivot are those that it was made for. */
  hasInner({ inner }: LocalTransform): boolean {
    const { a, b, c, d, x, y } = this.#inner;
    return a === inner.a && b === inner.b && c === inner.c && d === inner.d && x === inner.x && y === inner.y;
  }

  /** Sets `out` to the pose in the world of a node whose parent has the transform `outer`. */
  place(outer: FlatTransform, local: Pick<LocalTransform, "x" | "y" | "rotation">, out: FlatTransform): void {
    const { a, b, c, d, x, y } = outer.map;
    const own = this.#turn === undefined ? this.#rotation + local.rotation : this.#rotation;
    // In a mirror, things turn the other way.
    const rotation = wrapAngle(outer.mirrored ? outer.rotation - own : outer.rotation + own);
    out.setPose(
      a * local.x + c * local.y + x,
      b * local.x + d * local.y + y,
      rotation,
      outer.mirrored !== this.#mirrored,
    );
  }
}
