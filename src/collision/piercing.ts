import { Vec } from "../math/vec.js";
import { Contact, Path } from "./contact.js";
import { OUTSIDE } from "./geometry.js";
import type { PiercedWall, SweptBall } from "./parabola.js";
import type { Placement } from "./placement.js";

/** A ball this deep in a wall is inside it. It is more than the sweep's error. */
export const INSIDE_DEPTH = 0.001;
/** A shell remembers this many of the walls that it has pierced. It has long since come out of any before them. */
const MOST_WALLS = 8;

/** Adds the wall of a hit to those that a shell has pierced. */
export function withPiercedWall(walls: readonly PiercedWall[], id: number, hit: { primitive: number }): PiercedWall[] {
  return [...walls.slice(1 - MOST_WALLS), { id, face: hit.primitive }];
}

/** The age by which a ball that has just pierced a wall is inside it, so that the same touch is not found again. */
export function ageInside({ parabola }: SweptBall, age: number): number {
  return age + (2 * INSIDE_DEPTH) / (parabola.velocityAt(age, new Vec()).length() || 1);
}

/**
 * Whether a path starts within its radius of the plane of a pierced face, and other corners lie in that plane. A face
 * may be made of many triangles or edges, and a ball with a radius touches several as it goes through.
 */
export function isPassingPlane(path: Path, origin: Vec, normal: Vec, corners: readonly Vec[]): boolean {
  const heightOf = (point: Vec): number => Math.abs(point.dot(normal) - origin.dot(normal));
  const isInPlane = (corner: Vec): boolean => heightOf(corner) <= 1e-6 * corner.distanceTo(origin) + path.slack;
  return heightOf(path.start) <= path.radius + 2 * path.slack && corners.every(isInPlane);
}

/** For a solid that a ball has pierced: a touch counts only if the ball comes to it afresh. */
export function isFreshTouch({ fraction }: Contact): boolean {
  return fraction > 0;
}

/** Whether a ball that touches a solid is on its way out of it, or is still in another part of the same wall. */
export function isStillInside(path: Path, placement: Placement, { fraction }: Contact): boolean {
  const ball = new Path();
  ball.start
    .copy(path.travel)
    .normalize()
    .scale(-64 * path.slack)
    .add(path.start)
    .addScaled(path.travel, fraction);
  if (placement.primitiveAt(ball.start) !== OUTSIDE) return true;
  ball.radius = path.radius - INSIDE_DEPTH / 2;
  ball.slack = path.slack;
  return ball.radius > 0 && placement.surface.sweep(ball, new Contact(), placement);
}
