import type Phaser from "phaser";
import type { Vector } from "../2d/index.js";
import { compose, shift } from "./affine.js";
import { type Figure, framed, mapFigure } from "./figure.js";
import type { Pictured } from "./scene-object.js";

/** The outline of an object in its own unscaled pixels, with its origin point at (0, 0). */
export function figureOfObject(object: Pictured): Figure {
  const { width = 0, height = 0, displayOriginX = 0, displayOriginY = 0 } = object;
  const map = shift(-displayOriginX, -displayOriginY);
  if (isLine(object)) {
    const { x1, y1, x2, y2 } = object.geom;
    return { kind: "polyline", points: pairUp([x1, y1, x2, y2]), map };
  }
  if (object.type === "Ellipse" || isWholeCircle(object)) return mapFigure(map, framed("ellipse", width, height));
  if (isCurve(object)) {
    // A Curve is drawn from the corner of its bounds, and its path ends with a return to the start.
    const { x, y } = object.geom.getBounds(undefined, object.smoothness);
    const points = pairUp(object.pathData.slice(0, -2));
    return { kind: object.isFilled ? "polygon" : "polyline", points, map: compose(map, shift(-x, -y)) };
  }
  if (hasPath(object)) return { kind: "polygon", points: pairUp(object.pathData), map };
  return mapFigure(map, framed("rectangle", width, height));
}

/** False for Graphics, a Container without `setSize`, and whatever else does not know how large it is. */
export function hasOutline(object: Pictured): boolean {
  return isLine(object) || (Boolean(object.width) && Boolean(object.height));
}

function isLine(object: Pictured): object is Phaser.GameObjects.Line {
  return object.type === "Line";
}

function isCurve(object: Pictured): object is Phaser.GameObjects.Curve {
  return object.type === "Curve";
}

function isWholeCircle(object: Pictured): boolean {
  if (object.type !== "Arc") return false;
  const { startAngle, endAngle } = object as Phaser.GameObjects.Arc;
  return Math.abs(endAngle - startAngle) >= 360;
}

function hasPath(object: Pictured): object is Phaser.GameObjects.Shape {
  return ["Arc", "Polygon", "Star", "Triangle"].includes(object.type);
}

function pairUp(numbers: readonly number[]): Vector[] {
  return Array.from({ length: numbers.length / 2 }, (_, index) => ({
    x: numbers[2 * index],
    y: numbers[2 * index + 1],
  }));
}
