import { type Affine, IDENTITY } from "../adapter/flat/affine.js";
import type { LocalTransform } from "../adapter/flat/local-transform.js";
import type { PhaserObject } from "./scene-object.js";

/** What `flipX` and `flipY` do to the picture: they mirror it within its frame, unless the frame has its own pivot. */
export function flipOf(object: PhaserObject): Affine {
  const { flipX, flipY } = object;
  // A tile layer has flips too, but is drawn without them.
  if (!(flipX || flipY) || "tilemap" in object) return IDENTITY;
  const { width = 0, height = 0, displayOriginX = 0, displayOriginY = 0 } = object;
  const isShifted = !object.frame?.customPivot;
  const x = flipX && isShifted ? width - 2 * displayOriginX : 0;
  const y = flipY && isShifted ? height - 2 * displayOriginY : 0;
  return { a: flipX ? -1 : 1, b: 0, c: 0, d: flipY ? -1 : 1, x, y };
}

/** Where an object is within its parent, with its flips. */
export function readLocal(object: PhaserObject, out: LocalTransform): void {
  const { scaleX, scaleY } = object;
  const flip = flipOf(object);
  out.x = object.x;
  out.y = object.y;
  out.rotation = object.rotation;
  out.inner.setScale(scaleX * flip.a, scaleY * flip.d, scaleX * flip.x, scaleY * flip.y);
}

/** Mirrors an object with a flip if the object has them, as games do it, and otherwise with a negative scale. */
export function mirror(object: PhaserObject, axis: "x" | "y"): void {
  const [flip, factor] = axis === "x" ? (["flipX", "scaleX"] as const) : (["flipY", "scaleY"] as const);
  if (object[flip] === undefined || "tilemap" in object || object[factor] < 0) object[factor] *= -1;
  else object[flip] = !object[flip];
}

/**
 * A flip moves the picture within its frame, and would take a gun's breech off its origin point. Returns a function
 * that mirrors the origin too whenever a flip has changed.
 */
export function steadyBreech(gun: PhaserObject, artAngle: number): () => void {
  // An origin toward the muzzle's end of the unflipped picture shows that the game has mirrored it already.
  const isMirrored = (origin = 0.5, ahead: number): boolean => (origin - 0.5) * ahead > 0.1;
  let flipX = Boolean(gun.flipX) && isMirrored(gun.originX, Math.cos(artAngle));
  let flipY = Boolean(gun.flipY) && isMirrored(gun.originY, Math.sin(artAngle));
  let { originX = 0.5, originY = 0.5 } = gun;
  return () => {
    // If the game has changed the origin along with the flip, it has mirrored the origin itself.
    const [x = 0.5, y = 0.5] = [gun.originX, gun.originY];
    originX = Boolean(gun.flipX) !== flipX && x === originX ? 1 - x : x;
    originY = Boolean(gun.flipY) !== flipY && y === originY ? 1 - y : y;
    [flipX, flipY] = [Boolean(gun.flipX), Boolean(gun.flipY)];
    if (!gun.frame?.customPivot && (originX !== x || originY !== y)) gun.setOrigin?.(originX, originY);
  };
}
