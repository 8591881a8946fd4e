import type Phaser from "phaser";
import type { ChangeDetector } from "../adapter/change-detector.js";
import { type Affine, compose, determinant, IDENTITY, invert, mapPoint, scale, shift } from "../adapter/flat/affine.js";
import { framed, mapOutline, type Outline } from "../adapter/flat/outline.js";
import { flipOf } from "./flips.js";
import type { PhaserObject } from "./scene-object.js";

type ArcadeBody = Phaser.Physics.Arcade.Body | Phaser.Physics.Arcade.StaticBody;

/** The side of the body that Arcade gives an object with no size. */
const SIZELESS = 64;

/** The shape that the game has given an object's physics body, in the object's own frame. None if it has given none. */
export function hitboxOf(object: PhaserObject, toWorld: Affine): Outline[] | undefined {
  const { body } = object;
  if (!body || determinant(toWorld) === 0) return undefined;
  const outlines =
    "vertices" in body ? matterOutlines(body, object) : arcadeOutlines(body as ArcadeBody, object, toWorld);
  const toOwn = invert(toWorld);
  // Corners in the object's own frame stay the same as it moves, so its shape is not built again.
  return outlines?.map((outline) =>
    "points" in outline
      ? { ...outline, points: outline.points.map((point) => mapPoint(toOwn, point)) }
      : mapOutline(toOwn, outline),
  );
}

/** Notes every value that `hitboxOf` depends on. */
export function watchHitbox(object: PhaserObject, detector: ChangeDetector): void {
  const { body } = object;
  if (!body) return;
  // Matter keeps its corners only in the world, where they change with every move.
  if ("vertices" in body) {
    detector.assumeChanged();
    return;
  }
  const arcade = body as ArcadeBody;
  const { offset, isCircle } = arcade;
  const [width, height] = [widthOf(arcade), heightOf(arcade)];
  detector.number(width);
  detector.number(height);
  detector.number(offset.x);
  detector.number(offset.y);
  detector.reference(isCircle);
  const { scaleX, scaleY, displayOriginX = 0, displayOriginY = 0 } = object;
  const isCentred = offset.x + width / 2 === displayOriginX && offset.y + height / 2 === displayOriginY;
  const isRound = isCircle && isCentred && scaleX === scaleY && scaleX > 0 && !isStatic(arcade);
  if (!object.parentContainer && (isRound || isAsCreated(arcade, object, Math.abs(scaleX), Math.abs(scaleY)))) return;
  // Arcade does not turn its hitbox, so in the object's own frame the hitbox turns the other way.
  for (let holder: PhaserObject | null = object; holder; holder = holder.parentContainer) {
    detector.number(holder.rotation);
    detector.number(holder.scaleX);
    detector.number(holder.scaleY);
  }
  detector.reference(object.flipX);
  detector.reference(object.flipY);
}

function isStatic(body: ArcadeBody): body is Phaser.Physics.Arcade.StaticBody {
  return !("sourceWidth" in body);
}

/** A static body's size is in the world, and a dynamic body's in the object's unscaled pixels. */
function widthOf(body: ArcadeBody): number {
  return isStatic(body) ? body.width : body.sourceWidth;
}

function heightOf(body: ArcadeBody): number {
  return isStatic(body) ? body.height : body.sourceHeight;
}

/** True if the body still has the size that Arcade gave it, so that the game has not chosen a hitbox. */
function isAsCreated(
  body: ArcadeBody,
  { width = 0, height = 0 }: PhaserObject,
  scaleX: number,
  scaleY: number,
): boolean {
  if (body.isCircle || body.offset.x !== 0 || body.offset.y !== 0) return false;
  if (!width) return hasSize(body, SIZELESS, SIZELESS);
  return hasSize(body, width, height) || hasSize(body, width * scaleX, height * scaleY);
}

function hasSize(body: ArcadeBody, width: number, height: number): boolean {
  return Math.abs(widthOf(body) - width) + Math.abs(heightOf(body) - height) < 1e-6;
}

/** The hitbox in the world, where Arcade neither turns nor flips it. The body's own `position` may be a frame old. */
function arcadeOutlines(body: ArcadeBody, object: PhaserObject, toWorld: Affine): Outline[] | undefined {
  const { displayOriginX = 0, displayOriginY = 0 } = object;
  const { offset, isCircle } = body;
  const [scaleX, scaleY] = [Math.hypot(toWorld.a, toWorld.b), Math.hypot(toWorld.c, toWorld.d)];
  if (isAsCreated(body, object, scaleX, scaleY)) return undefined;

  const size = { width: widthOf(body), height: heightOf(body) };
  const origin = mapPoint(compose(toWorld, invert(flipOf(object))), { x: 0, y: 0 });
  const kind = isCircle ? "ellipse" : "rectangle";
  if (isStatic(body)) {
    const [x, y] = [origin.x - displayOriginX * scaleX, origin.y - displayOriginY * scaleY];
    return [framed(kind, size.width, size.height, x + offset.x, y + offset.y)];
  }
  // A negative scale moves its corner, but it still extends to the right and down.
  const x = origin.x + Math.sign(object.scaleX) * scaleX * (offset.x - displayOriginX);
  const y = origin.y + Math.sign(object.scaleY) * scaleY * (offset.y - displayOriginY);
  return [framed(kind, size.width * scaleX, size.height * scaleY, x, y)];
}

/** The body's parts in the world. The first of several parts is only the convex hull around the others. */
function matterOutlines({ parts }: MatterJS.BodyType, object: PhaserObject): Outline[] | undefined {
  const solid = (parts.length > 1 ? parts.slice(1) : parts).filter((part) => !part.isSensor || parts.length === 1);
  if (object.parentContainer || solid.length === 0) return undefined;
  return solid.map(({ circleRadius, position, vertices = [] }) =>
    circleRadius
      ? { kind: "ellipse", map: compose(shift(position.x, position.y), scale(circleRadius, circleRadius)) }
      : { kind: "polygon", points: vertices, map: IDENTITY },
  );
}
