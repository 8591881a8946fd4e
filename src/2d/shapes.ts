import { BOX_OUTLINE } from "../collision/box-outline.js";
import { capsuleGeometry } from "../collision/capsule.js";
import type { Contact, Path } from "../collision/contact.js";
import { Edge, type EdgeVisitor, type Outline } from "../collision/edge.js";
import { Ball, Geometry } from "../collision/geometry.js";
import { BaseShape, type ShapeDescription } from "../collision/shape.js";
import { checkChoice, checkSize } from "../input/checks.js";
import { readPoints, toVectors } from "../input/vectors.js";
import { FULL_TURN, Phase } from "../math/trig.js";
import { Vec } from "../math/vec.js";
import { Chain, type Joining } from "./chain.js";
import { NOTHING } from "./nothing.js";
import { tilesFromDescription } from "./tiles.js";
import type { Shape, Vector } from "./types.js";

const CIRCLE_SIDES = 32;

type Lines = readonly (readonly Vector[])[];

class FixedShape extends BaseShape<Shape["kind"]> implements Shape {
  readonly dimensions = 2;
  readonly #draw: () => Lines;
  #lines: Lines | undefined;

  constructor(kind: Shape["kind"], geometry: Geometry<Outline>, made: () => object, draw: () => Lines) {
    super(kind, geometry, () => ({ kind, ...made() }));
    this.#draw = draw;
  }

  outlines(): Lines {
    this.#lines ??= this.#draw();
    return this.#lines;
  }
}

class Circle extends Ball implements Outline {
  visitEdges(path: Path, contact: Contact, visit: EdgeVisitor): boolean {
    const edge = new Edge();
    edge.thickness = this.radius;
    return visit(path, edge, contact);
  }
}

function chain(kind: Shape["kind"], flat: Float64Array, joining: Joining): Shape {
  const geometry = Geometry.around(new Chain(flat, joining), flat, {
    isPointsOnly: joining === "none",
    primitives: flat.length / 3,
  });
  const made = (): object => ({ points: Array.from(flat).filter((_, at) => at % 3 < 2) });
  return new FixedShape(kind, geometry, made, () => {
    const points = Array.from({ length: flat.length / 3 }, (_, index) => ({
      x: flat[3 * index],
      y: flat[3 * index + 1],
    }));
    if (joining === "none") return points.map((point) => [point]);
    return [joining === "ring" ? [...points, points[0]] : points];
  });
}

/** The corners of so many sides of a drawn circle, from +x. */
function arc(radius: number, sides: number): Vector[] {
  return Array.from({ length: sides + 1 }, (_, side) => {
    const { sin, cos } = new Phase().set((FULL_TURN * side) / CIRCLE_SIDES);
    return { x: radius * cos, y: radius * sin };
  });
}

/** A solid circle, centred on the body's origin. */
export function circle(radius: number): Shape {
  const max = new Vec().set(checkSize("circle: radius", radius), radius, 0);
  const geometry = new Geometry(new Circle(radius), max.clone().negate(), max, { convex: true, round: true });
  return new FixedShape(
    "circle",
    geometry,
    () => ({ radius }),
    () => [arc(radius, CIRCLE_SIDES)],
  );
}

/** A solid rectangle, centred on the body's origin. `width` is along x. */
export function box(width: number, height: number): Shape {
  const x = checkSize("box: width", width) / 2;
  const y = checkSize("box: height", height) / 2;
  const geometry = new Geometry(BOX_OUTLINE, new Vec().set(-x, -y, 0), new Vec().set(x, y, 0), { convex: true });
  return new FixedShape(
    "box",
    geometry,
    () => ({ width, height }),
    () => [
      [
        { x: -x, y: -y },
        { x, y: -y },
        { x, y },
        { x: -x, y },
        { x: -x, y: -y },
      ],
    ],
  );
}

/** A solid rectangle with round ends, along y. `length` is between the centres of its ends. */
export function capsule(radius: number, length: number): Shape {
  const draw = (): Lines => {
    const end = (sign: number): Vector[] =>
      arc(radius, CIRCLE_SIDES / 2).map(({ x, y }) => ({ x: sign * x, y: sign * (y + length / 2) }));
    return [[...end(1), ...end(-1), end(1)[0]]];
  };
  return new FixedShape("capsule", capsuleGeometry(radius, length, 2), () => ({ radius, length }), draw);
}

/** A solid outline of three or more points. It may be concave, wind either way, and repeat points. */
export function polygon(points: ArrayLike<Vector>): Shape {
  return chain("polygon", readPoints("polygon: points", points, 2, 3), "ring");
}

/** An open, two-sided line through two or more points. */
export function polyline(points: ArrayLike<Vector>): Shape {
  return chain("polyline", readPoints("polyline: points", points, 2, 2), "line");
}

/** Bare points, which only a shell's radius or fuse can reach. */
export function pointCloud(points: ArrayLike<Vector>): Shape {
  return chain("pointCloud", readPoints("pointCloud: points", points, 2, 1), "none");
}

const MAKERS: Record<Shape["kind"] | "nothing", (description: ShapeDescription) => Shape> = {
  nothing: () => NOTHING,
  capsule: ({ radius, length }) => capsule(radius as number, length as number),
  circle: ({ radius }) => circle(radius as number),
  box: ({ width, height }) => box(width as number, height as number),
  polygon: ({ points }) => polygon(toVectors("points", points, 2)),
  polyline: ({ points }) => polyline(toVectors("points", points, 2)),
  pointCloud: ({ points }) => pointCloud(toVectors("points", points, 2)),
  tiles: tilesFromDescription,
};

export function makeShape(description: ShapeDescription): Shape {
  return MAKERS[checkChoice("kind", description.kind, Object.keys(MAKERS)) as Shape["kind"]](description);
}
