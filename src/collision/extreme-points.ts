import { Vec } from "../math/vec.js";
import type { Geometry } from "./geometry.js";

const MOST_POINTS = 24;

const known = new WeakMap<Geometry, Vec[]>();

/**
 * Points of a shape that lie as far from each other as they can, in its own frame. They land on whatever sticks
 * out, such as a mast, which a grid over the outline would miss.
 */
export function extremePointsOf(geometry: Geometry): readonly Vec[] {
  let points = known.get(geometry);
  if (points) return points;
  points = [];
  known.set(geometry, points);
  const surfacePoints = geometry.surface.surfacePoints();
  const distances = new Float64Array(surfacePoints.length / 3).fill(Infinity);
  const spot = new Vec();
  let latest = geometry.centre;
  while (points.length < Math.min(MOST_POINTS, distances.length)) {
    let furthest = 0;
    for (let index = 0; index < distances.length; index++) {
      spot.set(surfacePoints[3 * index], surfacePoints[3 * index + 1], surfacePoints[3 * index + 2]);
      distances[index] = Math.min(distances[index], spot.distanceTo(latest));
      if (distances[index] > distances[furthest]) furthest = index;
    }
    latest = new Vec().set(
      surfacePoints[3 * furthest],
      surfacePoints[3 * furthest + 1],
      surfacePoints[3 * furthest + 2],
    );
    points.push(latest);
  }
  return points;
}
