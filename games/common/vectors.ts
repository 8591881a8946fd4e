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
  return ahead(from, bearing(from, to), length);
}

export function points(...pairs: [number, number][]): Vector[] {
  return pairs.map(([x, y]) => ({ x, y }));
}

export function heading(angle: number): Vector {
  return polar(angle, 1);
}

/** The point `length` away from `from` at `angle`. */
export function ahead(from: Vector, angle: number, length: number): Vector {
  return add(from, polar(angle, length));
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

export function nearest<Thing extends { position: Vector }>(from: Vector, things: Thing[]): Thing | undefined {
  return things.toSorted((a, b) => distance(from, a.position) - distance(from, b.position))[0];
}
