import type Phaser from "phaser";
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

/** In the world, where Arcade neither turns nor flips it. Its own `position` may be a frame old. */
function arcadeOutlines(body: ArcadeBody, object: PhaserObject, toWorld: Affine): Outline[] | undefined {
  const { width = 0, height = 0, displayOriginX = 0, displayOriginY = 0 } = object;
  const { offset, isCircle } = body;
  const [scaleX, scaleY] = [Math.hypot(toWorld.a, toWorld.b), Math.hypot(toWorld.c, toWorld.d)];
  const isStatic = !("sourceWidth" in body);
  const size = isStatic ? body : { width: body.sourceWidth, height: body.sourceHeight };
  const fits = (x: number, y: number): boolean => Math.abs(size.width - x) + Math.abs(size.height - y) < 1e-6;
  const hasFirstSize = width ? fits(width, height) || fits(width * scaleX, height * scaleY) : fits(SIZELESS, SIZELESS);
  if (hasFirstSize && !isCircle && offset.x === 0 && offset.y === 0) return undefined;

  const origin = mapPoint(compose(toWorld, invert(flipOf(object))), { x: 0, y: 0 });
  const kind = isCircle ? "ellipse" : "rectangle";
  if (isStatic) {
    const [x, y] = [origin.x - displayOriginX * scaleX, origin.y - displayOriginY * scaleY];
    return [framed(kind, size.width, size.height, x + offset.x, y + offset.y)];
  }
  // A negative scale moves its corner, but it still extends to the right and down.
  const x = origin.x + Math.sign(object.scaleX) * scaleX * (offset.x - displayOriginX);
  const y = origin.y + Math.sign(object.scaleY) * scaleY * (offset.y - displayOriginY);
  return [framed(kind, size.width * scaleX, size.height * scaleY, x, y)];
}

/** In the world. The first of several parts is only the convex hull around the others. */
function matterOutlines({ parts }: MatterJS.BodyType, object: PhaserObject): Outline[] | undefined {
  const solid = (parts.length > 1 ? parts.slice(1) : parts).filter((part) => !part.isSensor || parts.length === 1);
  if (object.parentContainer || solid.length === 0) return undefined;
  return solid.map(({ circleRadius, position, vertices = [] }) =>
    circleRadius
      ? { kind: "ellipse", map: compose(shift(position.x, position.y), scale(circleRadius, circleRadius)) }
      : { kind: "polygon", points: vertices, map: IDENTITY },
  );
}
