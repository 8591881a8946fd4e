import { Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import type { Solid, Turret, Vector } from "../3d/index.js";
import type { GunArt } from "../adapter/binding.js";
import type { AnyTurret, Options } from "../adapter/core.js";
import type { ScenePose } from "../adapter/poses.js";
import { intoFrame, matrixBetween, matrixIn, nudge } from "./accessor.js";
import { type Bearing, bearingOf, nearestAxis, ownPivotOf } from "./gun-axes.js";
import { isWithin } from "./objects.js";
import { headingOf, quaternionOf, restingTurnOf } from "./poses.js";
import type { GunParts } from "./types.js";

/** Models are single precision, so this much of a unit is rounding. */
const SLOP = 1e-5;

/** A gun's turret and barrel objects. */
export class SolidGunArt implements GunArt<Solid> {
  readonly #scene: Object3D;
  readonly #parts: GunParts;
  /** These two are in each object's own frame. */
  readonly #turretBearing: Bearing;
  readonly #barrelBearing: Bearing | undefined;
  readonly #givenUp: Vector3 | undefined;

  constructor(scene: Object3D, parts: GunParts, { forward, up }: Options, mount: ScenePose<Solid>) {
    const { turret, barrel } = parts;
    this.#scene = scene;
    this.#parts = { turret, barrel };
    // An `up` that is no direction is for the engine to refuse.
    const givenUp = new Vector3().copy(Object(up));
    this.#givenUp = givenUp.lengthSq() > 0 ? givenUp : undefined;
    const own = bearingOf(scene, parts, forward, this.#givenUp?.clone().applyQuaternion(quaternionOf(mount)));
    this.#turretBearing = own;
    if (!barrel) return;
    // A barrel is often a cylinder laid on its side, or modelled a little raised: take its axis nearest to forward.
    const toBarrel = matrixBetween(scene, barrel, turret).invert();
    const along = own.forward.clone().transformDirection(toBarrel);
    const forwardAxis = nearestAxis(own.forward).equals(own.forward) ? nearestAxis(along) : along;
    const barrelUp = nearestAxis(own.up.clone().transformDirection(toBarrel).projectOnPlane(forwardAxis));
    this.#barrelBearing = { forward: forwardAxis, up: barrelUp };
  }

  frame(): ScenePose<Solid> {
    const { forward, up } = this.#drawnBearing();
    const centre = this.#pivotOf(this.#parts.turret);
    const height = this.#pivotOf(this.#parts.barrel ?? this.#parts.turret)
      .sub(centre)
      .dot(up);
    return { position: centre.addScaledVector(up, height), rotation: orientationOf(forward, up) };
  }

  /** Art beside its mount may have been placed while that was tilted, and says nothing unless it has been turned. */
  settings(mount: ScenePose<Solid>, isCarried: boolean): Options {
    const toMount = quaternionOf(mount).invert();
    const { forward, up: drawnUp } = this.#drawnBearing();
    if (drawnUp.applyQuaternion(toMount).lengthSq() === 0) return {};
    const axis = nearestAxis(drawnUp);
    const up = this.#givenUp ?? (isCarried && axis.distanceTo(drawnUp) > SLOP ? drawnUp : axis);
    if (!isCarried && this.#parts.turret.quaternion.w === 1) return { up };
    const { x, z } = forward.applyQuaternion(toMount).applyQuaternion(restingTurnOf(up).invert());
    return { up, angle: Math.abs(z) < SLOP ? Math.atan2(0, x) : Math.atan2(-z, x) };
  }

  /** A barrel that is hinged ahead of the axis, when it rises, points as if from behind and below. */
  offset(gun: AnyTurret<Solid>): Vector {
    const { turret, barrel } = this.#parts;
    if (!barrel || !isWithin(barrel, turret)) return new Vector3();
    const ahead = this.#pivotOf(barrel).sub(this.#pivotOf(turret)).dot(this.#drawnBearing().forward);
    const { elevation } = gun as Turret;
    const offset = new Vector3(1 - Math.cos(elevation), -Math.sin(elevation), 0);
    return offset.multiplyScalar(Math.abs(ahead) > SLOP ? ahead : 0).applyQuaternion(headingOf(gun));
  }

  pose(gun: AnyTurret<Solid>, mount: ScenePose<Solid>, origin: Vector | undefined): void {
    const { turret, barrel } = this.#parts;
    const heading = quaternionOf(mount).multiply(headingOf(gun));
    const bearingAt = (elevation: number): Bearing => ({
      forward: new Vector3(Math.cos(elevation), Math.sin(elevation), 0).applyQuaternion(heading),
      up: new Vector3(-Math.sin(elevation), Math.cos(elevation), 0).applyQuaternion(heading),
    });
    this.#point(turret, this.#turretBearing, bearingAt(0));
    if (barrel && this.#barrelBearing) this.#point(barrel, this.#barrelBearing, bearingAt((gun as Turret).elevation));
    if (origin) nudge(this.#scene, turret, new Vector3().subVectors(origin, this.frame().position));
  }

  /** The turret's, in the world. */
  #drawnBearing(): Bearing {
    const matrix = matrixIn(this.#scene, this.#parts.turret);
    const { forward, up } = this.#turretBearing;
    return { forward: forward.clone().transformDirection(matrix), up: up.clone().transformDirection(matrix) };
  }

  #pivotOf(object: Object3D): Vector3 {
    return ownPivotOf(object).applyMatrix4(matrixIn(this.#scene, object));
  }

  /** Turns an object so that its `own` directions become the `wanted` ones of the world. */
  #point(object: Object3D, own: Bearing, wanted: Bearing): void {
    const [forward, up] = [wanted.forward, wanted.up].map((way) => intoFrame(this.#scene, object.parent, way));
    const ownForward = own.forward.clone().multiply(object.scale);
    if (forward.lengthSq() === 0 || ownForward.lengthSq() === 0) return;
    const undoOwn = orientationOf(ownForward, own.up.clone().multiply(object.scale)).invert();
    object.quaternion.multiplyQuaternions(orientationOf(forward, up), undoOwn);
    object.updateMatrix();
  }
}

/** The rotation that takes +x to `forward`, and +y as near to `up` as it can. */
function orientationOf(forward: Vector3, up: Vector3): Quaternion {
  const side = new Vector3().crossVectors(forward.normalize(), up).normalize();
  return new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(forward, up.crossVectors(side, forward), side));
}
