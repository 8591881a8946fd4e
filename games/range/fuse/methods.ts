import type { Body, Vector, World } from "gunnery/2d";
import { distance, subtract, toward } from "../../common/vectors.js";

/** One shot at one hull. */
export interface Shot {
  world: World;
  hull: Body;
  vertices: readonly Vector[];
  from: Vector;
  to: Vector;
  /** Of the fuse. */
  radius: number;
  /** How far the shell flies between two frames. */
  stride: number;
}

/** How the path passes one vertex. */
export interface Passing {
  vertex: Vector;
  /** The foot of the perpendicular from the vertex to the path. */
  foot: Vector;
  /** The perpendicular's length, d. */
  gap: number;
  /** How far the shell has flown when this vertex sets it off; Infinity if it never does. */
  flown: number;
}

/** Where the shell is in each frame. In the last it has reached the end of its path. */
export function framesOf({ from, to, stride }: Shot): Vector[] {
  const count = Math.ceil(distance(from, to) / stride);
  return [...Array.from({ length: count }, (_, frame) => toward(from, to, frame * stride)), to];
}

/** The usual way, shown for comparison: the first frame in which the fuse's circle overlaps the hull. */
export function burstByOverlap(shot: Shot): Vector | undefined {
  return framesOf(shot).find((position) => shot.world.blast({ position, radius: shot.radius }).length > 0);
}

/** The well-known swept fuse, shown for comparison: the vertex that sets the shell off first, or else the nearest. */
export function decidingVertex({ hull, vertices, from, to, radius }: Shot): Passing {
  // Move the two ends of the path into the hull's frame, and leave its many vertices alone.
  const [start, end] = [hull.toLocal(from), hull.toLocal(to)];
  const length = distance(start, end);
  const heading = subtract(toward(start, end, 1), start);
  const passings = vertices.map((vertex) => {
    const offset = subtract(vertex, start);
    const along = offset.x * heading.x + offset.y * heading.y;
    const gap = Math.abs(offset.x * heading.y - offset.y * heading.x);
    const halfChord = Math.sqrt(Math.max(radius * radius - gap * gap, 0));
    const isMet = gap <= radius && along + halfChord >= 0 && along - halfChord <= length;
    const flown = isMet ? Math.max(along - halfChord, 0) : Infinity;
    return { vertex: hull.toWorld(vertex), foot: toward(from, to, along), gap, flown };
  });
  return passings.reduce((best, next) =>
    (next.flown === best.flown ? next.gap < best.gap : next.flown < best.flown) ? next : best,
  );
}

export function burstByVertices(shot: Shot): Vector | undefined {
  const { flown } = decidingVertex(shot);
  return flown < Infinity ? toward(shot.from, shot.to, flown) : undefined;
}

/** gunnery's way. */
export function burstBySweep({ world, from, to, radius }: Shot): Vector | undefined {
  return world.cast({ from, to, radius })?.position;
}
