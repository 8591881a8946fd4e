import { box, circle, pointCloud, polygon, polyline, type Shape, type Vector } from "../2d/index.js";
import { ShapeCache } from "../adapter/shape-cache.js";
import { type Affine, compose, determinant, IDENTITY, isNear, mapPoint, scale, shift } from "./affine.js";

/** An outline that can still be stretched, which a finished shape cannot. */
export type Figure =
  | { readonly kind: "polygon" | "polyline" | "pointCloud"; readonly points: readonly Vector[]; readonly map: Affine }
  /** The unit circle, or the square from −1 to 1, under `map`. */
  | { readonly kind: "ellipse" | "rectangle"; readonly map: Affine };

/** Sides of the polygon that stands in for an ellipse: it falls short by at most 0.12% of the longer radius. */
const ELLIPSE_SIDES = 64;

const UNIT_POINTS: Record<"ellipse" | "rectangle", Vector[]> = {
  ellipse: Array.from({ length: ELLIPSE_SIDES }, (_, side) => {
    const angle = (2 * Math.PI * side) / ELLIPSE_SIDES;
    return { x: Math.cos(angle), y: Math.sin(angle) };
  }),
  rectangle: [
    { x: -1, y: -1 },
    { x: 1, y: -1 },
    { x: 1, y: 1 },
    { x: -1, y: 1 },
  ],
};

const shapes = new ShapeCache<Shape>();

/** The rectangle from the origin to (width, height), or the ellipse that fits it. */
export function framed(kind: "ellipse" | "rectangle", width: number, height: number): Figure {
  return { kind, map: compose(shift(width / 2, height / 2), scale(width / 2, height / 2)) };
}

export function mapFigure(map: Affine, figure: Figure): Figure {
  return { ...figure, map: compose(map, figure.map) };
}

/** Takes a finished shape apart again. */
export function figureOfShape(shape: Shape): Figure {
  const points = shape.outlines().flat();
  switch (shape.kind) {
    case "circle": {
      const radius = Math.hypot(points[0].x, points[0].y);
      return { kind: "ellipse", map: scale(radius, radius) };
    }
    case "box":
      return { kind: "rectangle", map: scale(Math.abs(points[0].x), Math.abs(points[0].y)) };
    case "polygon":
    case "polyline":
    case "pointCloud":
      return { kind: shape.kind, points, map: IDENTITY };
    default:
      throw new RangeError(`a ${shape.kind} shape cannot be scaled or flipped; add it with world.addBody instead`);
  }
}

/** Equal figures get the same shape. */
export function shapeOf(figure: Figure): Shape {
  return shapes.get(JSON.stringify(figure), () => build(figure));
}

function build(figure: Figure): Shape {
  const { a, b, c, d, x, y } = figure.map;
  // Tweens often start or end at a scale of 0, when there is nothing to see or to hit.
  if (determinant(figure.map) === 0) return pointCloud([{ x, y }]);
  if (isNear(x, 0) && isNear(y, 0)) {
    const isRound = isNear(a * a + b * b, c * c + d * d) && isNear(a * c + b * d, 0);
    if (figure.kind === "ellipse" && isRound) return circle(Math.hypot(a, b));
    if (figure.kind === "rectangle" && isNear(b, 0) && isNear(c, 0)) return box(2 * Math.abs(a), 2 * Math.abs(d));
  }
  const points = ("points" in figure ? figure.points : UNIT_POINTS[figure.kind]).map((point) =>
    mapPoint(figure.map, point),
  );
  if (figure.kind === "polyline") return polyline(points);
  return figure.kind === "pointCloud" ? pointCloud(points) : polygon(points);
}

/** Splits a figure into a place and a shape about its own origin, so that copies in many places share the shape. */
export function centred(figure: Figure): { position: Vector; shape: Shape } {
  const { x, y } = figure.map;
  return { position: { x, y }, shape: shapeOf({ ...figure, map: { ...figure.map, x: 0, y: 0 } }) };
}
