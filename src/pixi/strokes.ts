import type { StrokeAttributes } from "pixi.js";
import type { Vector } from "../2d/index.js";
import { toward } from "../adapter/flat/affine.js";
import { areaOf } from "../adapter/flat/polygon-difference.js";
import { isSamePoint } from "../adapter/poses.js";

/** The angle of each side that stands in for a round join or cap. */
const ROUND_STEP = Math.PI / 16;

/** The outline of what a stroke paints along a path; `undefined` if that has no length. */
export function bandOf(path: readonly Vector[], isClosed: boolean, style: StrokeAttributes): Vector[] | undefined {
  const points = withoutRepeats(path, isClosed);
  if (points.length < 2) return undefined;
  const { width = 1, alignment = 0.5 } = style;
  const left = width * (areaOf(points) > 0 ? 1 - alignment : alignment);
  const out = sideOf(points, left, isClosed, style);
  const back = sideOf([...points].reverse(), width - left, isClosed, style);
  if (isClosed) return [...out, out[0], back[back.length - 1], ...back];
  const [far, near] = [capOf(out[out.length - 1], back[0], style), capOf(back[back.length - 1], out[0], style)];
  return [...out, ...far, ...back, ...near];
}

/** The outer edge of a stroke that extends a distance beyond a closed path. */
export function outerEdgeOf(path: readonly Vector[], distance: number, style: StrokeAttributes): Vector[] {
  const points = withoutRepeats(path, true);
  return sideOf(areaOf(points) > 0 ? points : points.reverse(), distance, true, style);
}

function withoutRepeats(path: readonly Vector[], isClosed: boolean): Vector[] {
  return path.filter((point, at) => (at === 0 && !isClosed) || !isSamePoint(point, path.at(at - 1) ?? point));
}

/** The edge of a stroke, at a distance to the left of its path. */
function sideOf(points: Vector[], distance: number, isClosed: boolean, style: StrokeAttributes): Vector[] {
  const { join, miterLimit = 10 } = style;
  return points.flatMap((point, at) => {
    const before = at > 0 || isClosed ? legOf(points.at(at - 1) ?? point, point) : undefined;
    const after = at < points.length - 1 || isClosed ? legOf(point, points[(at + 1) % points.length]) : undefined;
    const from = ((before ?? after)?.heading ?? 0) - Math.PI / 2;
    if (!before || !after) return [toward(point, from, distance)];

    const change = after.heading - before.heading;
    const bend = Math.atan2(Math.sin(change), Math.cos(change));
    const stretch = 1 / Math.cos(bend / 2);
    const miter = [toward(point, from + bend / 2, distance * stretch)];
    const [first, last] = [from, from + bend].map((angle) => toward(point, angle, distance));
    if (bend < 0) {
      const fits = distance * Math.tan(-bend / 2) <= Math.min(before.length, after.length) / 2;
      return fits ? miter : [first, point, last];
    }
    if (join === "round") return [first, ...arcOf(point, distance, from, bend), last];
    return join === "bevel" || stretch > miterLimit ? [first, last] : miter;
  });
}

/** The corners of a cap, between the ends of the stroke's two sides. */
function capOf(first: Vector, second: Vector, { cap }: StrokeAttributes): Vector[] {
  const { heading, length } = legOf(second, first);
  if (cap === "square") return [first, second].map((end) => toward(end, heading + Math.PI / 2, length / 2));
  return cap === "round" ? arcOf(toward(second, heading, length / 2), length / 2, heading, Math.PI) : [];
}

/** Points along an arc, without its ends. */
function arcOf(centre: Vector, radius: number, from: number, span: number): Vector[] {
  const sides = Math.ceil(span / ROUND_STEP);
  return Array.from({ length: sides - 1 }, (_, side) => toward(centre, from + (span * (side + 1)) / sides, radius));
}

function legOf(from: Vector, to: Vector): { heading: number; length: number } {
  return { heading: Math.atan2(to.y - from.y, to.x - from.x), length: Math.hypot(to.x - from.x, to.y - from.y) };
}
