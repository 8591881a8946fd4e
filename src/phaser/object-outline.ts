import type Phaser from "phaser";
import type { ChangeDetector } from "../adapter/change-detector.js";
import { type Affine, IDENTITY, shift } from "../adapter/flat/affine.js";
import { framed, mapOutline, type Outline, pairUp } from "../adapter/flat/outline.js";
import { hitboxOf, watchHitbox } from "./hitbox.js";
import type { PhaserObject } from "./scene-object.js";

/** The outline of an object in its own unscaled pixels, with its origin point at (0, 0). */
export function outlinesOfObject(object: PhaserObject, toWorld: Affine): Outline[] {
  const hitbox = hitboxOf(object, toWorld);
  if (hitbox) return hitbox;
  const { width, height, displayOriginX = 0, displayOriginY = 0 } = object;
  if (!isLine(object) && !(width && height)) return [];
  return [mapOutline(shift(-displayOriginX, -displayOriginY), outlineOfPicture(object))];
}

/** True if a Container has a size or a hitbox, which then stands for its children. */
export function hasOwnOutline(object: PhaserObject): boolean {
  return outlinesOfObject(object, IDENTITY).length > 0;
}

/** True for an image whose outline depends only on its frame, its size and its origin. */
export function isPlainImage(object: PhaserObject): boolean {
  return isImage(object) && !object.isCropped && !object.body;
}

/** Notes what else an outline depends on, besides those three. */
export function watchObject(object: PhaserObject, detector: ChangeDetector): void {
  if (object.body) watchHitbox(object, detector);
  if (isImage(object)) {
    if (!object.isCropped) return;
    const { x, y, width, height } = cropOf(object);
    for (const measure of [x, y, width, height]) detector.number(measure);
  } else if (isLine(object)) {
    const { x1, y1, x2, y2 } = object.geom;
    for (const coordinate of [x1, y1, x2, y2]) detector.number(coordinate);
  } else if (isCurve(object) || hasPath(object)) {
    // Phaser makes a new path at each edit.
    detector.reference(object.pathData);
    detector.reference(object.isFilled);
  }
}

/** The outline of what an object draws, from the top-left corner of its frame. */
function outlineOfPicture(object: PhaserObject): Outline {
  const { width = 0, height = 0 } = object;
  const map = IDENTITY;
  if (isLine(object)) {
    const { x1, y1, x2, y2 } = object.geom;
    return { kind: "polyline", points: pairUp([x1, y1, x2, y2]), map };
  }
  if (object.type === "Ellipse" || isWholeCircle(object)) return framed("ellipse", width, height);
  if (isCurve(object)) {
    // A Curve is drawn from the corner of its bounds, and its path ends with a return to the start.
    const { x, y } = object.geom.getBounds(undefined, object.smoothness);
    const points = pairUp(object.pathData.slice(0, -2));
    return { kind: object.isFilled ? "polygon" : "polyline", points, map: shift(-x, -y) };
  }
  if (hasPath(object)) return { kind: "polygon", points: pairUp(object.pathData), map };
  if (isBitmapText(object)) {
    // Its `width` and `height` are already scaled.
    const { local } = object.getTextBounds();
    return framed("rectangle", local.width, local.height);
  }
  return isImage(object) ? drawnPartOf(object) : framed("rectangle", width, height);
}

/** What is left of the frame by an atlas's trimming and by `setCrop`. */
function drawnPartOf(image: Phaser.GameObjects.Image): Outline {
  const { frame, isCropped, width, height } = image;
  if (!isCropped && frame.cutWidth === frame.realWidth && frame.cutHeight === frame.realHeight) {
    return framed("rectangle", width, height);
  }
  const part = isCropped ? cropOf(image) : { x: frame.x, y: frame.y, width: frame.cutWidth, height: frame.cutHeight };
  return framed("rectangle", part.width, part.height, part.x, part.y);
}

/** Phaser has no public way to read a crop. */
function cropOf(image: Phaser.GameObjects.Image): Phaser.Geom.Rectangle {
  return Reflect.get(image, "_crop");
}

function isImage(object: PhaserObject): object is Phaser.GameObjects.Image {
  return object.type === "Image" || object.type === "Sprite";
}

function isBitmapText(object: PhaserObject): object is Phaser.GameObjects.BitmapText {
  return "getTextBounds" in object;
}

function isLine(object: PhaserObject): object is Phaser.GameObjects.Line {
  return object.type === "Line";
}

function isCurve(object: PhaserObject): object is Phaser.GameObjects.Curve {
  return object.type === "Curve";
}

function isWholeCircle(object: PhaserObject): boolean {
  if (object.type !== "Arc") return false;
  const { startAngle, endAngle } = object as Phaser.GameObjects.Arc;
  return Math.abs(endAngle - startAngle) >= 360;
}

function hasPath(object: PhaserObject): object is Phaser.GameObjects.Shape {
  const { type } = object;
  return type === "Arc" || type === "Polygon" || type === "Star" || type === "Triangle";
}
