import type {
  FillInstruction,
  Graphics,
  Matrix,
  ShapePrimitiveWithHoles,
  StrokeAttributes,
  StrokeInstruction,
} from "pixi.js";
import { boundsAround } from "../adapter/bounds.js";
import type { ChangeDetector } from "../adapter/change-detector.js";
import { type Affine, IDENTITY, isNear } from "../adapter/flat/affine.js";
import { cornersOf, framed, mapOutline, type Outline } from "../adapter/flat/outline.js";
import { polygonDifference } from "../adapter/flat/polygon-difference.js";
import { outlineOfPrimitive } from "./primitives.js";
import { bandOf, outerEdgeOf } from "./strokes.js";

type Instruction = Graphics["context"]["instructions"][number];

/** By a drawing's last instruction, so that all the Graphics which share a context share its outlines. */
const cache = new WeakMap<Instruction, { cuts: number; outlines: Outline[] }>();

/** Every edit adds an instruction, but for `cut`, which adds a hole to one of the last two. */
export function watchGraphics({ context: { instructions } }: Graphics, detector: ChangeDetector): void {
  detector.reference(instructions[instructions.length - 1]);
  detector.number(countRecentCuts(instructions));
}

/** Everything that a Graphics fills, strokes or textures, largest first. */
export function outlinesOfGraphics({ context: { instructions } }: Graphics): Outline[] {
  const last = instructions.at(-1);
  if (!last) return [];
  const cuts = countRecentCuts(instructions);
  const known = cache.get(last);
  if (known?.cuts === cuts) return known.outlines;

  const outlines = instructions
    .flatMap((instruction, index) =>
      outlinesOfInstruction(instruction, instructions[index - 1], instructions[index + 1]),
    )
    .map((outline) => ({ outline, size: boundedAreaOf(outline) }))
    .sort((first, second) => second.size - first.size)
    .map(({ outline }) => outline);
  cache.set(last, { cuts, outlines });
  return outlines;
}

function countRecentCuts(instructions: readonly Instruction[]): number {
  let cuts = 0;
  for (let index = Math.max(instructions.length - 2, 0); index < instructions.length; index++) {
    const instruction = instructions[index];
    if (instruction.action !== "texture") cuts += instruction.data.hole?.instructions.length ?? 0;
  }
  return cuts;
}

function outlinesOfInstruction(instruction: Instruction, before?: Instruction, after?: Instruction): Outline[] {
  if (instruction.action === "texture") {
    const { dx, dy, dw, dh, transform } = instruction.data;
    return [mapOutline(affineOf(transform), framed("rectangle", dw, dh, dx, dy))];
  }
  const { path, hole, style } = instruction.data;
  const [shapes, holes] = [path.shapePath.shapePrimitives, hole?.shapePath.shapePrimitives ?? []];
  // A shape that is both filled and stroked becomes one outline, which the stroke makes.
  const isPaired = [before, after].some((other) => other && isFillAndStroke(instruction, other));
  if (instruction.action === "stroke") {
    const stroke = style as StrokeAttributes;
    return [...shapes, ...holes].flatMap((shape) => (isPaired && withBorder(shape, stroke)) || strokeOf(shape, stroke));
  }
  return shapes
    .filter((shape) => !(isPaired && isSolidConvex(shape)))
    .flatMap((shape) => fillOf(shape, [...holes, ...(shape.holes ?? [])]));
}

/** True for a fill and a stroke of the same path, with nothing cut from either. */
function isFillAndStroke(first: FillInstruction | StrokeInstruction, second: Instruction): boolean {
  if (second.action === "texture" || second.action === first.action) return false;
  return first.data.path === second.data.path && !first.data.hole && !second.data.hole;
}

function isSolidConvex({ shape, holes }: ShapePrimitiveWithHoles): boolean {
  return shape.type !== "polygon" && !holes?.length;
}

function fillOf(primitive: ShapePrimitiveWithHoles, holes: ShapePrimitiveWithHoles[]): Outline[] {
  const outline = placed(primitive, false);
  if (!outline || holes.length === 0 || outline.kind === "polyline") return outline ? [outline] : [];
  // PixiJS gives holes no transform.
  const cuts = holes.flatMap(({ shape }) => outlineOfPrimitive(shape) ?? []).map(cornersOf);
  return polygonDifference(cornersOf(outline), cuts).map((points) => ({ kind: "polygon", points, map: IDENTITY }));
}

function strokeOf(primitive: ShapePrimitiveWithHoles, style: StrokeAttributes): Outline[] {
  const outline = placed(primitive, true);
  if (!outline) return [];
  const [path, isClosed] = [cornersOf(outline), outline.kind !== "polyline"];
  if (style.pixelLine) return [{ kind: "polyline", points: isClosed ? [...path, path[0]] : path, map: IDENTITY }];
  const points = bandOf(path, isClosed, style);
  return points ? [{ kind: "polygon", points, map: IDENTITY }] : [];
}

/** A filled convex shape, grown by the outer side of its stroke. A circle stays a true circle. */
function withBorder(primitive: ShapePrimitiveWithHoles, style: StrokeAttributes): Outline[] | undefined {
  const outline = isSolidConvex(primitive) ? placed(primitive, false) : undefined;
  if (!outline) return undefined;
  const { width = 1, alignment = 0.5, pixelLine } = style;
  const border = pixelLine ? 0 : width * (1 - alignment);
  const { kind, map } = outline;
  if (border === 0) return [outline];
  if (kind === "ellipse" && isNear(map.a, map.d) && map.b === 0 && map.c === 0) {
    return [{ kind, map: { ...map, a: map.a + border, d: map.d + border } }];
  }
  return [{ kind: "polygon", points: outerEdgeOf(cornersOf(outline), border, style), map: IDENTITY }];
}

function placed({ shape, transform }: ShapePrimitiveWithHoles, isLine: boolean): Outline | undefined {
  const outline = outlineOfPrimitive(shape, isLine);
  return outline && mapOutline(transform ? affineOf(transform) : IDENTITY, outline);
}

function affineOf({ a, b, c, d, tx, ty }: Matrix): Affine {
  return { a, b, c, d, x: tx, y: ty };
}

function boundedAreaOf(outline: Outline): number {
  const bounds = boundsAround(cornersOf(outline));
  return bounds ? (bounds.max[0] - bounds.min[0]) * (bounds.max[1] - bounds.min[1]) : 0;
}
