import { box, capsule, circle, pointCloud, polygon, polyline, type Shape, type Vector } from "../../2d/index.js";
import { isSamePoint } from "../poses.js";
import { ShapeCache } from "../shape-cache.js";
import { type Affine, compose, IDENTITY, isNear, isSameMap, mapPoint, scale } from "./affine.js";

/** The description of a 2D shape under an affine map. Unlike a `Shape`, it can still be scaled and sheared. */
export type Outline =
  | { readonly kind: "polygon" | "polyline" | "pointCloud"; readonly points: readonly Vector[]; readonly map: Affine }
  /** A capsule, with the polygon that stands in for it when it is scaled unevenly or moved off its centre. */
  | {
      readonly kind: "capsule";
      readonly radius: number;
      readonly length: number;
      readonly points: readonly Vector[];
      readonly map: Affine;
    }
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

/** The rectangle with its top-left corner at (x, y), or the ellipse that fits it. */
export function framed(kind: "ellipse" | "rectangle", width: number, height: number, x = 0, y = 0): Outline {
  return { kind, map: { a: width / 2, b: 0, c: 0, d: height / 2, x: x + width / 2, y: y + height / 2 } };
}

export function mapOutline(map: Affine, outline: Outline): Outline {
  const mapped = compose(map, outline.map);
  const { a, b, c, d } = mapped;
  const isCircle = outline.kind === "ellipse" && isNear(Math.hypot(a, b), Math.hypot(c, d)) && isNear(a * c + b * d, 0);
  // A circle is the same outline however it is turned.
  const radius = isCircle ? Math.hypot(a, b) : 0;
  return { ...outline, map: isCircle ? { ...mapped, a: radius, b: 0, c: 0, d: radius } : mapped };
}

/** The outline that would build a shape. */
export function outlineOfShape(shape: Shape): Outline {
  const points = shape.outlines().flat();
  switch (shape.kind) {
    case "circle": {
      const radius = Math.hypot(points[0].x, points[0].y);
      return { kind: "ellipse", map: scale(radius, radius) };
    }
    case "box":
      return { kind: "rectangle", map: scale(Math.abs(points[0].x), Math.abs(points[0].y)) };
    case "capsule":
      // The first corner is where the round end meets the straight side.
      return { kind: "capsule", radius: points[0].x, length: 2 * points[0].y, points, map: IDENTITY };
    case "polygon":
    case "polyline":
    case "pointCloud":
      return { kind: shape.kind, points, map: IDENTITY };
    default:
      throw new RangeError(`a ${shape.kind} shape cannot be scaled or flipped; add it with world.addBody instead`);
  }
}

/** Equal outlines get the same shape. */
export function shapeOf(outline: Outline): Shape {
  const { a, b, c, d, x, y } = outline.map;
  const map = { a: rounded(a), b: rounded(b), c: rounded(c), d: rounded(d), x: rounded(x), y: rounded(y) };
  const key = `${outline.kind} ${map.a} ${map.b} ${map.c} ${map.d} ${map.x} ${map.y}`;
  if (!("points" in outline)) return shapes.get(key, () => build({ ...outline, map }));
  const points = outline.points.map((point) => ({ x: rounded(point.x), y: rounded(point.y) }));
  return shapes.get(key + points.map((point) => ` ${point.x},${point.y}`), () => build({ ...outline, points, map }));
}

/** To twelve decimals, which leaves out the error that builds up as a node turns. */
function rounded(value: number): number {
  return Math.round(value * 1e12) / 1e12 + 0;
}

export function isSameOutline(first: Outline, second: Outline): boolean {
  if (first.kind !== second.kind || !isSameMap(first.map, second.map)) return false;
  if (!("points" in first && "points" in second) || first.points === second.points) return true;
  const others = second.points;
  return first.points.length === others.length && first.points.every((point, at) => isSamePoint(point, others[at]));
}

/** Points from a flat list of coordinates. */
export function pairUp(numbers: ArrayLike<number>): Vector[] {
  return Array.from({ length: numbers.length / 2 }, (_, index) => ({
    x: numbers[2 * index],
    y: numbers[2 * index + 1],
  }));
}

export function cornersOf(outline: Outline): Vector[] {
  return ("points" in outline ? outline.points : UNIT_POINTS[outline.kind]).map((point) =>
    mapPoint(outline.map, point),
  );
}

function build(outline: Outline): Shape {
  const { a, b, c, d, x, y } = outline.map;
  if (isNear(x, 0) && isNear(y, 0)) {
    if (outline.kind === "ellipse" && a === d && b === 0 && c === 0) return circle(Math.abs(a));
    if (outline.kind === "capsule" && a === d && b === 0 && c === 0)
      return capsule(a * outline.radius, a * outline.length);
    const isSquare = (isNear(b, 0) && isNear(c, 0)) || (isNear(a, 0) && isNear(d, 0));
    if (outline.kind === "rectangle" && isSquare) return box(2 * Math.abs(a + c), 2 * Math.abs(b + d));
  }
  const points = cornersOf(outline);
  if (outline.kind === "polyline") return polyline(points);
  return outline.kind === "pointCloud" ? pointCloud(points) : polygon(points);
}

/** Splits an outline into a place and a shape about its own origin, so that copies in many places share the shape. */
export function centred(outline: Outline): { position: Vector; shape: Shape } {
  const { x, y } = outline.map;
  return { position: { x, y }, shape: shapeOf({ ...outline, map: { ...outline.map, x: 0, y: 0 } }) };
}
