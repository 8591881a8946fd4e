import { Ball, Geometry } from "../collision/geometry.js";
import { checkList, checkNumber, checkSize, checkWhole, refuse } from "../input/checks.js";
import { LARGEST_LENGTH, MOST_PARTS } from "../input/limits.js";
import { readPoints, readVector } from "../input/vectors.js";
import { Vec } from "../math/vec.js";
import { BaseShape } from "../world/shape.js";
import { BLOCK } from "./block.js";
import { Ground } from "./ground.js";
import { Triangles } from "./triangles.js";
import type { Shape, Vector } from "./types.js";
import { boxEdges, groundGrid, rings, triangleSides } from "./wireframes.js";

class SolidShape extends BaseShape<Shape["kind"]> implements Shape {
  readonly dimensions = 3;
  readonly wireframe: () => Float32Array;
  readonly #scale: (factors: Vec) => Shape;

  constructor(kind: Shape["kind"], geometry: Geometry, wireframe: () => Float32Array, scale: (factors: Vec) => Shape) {
    super(kind, geometry);
    this.wireframe = wireframe;
    this.#scale = scale;
  }

  scaled(factors: Vector): Shape {
    return this.#scale(readVector("scaled: factors", factors, 3, new Vec()));
  }
}

function faceted(kind: Shape["kind"], points: Float64Array, indices: Uint32Array): Shape {
  const triangles = new Triangles(points, indices);
  const geometry = Geometry.around(triangles, points, {
    bare: kind === "pointCloud",
    parts: indices.length / 3,
  });
  return new SolidShape(
    kind,
    geometry,
    () => triangleSides(triangles),
    ({ x, y, z }) => {
      const factors = [x, y, z];
      return faceted(
        kind,
        readCoordinates(
          "scaled: positions",
          points.map((value, at) => value * factors[at % 3]),
        ),
        indices.slice(),
      );
    },
  );
}

function readCoordinates(name: string, positions: ArrayLike<number>): Float64Array {
  const points = new Float64Array(positions.length);
  for (let at = 0; at < points.length; at++) {
    const value = positions[at];
    const isGood = typeof value === "number" && Math.abs(value) <= LARGEST_LENGTH;
    points[at] = isGood ? value : checkNumber(`${name}[${at}]`, value, -LARGEST_LENGTH, LARGEST_LENGTH);
  }
  return points;
}

function checkMultiple(name: string, list: ArrayLike<number>, multiple: number, most: number): void {
  if (checkList(name, list, multiple, most).length % multiple !== 0)
    refuse(`${name}.length`, `a multiple of ${multiple}`, list.length);
}

/** A solid sphere, centred on the body's origin. */
export function sphere(radius: number): Shape {
  const max = new Vec().set(checkSize("sphere: radius", radius), radius, radius);
  const geometry = new Geometry(new Ball(radius), max.clone().negate(), max, { convex: true, round: true });
  return new SolidShape(
    "sphere",
    geometry,
    () => rings(radius),
    ({ x, y, z }) => {
      const sizes = [x, y, z].map(Math.abs);
      if (Math.min(...sizes) >= 0.9999 * Math.max(...sizes)) return sphere(radius * sizes[0]);
      throw new RangeError(`scaled: a sphere needs factors of one size, but they are ${x}, ${y} and ${z}`);
    },
  );
}

/** A solid box, centred on the body's origin, with its sizes along x, y and z. */
export function box(width: number, height: number, depth: number): Shape {
  const max = new Vec()
    .set(checkSize("box: width", width), checkSize("box: height", height), checkSize("box: depth", depth))
    .scale(0.5);
  return new SolidShape(
    "box",
    new Geometry(BLOCK, max.clone().negate(), max, { convex: true }),
    () => boxEdges(max),
    ({ x, y, z }) => box(width * Math.abs(x), height * Math.abs(y), depth * Math.abs(z)),
  );
}

/**
 * A two-sided surface of triangles. Those with no area are harmless.
 * @param positions Flat xyz numbers.
 * @param indices Three points a triangle. Default: the points in order.
 */
export function mesh(positions: ArrayLike<number>, indices?: ArrayLike<number> | null): Shape {
  if (indices === undefined || indices === null) {
    checkMultiple("mesh: positions", positions, 9, 9 * MOST_PARTS);
    const inOrder = new Uint32Array(positions.length / 3).map((_, at) => at);
    return faceted("mesh", readCoordinates("mesh: positions", positions), inOrder);
  }
  checkMultiple("mesh: positions", positions, 3, 3 * MOST_PARTS);
  checkMultiple("mesh: indices", indices, 3, 3 * MOST_PARTS);
  const last = positions.length / 3 - 1;
  const corners = new Uint32Array(indices.length);
  for (let at = 0; at < corners.length; at++) {
    const index = indices[at];
    if (typeof index === "number") corners[at] = index;
    if (corners[at] !== index || index > last) checkWhole(`mesh: indices[${at}]`, index, 0, last);
  }
  return faceted("mesh", readCoordinates("mesh: positions", positions), corners);
}

/** Bare points, which only a shell's radius or fuse can reach. */
export function pointCloud(points: ArrayLike<Vector>): Shape {
  const flat = readPoints("pointCloud: points", points, 3, 1);
  return faceted(
    "pointCloud",
    flat,
    new Uint32Array(flat.length).map((_, at) => at / 3),
  );
}

/** All that lies below y = 0 in the body's frame: sea or ground. */
export function plane(): Shape {
  const min = new Vec().set(-Infinity, -Infinity, -Infinity);
  const geometry = new Geometry(new Ground(), min, new Vec().set(Infinity, 0, Infinity), { convex: true });
  return new SolidShape("plane", geometry, groundGrid, ({ y }) =>
    y > 0 ? plane() : refuse("scaled: factors.y", "above 0 for a plane", y),
  );
}
