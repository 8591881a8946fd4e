import type { Body, Turret, Vector } from "../2d/index.js";
import { compose, determinant, IDENTITY, invert, mapAngle, mapPoint, scale } from "./affine.js";
import { type Placement, placementOf, poseOf, toWorld } from "./placement.js";
import { flipOf, isPutAway, type SceneObject } from "./scene-object.js";

/** Keeps a gun's picture on its turret. */
export class GunArt<B, S> {
  /** Whether the turret was enabled before its art or its mount was put away in a pool. */
  #enabledInUse: boolean | undefined;

  /** `carrier` is the object that the turret is mounted on, if any. */
  constructor(
    readonly turret: Turret<B, S>,
    readonly art: SceneObject,
    readonly artAngle: number,
    readonly carrier: SceneObject | undefined,
  ) {}

  /** A gun that is put away holds its fire. */
  followPool(): void {
    const enabledInUse = this.#enabledInUse;
    const putAway = isPutAway(this.art) || (this.carrier !== undefined && isPutAway(this.carrier));
    if (putAway === (enabledInUse !== undefined)) return;
    this.#enabledInUse = putAway ? this.turret.enabled : undefined;
    this.turret.enabled = enabledInUse ?? false;
  }

  /** Puts the art's origin on the pivot and its barrel along the turret's, whatever scales and flips lie between. */
  pose(): void {
    const { art, turret } = this;
    const parentToWorld = art.parentContainer ? toWorld(placementOf(art.parentContainer)) : IDENTITY;
    if (determinant(parentToWorld) === 0) return;
    const worldToParent = invert(parentToWorld);
    const drawnAngle = mapAngle(compose(scale(art.scaleX, art.scaleY), flipOf(art)), this.artAngle);
    art.rotation = mapAngle(worldToParent, turret.angle) - drawnAngle;
    if (art === this.carrier) return;
    const { x, y } = mapPoint(worldToParent, turret.position);
    art.x = x;
    art.y = y;
  }
}

/** The gun's origin point in its mount's frame. `carrier` is where the mount's object is now, if it has one. */
export function pivotOf<B>(gun: SceneObject, mount: Body<B> | undefined, carrier: Placement | undefined): Vector {
  const { position } = placementOf(gun);
  if (carrier) return mapPoint(invert(poseOf(carrier)), position);
  // What is not a body goes to the engine as it is, to be refused there.
  return mount?.toLocal?.(position) ?? position;
}
