import type { Container } from "pixi.js";
import type { Vector } from "../2d/index.js";
import type { LocalTransform } from "../adapter/flat/local-transform.js";

/** `origin`, which early versions of PixiJS 8 lack, moves the point that a container turns about, but not its picture. */
export function pivotOf({ _pivot: pivot, _origin: origin }: Container): Vector {
  return { x: pivot.x + (origin?.x ?? 0), y: pivot.y + (origin?.y ?? 0) };
}

/** Reads the fields behind `scale`, `skew`, `pivot` and `origin`, whose getters would give each container four new points. */
export function readContainer(container: Container, out: LocalTransform): void {
  const { position, rotation, _scale: scale, _skew: skew, _pivot: pivot, _origin: origin } = container;
  const { inner } = out;
  const originX = origin ? origin.x : 0;
  const originY = origin ? origin.y : 0;
  out.x = position.x + originX;
  out.y = position.y + originY;
  out.rotation = rotation;
  inner.setScale(scale.x, scale.y, 0, 0);
  if (skew.x !== 0 || skew.y !== 0) {
    inner.a = Math.cos(skew.y) * scale.x;
    inner.b = Math.sin(skew.y) * scale.x;
    inner.c = Math.sin(skew.x) * scale.y;
    inner.d = Math.cos(skew.x) * scale.y;
  }
  const pivotX = pivot.x + originX;
  const pivotY = pivot.y + originY;
  inner.x = 0 - inner.a * pivotX - inner.c * pivotY;
  inner.y = 0 - inner.b * pivotX - inner.d * pivotY;
}
