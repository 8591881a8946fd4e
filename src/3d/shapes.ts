import { capsuleGeometry } from "../collision/capsule.js";
import { Ball, Geometry } from "../collision/geometry.js";
import { BaseShape, type ShapeDescription } from "../collision/shape.js";
import { checkChoice, checkList, checkNumber, checkSize, checkWhole, refuse } from "../input/checks.js";
import { LARGEST_LENGTH, MOST_PRIMITIVES } from "../input/limits.js";
import { readPoints, readVector, toVectors } from "../input/vectors.js";
import { Vec } from "../math/vec.js";
import { BLOCK } from "./block.js";
import { Ground } from "./ground.js";
import { NOTHING } from "./nothing.js";
import { Scaled } from "./scaled.js";
import { Triangles } from "./triangles.js";
import type { Shape, Vector } from "./types.js";
import { boxEdges, capsuleLines, groundGrid, rings, triangleSides } from "./wireframes.js";

/** A copy that is any smaller gets triangles of its own. */
const LEAST_FACTOR = 1e-9;

class SolidShape extends BaseShape<Shape["kind"]> implements Shape {
  readonly dimensions = 3;
  readonly wireframe: () => Float32Array;
  readonly #scale: (factors: Vec) => Shape;

  constructor(
    kind: Shape["kind"],
    geometry: Geometry,
    made: () => object,
    wireframe: () => Float32Array,
    scale: (factors: Vec) => Shape,
  ) {
    super(kind, geometry, () => ({ kind, ...made() }));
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
    isPointsOnly: kind === "pointCloud",
    primitives: indices.length / 3,
  });
  const made = (): object => ({ points: Array.from(points), ...(kind === "mesh" && { indices: Array.from(indices) }) });
  const scale = (factors: Vec): Shape => {
    const { x, y, z } = factors;
    if (x === y && y === z && x >= LEAST_FACTOR) return enlarged(shape, x);
    const stretched = points.map((value, at) => value * (at % 3 === 0 ? x : at % 3 === 1 ? y : z));
    return faceted(kind, readCoordinates("scaled: positions", stretched), indices.slice());
  };
  const shape = new SolidShape(kind, geometry, made, () => triangleSides(triangles), scale);
  return shape;
}

/** The same shape at another size, which shares its triangles and their tree. */
function enlarged(shape: Shape, factor: number): Shape {
  const { surface, min, max, isPointsOnly, primitives } = shape.geometry;
  const [least, most] = [min, max].map((corner) => corner.clone().scale(factor));
  checkSize("scaled: the size", Math.max(least.largest(), most.largest()));
  const copy = new SolidShape(
    shape.kind,
    new Geometry(new Scaled(surface, factor), least, most, { isPointsOnly, primitives }),
    () => ({ kind: "scaled", factor }),
    () => shape.wireframe().map((value) => value * factor),
    (factors) => shape.scaled(factors.scale(factor)),
  );
  return Object.assign(copy, { original: shape });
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
    () => ({ radius }),
    () => rings(radius),
    ({ x, y, z }) => {
      const sizes = [x, y, z].map(Math.abs);
      if (Math.min(...sizes) >= 0.9999 * Math.max(...sizes)) return sphere(radius * sizes[0]);
      throw new RangeError(`scaled: a sphere needs factors of one size, but they are ${x}, ${y} and ${z}`);
    },
  );
}

/** A solid cylinder with round ends, along y. `length` is between the centres of its ends. */
export function capsule(radius: number, length: number): Shape {
  return new SolidShape(
    "capsule",
    capsuleGeometry(radius, length, 3),
    () => ({ radius, length }),
    () => capsuleLines(radius, length),
    ({ x, y, z }) => {
      const [across, deep] = [Math.abs(x), Math.abs(z)];
      if (Math.abs(across - deep) <= 1e-4 * across) return capsule(radius * across, length * Math.abs(y));
      throw new RangeError(`scaled: a capsule needs factors of one size along x and z, but they are ${x} and ${z}`);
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
    () => ({ width, height, depth }),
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
    checkMultiple("mesh: positions", positions, 9, 9 * MOST_PRIMITIVES);
    const inOrder = new Uint32Array(positions.length / 3).map((_, at) => at);
    return faceted("mesh", readCoordinates("mesh: positions", positions), inOrder);
  }
  checkMultiple("mesh: positions", positions, 3, 3 * MOST_PRIMITIVES);
  checkMultiple("mesh: indices", indices, 3, 3 * MOST_PRIMITIVES);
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
  return new SolidShape(
    "plane",
    geometry,
    () => ({}),
    groundGrid,
    ({ y }) => (y > 0 ? plane() : refuse("scaled: factors.y", "above 0 for a plane", y)),
  );
}

const MAKERS: Record<Shape["kind"] | "scaled" | "nothing", (description: ShapeDescription) => Shape> = {
  sphere: ({ radius }) => sphere(radius as number),
  box: ({ width, height, depth }) => box(width as number, height as number, depth as number),
  mesh: ({ points, indices }) => mesh(points as number[], checkList("indices", indices as number[], 0, Infinity)),
  pointCloud: ({ points }) => pointCloud(toVectors("points", points, 3)),
  capsule: ({ radius, length }) => capsule(radius as number, length as number),
  plane,
  nothing: () => NOTHING,
  scaled: ({ of, factor }) => {
    const size = checkNumber("factor", factor, LEAST_FACTOR, LARGEST_LENGTH);
    return of instanceof SolidShape ? of.scaled({ x: size, y: size, z: size }) : refuse("of", "an earlier shape", of);
  },
};

export function makeShape(description: ShapeDescription): Shape {
  return MAKERS[checkChoice("kind", description.kind, Object.keys(MAKERS)) as Shape["kind"]](description);
}
