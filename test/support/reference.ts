// A slow, plain statement of "first contact" that shares no code or method with the engine: it measures the distance
// to every piece of the shape, and creeps along the path by no more than that distance allows.

/** [x, y, z]. */
export type Point = number[];

export interface Model {
  readonly corners: Point[];
  /** Points, segments and triangles, if it is made of those. */
  readonly pieces?: Point[][];
  readonly reach: number;
  distance(point: Point): number;
  contains(point: Point): boolean;
}

export interface Mover {
  readonly position: Point;
  readonly velocity: Point;
  readonly startAxis: Point;
  readonly startAngle: number;
  readonly axis: Point;
  readonly turnRate: number;
}

export interface Shot {
  readonly position: Point;
  readonly velocity: Point;
  readonly gravity: Point;
}

export const add = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const sub = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const mul = (a: Point, k: number): Point => [a[0] * k, a[1] * k, a[2] * k];
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a: Point, b: Point): Point => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
export const size = (a: Point): number => Math.sqrt(dot(a, a));
export const unit = (a: Point): Point => mul(a, 1 / size(a));

/** Rodrigues' formula. */
function turned(point: Point, axis: Point, angle: number): Point {
  const along = mul(axis, dot(axis, point));
  return add(along, add(mul(sub(point, along), Math.cos(angle)), mul(cross(axis, point), Math.sin(angle))));
}

function toSegment(point: Point, a: Point, b: Point): number {
  const edge = sub(b, a);
  const offset = sub(point, a);
  const share = Math.max(0, Math.min(1, dot(offset, edge) / (dot(edge, edge) || 1)));
  return size(sub(offset, mul(edge, share)));
}

function toPiece(point: Point, [a, b = a, c]: Point[]): number {
  if (!c) return toSegment(point, a, b);
  // Crossing with the height, not with a second side, keeps the normal true for a sliver on a long base.
  const base = sub(b, a);
  const normal = cross(base, sub(sub(c, a), mul(base, dot(sub(c, a), base) / (dot(base, base) || 1))));
  const isInside = (from: Point, to: Point): boolean => dot(cross(sub(to, from), sub(point, from)), normal) > 0;
  if (size(normal) > 1e-12 && isInside(a, b) && isInside(b, c) && isInside(c, a))
    return Math.abs(dot(sub(point, a), unit(normal)));
  return Math.min(toSegment(point, a, b), toSegment(point, b, c), toSegment(point, c, a));
}

export function modelOf(pieces: Point[][], contains: Model["contains"] = () => false): Model {
  return {
    corners: pieces.flat(),
    pieces,
    reach: pieces.flat().reduce((most, corner) => Math.max(most, size(corner)), 0),
    distance: (point) => pieces.reduce((least, piece) => Math.min(least, toPiece(point, piece)), Infinity),
    contains,
  };
}

export function ringModel(ring: Point[]): Model {
  const edges = ring.map((corner, index) => [corner, ring[(index + 1) % ring.length]]);
  const isAbove = ([x, y]: Point, [a, b]: Point[]): boolean =>
    a[0] < x !== b[0] < x && a[1] + ((x - a[0]) / (b[0] - a[0])) * (b[1] - a[1]) > y;
  return modelOf(edges, (point) => edges.filter((edge) => isAbove(point, edge)).length % 2 === 1);
}

export function shellAt(shot: Shot, time: number): Point {
  return add(shot.position, add(mul(shot.velocity, time), mul(shot.gravity, (time * time) / 2)));
}

export function toWorld(body: Mover, point: Point, time: number): Point {
  const facing = turned(turned(point, body.startAxis, body.startAngle), body.axis, body.turnRate * time);
  return add(facing, add(body.position, mul(body.velocity, time)));
}

export function toLocal(body: Mover, point: Point, time: number): Point {
  const offset = sub(point, add(body.position, mul(body.velocity, time)));
  return turned(turned(offset, body.axis, -body.turnRate * time), body.startAxis, -body.startAngle);
}

/** When the shell's centre first comes within `distance` of the surface: Infinity for never, NaN if it cannot tell. */
export function firstWithin(
  model: Model,
  body: Mover,
  shot: Shot,
  duration: number,
  distance: number,
  precision: number,
): number {
  const speed = size(sub(shot.velocity, body.velocity)) + size(shot.gravity) * duration;
  let time = 0;
  for (let creep = 0; creep < 30_000; creep++) {
    if (time > duration) return Infinity;
    const point = toLocal(body, shellAt(shot, time), time);
    const outside = size(point) - model.reach - distance;
    if (outside > 1e-3 * model.reach + precision) {
      time += outside / speed;
      continue;
    }
    const room = model.distance(point) - distance;
    if (room <= precision) return time;
    time += room / (speed + Math.abs(body.turnRate) * (size(point) + room));
  }
  return NaN;
}
