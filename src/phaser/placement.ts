import type { Vector } from "../2d/index.js";
import { type Affine, compose, determinant, mapPoint, scale, shift, turn } from "./affine.js";
import type { SceneObject } from "./scene-object.js";

/**
 * Where an object is in the world, split in two. A body takes the position and the rotation. The stretch (scale,
 * mirroring, shear) is baked into its shape, so that a shell's radius stays in pixels of the world.
 */
export interface Placement {
  readonly position: Vector;
  readonly rotation: number;
  readonly stretch: Affine;
}

/** `ownRotation` stands in for the object's. */
export function placementOf(object: SceneObject, ownRotation: number = object.rotation): Placement {
  const position = { x: object.x, y: object.y };
  const stretch = scale(object.scaleX, object.scaleY);
  if (!object.parentContainer) return { position, rotation: ownRotation, stretch };

  const parent = placementOf(object.parentContainer);
  // In a mirror, things turn the other way.
  const seenRotation = determinant(parent.stretch) < 0 ? -ownRotation : ownRotation;
  return {
    position: mapPoint(toWorld(parent), position),
    rotation: parent.rotation + seenRotation,
    stretch: compose(turn(-seenRotation), parent.stretch, turn(ownRotation), stretch),
  };
}

/** The whole map from the object's own pixels to the world. */
export function toWorld(placement: Placement): Affine {
  return compose(poseOf(placement), placement.stretch);
}

/** The map from the body's frame to the world. */
export function poseOf({ position, rotation }: Placement): Affine {
  return compose(shift(position.x, position.y), turn(rotation));
}

export function isSamePose(first: Placement, second: Placement): boolean {
  return (
    first.position.x === second.position.x &&
    first.position.y === second.position.y &&
    first.rotation === second.rotation
  );
}
