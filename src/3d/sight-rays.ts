import type { Collider } from "../bodies/collider.js";
import { extremePointsOf } from "../collision/extreme-points.js";
import type { Placement } from "../collision/placement.js";
import type { Sight } from "../flight/sight.js";
import { Vec } from "../math/vec.js";

/** Rays across a body's outline, each way. */
const GRID = 9;

/** A grid over the body's bounds, and the points of it that stick out furthest. */
export function raysAcrossOutline(
  { from, body, radius }: Sight,
  target: Placement,
  blocker: (end: Vec) => Collider | undefined,
): Vec[] {
  const { geometry } = body;
  const nearest = target.nearestInBounds(from);
  const middle = geometry.radius > radius ? nearest : target.start.toWorld(geometry.centre.clone());
  const line = middle.clone().subtract(from);
  const level = new Vec().set(0, 1, 0).cross(line).normalize();
  const [across, up] = [level, level.clone().cross(line).normalize()].map((axis) =>
    axis.scale(Math.min(radius, target.halfWidthAlong(axis))),
  );
  const toward = (right: number, upward: number): Vec => line.clone().addScaled(across, right).addScaled(up, upward);
  // What is convex, and hides the corners of the outline short of the body, hides all between.
  const walls = [toward(-1, -1), toward(-1, 1), toward(1, -1), toward(1, 1)].map((corner) =>
    blocker(corner.normalize().scale(nearest.distanceTo(from)).add(from)),
  );
  const rays = extremePointsOf(geometry).map((point) => target.start.toWorld(point.clone()).subtract(from));
  if (walls.every((wall) => wall?.convex && wall === walls[0])) return rays;
  const share = (index: number): number => (2 * index + 1) / GRID - 1;
  for (let cell = 0; cell < GRID * GRID; cell++) rays.push(toward(share(cell % GRID), share(Math.floor(cell / GRID))));
  return rays;
}
