import type { Vector } from "../2d/index.js";

/** One outline for a shape with holes. It runs in to each hole and back along one line, which encloses nothing. */
export function withHoles(outline: readonly Vector[], holes: readonly (readonly Vector[])[]): Vector[] {
  return holes.reduce<Vector[]>(
    (points, hole) => {
      // The nearest corner is one that no other part of the shape is likely to hide.
      const gaps = points.map(({ x, y }) => Math.hypot(x - hole[0].x, y - hole[0].y));
      const door = gaps.indexOf(gaps.reduce((least, gap) => Math.min(least, gap)));
      const way = areaOf(hole) * areaOf(outline) > 0 ? [hole[0], ...[...hole].reverse()] : [...hole, hole[0]];
      return [...points.slice(0, door + 1), ...way, ...points.slice(door)];
    },
    [...outline],
  );
}

/** Twice its area, which is above 0 if it runs clockwise on the screen. */
export function areaOf(points: readonly Vector[]): number {
  return points.reduce((sum, { x, y }, at) => {
    const next = points[(at + 1) % points.length];
    return sum + x * next.y - next.x * y;
  }, 0);
}
