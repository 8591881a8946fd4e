import type { Vector } from "gunnery/2d";

export function add(first: Vector, second: Vector): Vector {
  return { x: first.x + second.x, y: first.y + second.y };
}

export function subtract(first: Vector, second: Vector): Vector {
  return { x: first.x - second.x, y: first.y - second.y };
}

export function distance(first: Vector, second: Vector): number {
  return Math.hypot(first.x - second.x, first.y - second.y);
}

export function bearing(from: Vector, to: Vector): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

export function polar(angle: number, length: number): Vector {
  return { x: Math.cos(angle) * length, y: Math.sin(angle) * length };
}

/** The point `length` units from `from`, on the way to `to`. */
export function toward(from: Vector, to: Vector, length: number): Vector {
  return add(from, polar(bearing(from, to), length));
}

export function points(...pairs: [number, number][]): Vector[] {
  return pairs.map(([x, y]) => ({ x, y }));
}
