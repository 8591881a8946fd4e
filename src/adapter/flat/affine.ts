import type { Vector } from "../../2d/index.js";
import { ROUNDING } from "../poses.js";

/** Maps (u, v) to (a·u + c·v + x, b·u + d·v + y). Phaser's own matrices are single precision, so we keep ours. */
export interface Affine {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
  readonly x: number;
  readonly y: number;
}

export const IDENTITY: Affine = { a: 1, b: 0, c: 0, d: 1, x: 0, y: 0 };

export function shift(x: number, y: number): Affine {
  return { a: 1, b: 0, c: 0, d: 1, x, y };
}

export function scale(x: number, y: number): Affine {
  return { a: x, b: 0, c: 0, d: y, x: 0, y: 0 };
}

export function turn(angle: number): Affine {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return { a: cos, b: sin, c: -sin, d: cos, x: 0, y: 0 };
}

/** The product of the maps: the last is applied first. */
export function compose(outer: Affine, inner: Affine, ...more: Affine[]): Affine {
  const product = {
    a: outer.a * inner.a + outer.c * inner.b,
    b: outer.b * inner.a + outer.d * inner.b,
    c: outer.a * inner.c + outer.c * inner.d,
    d: outer.b * inner.c + outer.d * inner.d,
    x: outer.a * inner.x + outer.c * inner.y + outer.x,
    y: outer.b * inner.x + outer.d * inner.y + outer.y,
  };
  return more.length > 0 ? compose(product, more[0], ...more.slice(1)) : product;
}

/** Negative for a map that mirrors, and zero for one that flattens. */
export function determinant({ a, b, c, d }: Affine): number {
  return a * d - b * c;
}

export function invert(map: Affine): Affine {
  const { a, b, c, d, x, y } = map;
  const area = determinant(map);
  return { a: d / area, b: -b / area, c: -c / area, d: a / area, x: (c * y - d * x) / area, y: (b * x - a * y) / area };
}

export function mapPoint({ a, b, c, d, x, y }: Affine, point: Vector): Vector {
  return { x: a * point.x + c * point.y + x, y: b * point.x + d * point.y + y };
}

/** The angle that a direction has after the map. */
export function mapAngle({ a, b, c, d }: Affine, angle: number): number {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return Math.atan2(b * cos + d * sin, a * cos + c * sin);
}

export function isNear(first: number, second: number): boolean {
  return Math.abs(first - second) < ROUNDING;
}

export function isSameMap(first: Affine, second: Affine): boolean {
  return (
    isNear(first.a, second.a) &&
    isNear(first.b, second.b) &&
    isNear(first.c, second.c) &&
    isNear(first.d, second.d) &&
    isNear(first.x, second.x) &&
    isNear(first.y, second.y)
  );
}

export function toward({ x, y }: Vector, bearing: number, distance: number): Vector {
  return { x: x + Math.cos(bearing) * distance, y: y + Math.sin(bearing) * distance };
}
