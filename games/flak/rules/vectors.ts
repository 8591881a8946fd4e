import type { Vector } from "gunnery/2d";

export function distance(from: Vector, to: Vector): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

export function bearing(from: Vector, to: Vector): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

export function heading(angle: number): Vector {
  return { x: Math.cos(angle), y: Math.sin(angle) };
}

/** The point `length` away from `from` at `angle`. */
export function ahead(from: Vector, angle: number, length: number): Vector {
  return { x: from.x + Math.cos(angle) * length, y: from.y + Math.sin(angle) * length };
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

export function nearest<Thing extends { position: Vector }>(from: Vector, things: Thing[]): Thing | undefined {
  return things.toSorted((a, b) => distance(from, a.position) - distance(from, b.position))[0];
}
