import type { Polygon, RoundedRectangle, ShapePrimitive, Triangle } from "pixi.js";
import { IDENTITY } from "../adapter/flat/affine.js";
import { framed, type Outline, pairUp } from "../adapter/flat/outline.js";

/** Sides that stand in for each corner of a rounded rectangle. */
const CORNER_SIDES = 8;

/** `undefined` for a path too short to draw, and for a hit area that is only a `contains` function. */
export function outlineOfPrimitive(shape: ShapePrimitive, isLine = false): Outline | undefined {
  switch (shape.type) {
    case "rectangle":
    case "circle":
    case "ellipse": {
      const { x, y, width, height } = shape.getBounds();
      return framed(shape.type === "rectangle" ? "rectangle" : "ellipse", width, height, x, y);
    }
    case "roundedRectangle":
      return roundedOutline(shape as RoundedRectangle);
    case "triangle": {
      const { x, y, x2, y2, x3, y3 } = shape as Triangle;
      return { kind: "polygon", points: pairUp([x, y, x2, y2, x3, y3]), map: IDENTITY };
    }
    case "polygon": {
      const { points, closePath = true } = shape as Polygon;
      const kind = (isLine && !closePath) || points.length < 6 ? "polyline" : "polygon";
      return points.length < 4 ? undefined : { kind, points: pairUp(points), map: IDENTITY };
    }
    default:
      return undefined;
  }
}

function roundedOutline({ x, y, width, height, radius: wanted }: RoundedRectangle): Outline {
  const radius = Math.max(Math.min(wanted, width / 2, height / 2), 0);
  const [left, top, right, bottom] = [x + radius, y + radius, x + width - radius, y + height - radius];
  const points = pairUp([right, bottom, left, bottom, left, top, right, top]).flatMap((centre, corner) =>
    Array.from({ length: CORNER_SIDES + 1 }, (_, side) => {
      const angle = ((corner + side / CORNER_SIDES) * Math.PI) / 2;
      return { x: centre.x + radius * Math.cos(angle), y: centre.y + radius * Math.sin(angle) };
    }),
  );
  return { kind: "polygon", points, map: IDENTITY };
}
