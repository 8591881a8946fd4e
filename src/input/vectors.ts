import type { Dimensions } from "../math/space.js";
import { Vec } from "../math/vec.js";
import { checkList, checkNumber, isObject, refuse } from "./checks.js";
import { LARGEST_LENGTH, MOST_PRIMITIVES } from "./limits.js";

function isWithin(value: unknown, limit: number): value is number {
  return typeof value === "number" && Math.abs(value) <= limit;
}

/** Copies a game's vector into `out`. Returns false, with `out` untouched, if it is no good. */
function copyVector(value: unknown, dimensions: Dimensions, limit: number, out: Vec): boolean {
  if (typeof value !== "object" || value === null) return false;
  const { x, y } = value as Vec;
  const z = dimensions === 3 ? (value as Vec).z : 0;
  if (!(isWithin(x, limit) && isWithin(y, limit) && isWithin(z, limit))) return false;
  out.set(x, y, z);
  return true;
}

function refuseVector(name: string, value: unknown, dimensions: Dimensions, limit: number): never {
  const axes = ["x", "y", "z"].slice(0, dimensions);
  if (isObject(value)) for (const axis of axes) checkNumber(`${name}.${axis}`, value[axis], -limit, limit);
  refuse(name, `a vector { ${axes.join(", ")} }`, value, TypeError);
}

export function readVector(
  name: string,
  value: unknown,
  dimensions: Dimensions,
  out = new Vec(),
  limit = LARGEST_LENGTH,
): Vec {
  return copyVector(value, dimensions, limit, out) ? out : refuseVector(name, value, dimensions, limit);
}

/** Copies a list of vectors into flat xyz numbers. */
export function readPoints(
  name: string,
  points: ArrayLike<unknown>,
  dimensions: Dimensions,
  least: number,
): Float64Array {
  const flat = new Float64Array(3 * checkList(name, points, least, MOST_PRIMITIVES).length);
  const point = new Vec();
  for (let index = 0; index < points.length; index++) {
    if (!copyVector(points[index], dimensions, LARGEST_LENGTH, point)) {
      refuseVector(`${name}[${index}]`, points[index], dimensions, LARGEST_LENGTH);
    }
    point.write(flat, 3 * index);
  }
  return flat;
}

/** Turns flat coordinates into vectors, which have yet to be checked. */
export function toVectors(name: string, flat: unknown, dimensions: Dimensions): { x: number; y: number; z: number }[] {
  const list = checkList(name, flat as number[], 0, dimensions * MOST_PRIMITIVES);
  return Array.from({ length: Math.ceil(list.length / dimensions) }, (_, index) => {
    const at = index * dimensions;
    return { x: list[at], y: list[at + 1], z: list[at + 2] };
  });
}
