import type { BoundsData, Container, Graphics, ShapePrimitive } from "pixi.js";
import type { ChangeDetector } from "../adapter/change-detector.js";
import { framed, type Outline } from "../adapter/flat/outline.js";
import { outlinesOfGraphics, watchGraphics } from "./graphics.js";
import { outlineOfPrimitive } from "./primitives.js";

/**
 * The `renderPipeId` of each kind of view that draws one picture, for which its bounds can stand. The bounds of any
 * other view, such as a tile map, may hold mostly empty space.
 */
const PICTURES = new Set([
  "sprite",
  "tilingSprite",
  "nineSliceSprite",
  "text",
  "bitmapText",
  "htmlText",
  "mesh",
  "dom",
  "spine",
]);

/** The outlines of what a container itself draws, in its own frame, or of its hit area. */
export function outlinesOfContainer(container: Container): readonly Outline[] {
  const hitArea = hitAreaOf(container);
  if (hitArea) return [hitArea];
  const kind = container.renderPipeId;
  if (isGraphics(container)) return outlinesOfGraphics(container);
  const drawn = drawnBoundsOf(container);
  if (!drawn || !(drawn.maxX > drawn.minX && drawn.maxY > drawn.minY)) return [];
  if (!PICTURES.has(kind)) {
    throw new RangeError(
      `what a "${kind}" draws cannot be read, and its bounds may be mostly empty; pass a shape or give it a hitArea, ` +
        "or leave it out with filter. For a tile map, use world.addBody with tiles() from gunnery/2d",
    );
  }
  return [framed("rectangle", drawn.maxX - drawn.minX, drawn.maxY - drawn.minY, drawn.minX, drawn.minY)];
}

/** `undefined` for a hit area that is only a `contains` function. */
export function hitAreaOf({ hitArea }: Container): Outline | undefined {
  return hitArea ? outlineOfPrimitive(hitArea as ShapePrimitive) : undefined;
}

export function watchContainer(container: Container, detector: ChangeDetector): void {
  const { hitArea } = container;
  if (hitArea) watchHitArea(hitArea as ShapePrimitive, detector);
  if (isGraphics(container)) {
    watchGraphics(container, detector);
    return;
  }
  const drawn = drawnBoundsOf(container);
  if (!drawn) return;
  detector.number(drawn.minX);
  detector.number(drawn.minY);
  detector.number(drawn.maxX);
  detector.number(drawn.maxY);
}

/** True for a subclass such as `SmoothGraphics` too, which has a `renderPipeId` of its own. */
function isGraphics(container: Container): container is Graphics {
  return (container as Graphics).context?.instructions !== undefined;
}

/** A sprite's `visualBounds` leave out what an atlas has trimmed. A plain container has neither. */
function drawnBoundsOf(container: Container): BoundsData | undefined {
  const view = container as { visualBounds?: BoundsData; bounds?: BoundsData };
  return view.visualBounds ?? view.bounds;
}

/** Games edit a hit area in place, so every measure of every kind of shape is noted. */
function watchHitArea(hitArea: ShapePrimitive, detector: ChangeDetector): void {
  const shape = hitArea as unknown as Partial<Record<string, number>> & { points?: number[] };
  detector.reference(hitArea);
  if (shape.points) {
    for (const coordinate of shape.points) detector.number(coordinate);
    return;
  }
  detector.number(shape.x ?? 0);
  detector.number(shape.y ?? 0);
  detector.number(shape.radius ?? shape.x3 ?? 0);
  detector.number(shape.width ?? shape.halfWidth ?? shape.x2 ?? 0);
  detector.number(shape.height ?? shape.halfHeight ?? shape.y2 ?? 0);
  detector.number(shape.y3 ?? 0);
}
