import type { Flat, Vector } from "../../2d/index.js";
import type { NodeTransform } from "../binding.js";
import { ROUNDING, Vector2 } from "../poses.js";
import { type Affine, IDENTITY, invert, mapPoint } from "./affine.js";
import type { LocalTransform } from "./local-transform.js";

/** A map from a node's own frame to the world, split into a pose, which takes any mirroring, and a stretch. */
export class FlatTransform implements NodeTransform<Flat>, Affine {
  readonly position = new Vector2();
  rotation = 0;
  mirrored = false;
  isCollapsed = false;
  /** From the node's own frame to the body's. It stays the same object until it changes by more than rounding. */
  stretch: Affine = IDENTITY;
  /** Counts the changes of everything but `position`. */
  version = 0;
  a = 1;
  b = 0;
  c = 0;
  d = 1;
  /** From `position` to the origin of the node's own frame. Kept apart so that far-off nodes keep their precision. */
  #offsetX = 0;
  #offsetY = 0;

  /** Splits a map about its own origin. */
  static of({ a, b, c, d, x, y }: Affine): FlatTransform {
    const transform = Object.assign(new FlatTransform(), { a, b, c, d });
    transform.position.x = x;
    transform.position.y = y;
    transform.#split();
    return transform;
  }

  get x(): number {
    return this.position.x + this.#offsetX;
  }

  get y(): number {
    return this.position.y + this.#offsetY;
  }

  /** Sets everything but `position`, for a node within a parent whose map is `outer`. */
  setOrientation(outer: Affine, { rotation, inner }: LocalTransform): void {
    const cos = Math.cos(rotation);
    const sin = Math.sin(rotation);
    // The parent's map times the rotation.
    const a = outer.a * cos + outer.c * sin;
    const b = outer.b * cos + outer.d * sin;
    const c = outer.c * cos - outer.a * sin;
    const d = outer.d * cos - outer.b * sin;
    this.a = a * inner.a + c * inner.b;
    this.b = b * inner.a + d * inner.b;
    this.c = a * inner.c + c * inner.d;
    this.d = b * inner.c + d * inner.d;
    this.#offsetX = a * inner.x + c * inner.y;
    this.#offsetY = b * inner.x + d * inner.y;
    this.#split();
  }

  stretched(point: Vector): Vector {
    return mapPoint(this.stretch, point);
  }

  unstretched(point: Vector): Vector {
    return mapPoint(invert(this.stretch), point);
  }

  /** The rotation is that of the y axis, because a mirrored body is flipped about that axis. */
  #split(): void {
    const { a, b, c, d, stretch } = this;
    const area = a * d - b * c;
    this.version++;
    this.rotation = Math.atan2(0 - c, d);
    this.mirrored = area < 0;
    this.isCollapsed = area === 0;
    const height = Math.sqrt(c * c + d * d);
    const cos = height > 0 ? d / height : 1;
    const sin = height > 0 ? -c / height : 0;
    const side = area < 0 ? -1 : 1;
    const width = side * (cos * a + sin * b);
    const shear = cos * b - sin * a;
    const x = side * (cos * this.#offsetX + sin * this.#offsetY);
    const y = cos * this.#offsetY - sin * this.#offsetX;
    const change =
      Math.abs(width - stretch.a) +
      Math.abs(shear - stretch.b) +
      Math.abs(height - stretch.d) +
      Math.abs(x - stretch.x) +
      Math.abs(y - stretch.y);
    if (!(change < ROUNDING)) this.stretch = { a: width, b: shear, c: 0, d: height, x, y };
  }
}
