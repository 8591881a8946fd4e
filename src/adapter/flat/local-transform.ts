import type { Affine } from "./affine.js";

/** Where a node is within its parent: its own frame is mapped by `inner`, then turned, and then moved to (x, y). */
export class LocalTransform {
  /** The point of the parent's frame that the node turns about. */
  x = 0;
  y = 0;
  rotation = 0;
  /** Scale, skew, flips and the shift to the pivot. */
  readonly inner = new InnerMap();

  /** From the node's own frame to its parent's. */
  toAffine(): Affine {
    const { a, b, c, d, x, y } = this.inner;
    const cos = Math.cos(this.rotation);
    const sin = Math.sin(this.rotation);
    return {
      a: cos * a - sin * b,
      b: sin * a + cos * b,
      c: cos * c - sin * d,
      d: sin * c + cos * d,
      x: cos * x - sin * y + this.x,
      y: sin * x + cos * y + this.y,
    };
  }
}

class InnerMap implements Affine {
  a = 1;
  b = 0;
  c = 0;
  d = 1;
  x = 0;
  y = 0;

  /** A scale, and then a shift. */
  setScale(scaleX: number, scaleY: number, shiftX: number, shiftY: number): void {
    this.a = scaleX;
    this.b = this.c = 0;
    this.d = scaleY;
    this.x = shiftX;
    this.y = shiftY;
  }
}
