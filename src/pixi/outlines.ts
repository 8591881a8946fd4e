import type {
  BoundsData,
  Container,
  Graphics,
  Polygon,
  RoundedRectangle,
  ShapePrimitive,
  ShapePrimitiveWithHoles,
  StrokeAttributes,
  Triangle,
} from "pixi.js";
import { IDENTITY } from "../adapter/flat/affine.js";
import { cornersOf, framed, mapOutline, type Outline, pairUp } from "../adapter/flat/outline.js";
import { withHoles } from "./holes.js";
import { bandOf } from "./strokes.js";

/** Sides that stand in for each corner of a rounded rectangle. */
const CORNER_SIDES = 8;

/** By the last instruction of a drawing, which is a new object after every edit. */
const drawings = new WeakMap<object, Outline[]>();

/** The outline of a container in its own frame; `undefined` if only its children have one. */
export function outlinesOfContainer(container: Container): Outline[] | undefined {
  const hitArea = container.hitArea && outlineOfPrimitive(container.hitArea as ShapePrimitive);
  if (hitArea) return [hitArea];
  if (container.renderPipeId === "graphics") return outlinesOfGraphics(container as Graphics);
  // `visualBounds` leave out what an atlas has trimmed.
  const { visualBounds, bounds } = container as { visualBounds?: BoundsData; bounds?: BoundsData };
  const drawn = visualBounds ?? bounds;
  if (!drawn) return undefined;
  const [width, height] = [drawn.maxX - drawn.minX, drawn.maxY - drawn.minY];
  return width > 0 && height > 0 ? [framed("rectangle", width, height, drawn.minX, drawn.minY)] : [];
}

/** The filled shapes, largest first; or, in a drawing that has none, what is stroked. */
function outlinesOfGraphics({ context: { instructions } }: Graphics): Outline[] {
  const last = instructions.at(-1);
  if (!last) return [];
  const known = drawings.get(last);
  if (known) return known;

  const action = instructions.some((instruction) => instruction.action === "fill") ? "fill" : "stroke";
  const outlines = instructions
    .flatMap((instruction) => {
      if (instruction.action !== action) return [];
      const { path, hole, style } = instruction.data;
      const [shapes, holes] = [path.shapePath.shapePrimitives, hole?.shapePath.shapePrimitives ?? []];
      if (instruction.action === "stroke")
        return [...shapes, ...holes].flatMap((shape) => strokedOutlines(shape, style as StrokeAttributes));
      // PixiJS cuts the holes from the last shape alone.
      return shapes.flatMap((shape) => filledOutlines(shape, hole && shape === shapes.at(-1) ? holes : shape.holes));
    })
    .map((outline) => ({ outline, size: boundedAreaOf(outline) }))
    .sort((first, second) => second.size - first.size)
    .map(({ outline }) => outline);
  drawings.set(last, outlines);
  return outlines;
}

function filledOutlines(primitive: ShapePrimitiveWithHoles, holes: ShapePrimitiveWithHoles[] = []): Outline[] {
  // PixiJS gives holes no transform.
  const cuts = holes.flatMap(({ shape }) => outlineOfPrimitive(shape) ?? []).map(cornersOf);
  return placedOutlines(primitive, false).map((outline) =>
    cuts.length > 0 ? { kind: "polygon", points: withHoles(cornersOf(outline), cuts), map: IDENTITY } : outline,
  );
}

function strokedOutlines(primitive: ShapePrimitiveWithHoles, style: StrokeAttributes): Outline[] {
  return placedOutlines(primitive, true).flatMap((outline): Outline[] => {
    const [path, isClosed] = [cornersOf(outline), outline.kind !== "polyline"];
    if (style.pixelLine) return [{ kind: "polyline", points: isClosed ? [...path, path[0]] : path, map: IDENTITY }];
    const points = bandOf(path, isClosed, style);
    return points ? [{ kind: "polygon", points, map: IDENTITY }] : [];
  });
}

function placedOutlines({ shape, transform }: ShapePrimitiveWithHoles, isLine: boolean): Outline[] {
  const outline = outlineOfPrimitive(shape, isLine);
  return outline
    ? [mapOutline(transform ? { ...transform, x: transform.tx, y: transform.ty } : IDENTITY, outline)]
    : [];
}

function boundedAreaOf(outline: Outline): number {
  const corners = cornersOf(outline);
  const spanOf = (axis: "x" | "y"): number =>
    corners.reduce((most, corner) => Math.max(most, corner[axis]), -Infinity) -
    corners.reduce((least, corner) => Math.min(least, corner[axis]), Infinity);
  return spanOf("x") * spanOf("y");
}

/** `undefined` for a path too short to draw, and for a hit area that is only a `contains` function. */
function outlineOfPrimitive(shape: ShapePrimitive, isLine = false): Outline | undefined {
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
