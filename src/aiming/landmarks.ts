import type { Geometry } from "../collision/geometry.js";
import { Vec } from "../math/vec.js";

const LANDMARKS = 24;

const known = new WeakMap<Geometry, Vec[]>();

/**
 * Points of a shape that lie as far from each other as they can, in its own frame. They land on whatever sticks
 * out, such as a mast, which a grid over the outline would miss.
 */
export function landmarksOf(geometry: Geometry): readonly Vec[] {
  let landmarks = known.get(geometry);
  if (landmarks) return landmarks;
  landmarks = [];
  known.set(geometry, landmarks);
  const spots = geometry.surface.spots();
  const distances = new Float64Array(spots.length / 3).fill(Infinity);
  const spot = new Vec();
  let latest = geometry.centre;
  while (landmarks.length < Math.min(LANDMARKS, distances.length)) {
    let furthest = 0;
    for (let index = 0; index < distances.length; index++) {
      spot.set(spots[3 * index], spots[3 * index + 1], spots[3 * index + 2]);
      distances[index] = Math.min(distances[index], spot.distanceTo(latest));
      if (distances[index] > distances[furthest]) furthest = index;
    }
    latest = new Vec().set(spots[3 * furthest], spots[3 * furthest + 1], spots[3 * furthest + 2]);
    landmarks.push(latest);
  }
  return landmarks;
}
