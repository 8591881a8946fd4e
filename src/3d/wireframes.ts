import { FULL_TURN, Phase } from "../math/trig.js";
import type { Vec } from "../math/vec.js";
import type { Triangles } from "./triangles.js";

const RING_SIDES = 32;
/** The patch of a plane that is drawn: lines each side of the origin, and the gap between them. */
const GRID_LINES = 10;
const GRID_GAP = 10;

export function triangleSides({ points, indices }: Triangles): Float32Array {
  return new Float32Array(6 * indices.length).map((_, at) => {
    const corner = Math.floor(at / 6);
    const next = corner % 3 === 2 ? corner - 2 : corner + 1;
    return points[3 * indices[at % 6 < 3 ? corner : next] + (at % 3)];
  });
}

/** Corners are numbered by bits, one an axis, and an edge joins two that differ in one bit. */
export function boxEdges({ x, y, z }: Vec): Float32Array {
  const corner = (bits: number): number[] => [bits & 1 ? x : -x, bits & 2 ? y : -y, bits & 4 ? z : -z];
  const edgesFrom = (bits: number): number[] =>
    [1, 2, 4].flatMap((bit) => (bits & bit ? [] : [...corner(bits), ...corner(bits | bit)]));
  return Float32Array.from([0, 1, 2, 3, 4, 5, 6].flatMap(edgesFrom));
}

/** A ring round each axis. */
export function rings(radius: number): Float32Array {
  const lines: number[] = [];
  for (let axis = 0; axis < 3; axis++) {
    for (let end = 0; end < 2 * RING_SIDES; end++) {
      const { sin, cos } = new Phase().set((FULL_TURN * Math.ceil(end / 2)) / RING_SIDES);
      lines.push(...[0, radius * cos, radius * sin, 0, radius * cos].slice(axis, axis + 3));
    }
  }
  return Float32Array.from(lines);
}

/** The rings of a sphere that has been cut at its equator and pulled apart, and four lines that join the halves. */
export function capsuleLines(radius: number, length: number): Float32Array {
  const sphere = rings(radius);
  const lines: number[] = [];
  for (let at = 0; at < sphere.length; at += 6) {
    const [x, y, z, toX, toY, toZ] = sphere.subarray(at, at + 6);
    const shifts = y + toY === 0 ? [-length / 2, length / 2] : [(Math.sign(y + toY) * length) / 2];
    for (const shift of shifts) lines.push(x, y + shift, z, toX, toY + shift, toZ);
  }
  for (const side of [-radius, radius]) {
    lines.push(side, -length / 2, 0, side, length / 2, 0, 0, -length / 2, side, 0, length / 2, side);
  }
  return Float32Array.from(lines);
}

export function groundGrid(): Float32Array {
  const edge = GRID_LINES * GRID_GAP;
  const lines: number[] = [];
  for (let at = -edge; at <= edge; at += GRID_GAP) lines.push(at, 0, -edge, at, 0, edge, -edge, 0, at, edge, 0, at);
  return Float32Array.from(lines);
}
