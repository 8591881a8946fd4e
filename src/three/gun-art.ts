import { Matrix3, Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import type { Turret } from "../3d/index.js";
import { describe, freshen } from "./objects.js";
import type { Forward, GunParts } from "./types.js";

const DIRECTIONS = new Map<unknown, Vector3>([
  ["+x", new Vector3(1, 0, 0)],
  ["-x", new Vector3(-1, 0, 0)],
  ["+y", new Vector3(0, 1, 0)],
  ["-y", new Vector3(0, -1, 0)],
  ["+z", new Vector3(0, 0, 1)],
  ["-z", new Vector3(0, 0, -1)],
]);
const AXES = [...DIRECTIONS.values()];
const UP = new Vector3(0, 1, 0);

/** Two directions that fix an orientation. */
interface Bearing {
  readonly forward: Vector3;
  readonly up: Vector3;
}

/** Keeps a gun's turret and barrel objects on its turret. */
export class GunArt {
  /** The point on the turret's axis at the barrel's height, in the world, when the art was read. */
  readonly pivot: Vector3;
  readonly #parts: GunParts;
  /** These two are in each object's own frame. */
  readonly #turretBearing: Bearing;
  readonly #barrelBearing: Bearing | undefined;
  /** How far the pivot lies above the turret's origin, in world units. */
  readonly #pivotHeight: number;

  constructor(parts: GunParts, forward: Forward, mountRotation: Quaternion) {
    const { turret, barrel } = parts;
    this.#parts = { turret, barrel };
    const mountUp = UP.clone().applyQuaternion(mountRotation);
    const own = { forward: directionOf(forward), up: nearestAxis(intoFrame(turret, mountUp)) };
    if (own.forward.clone().cross(own.up).lengthSq() === 0) {
      throw new RangeError(
        `addTurret: forward points along the axis that ${describe(turret)} turns on; give a level one`,
      );
    }
    this.#turretBearing = own;

    const origin = turret.getWorldPosition(new Vector3());
    this.#pivotHeight = barrel ? barrel.getWorldPosition(new Vector3()).sub(origin).dot(mountUp) : 0;
    this.pivot = origin.addScaledVector(mountUp, this.#pivotHeight);
    if (!barrel) return;
    // A barrel is often a cylinder laid on its side, or modelled a little raised: take its axis nearest to forward.
    const along = intoFrame(barrel, own.forward.clone().transformDirection(turret.matrixWorld));
    const isSquare = nearestAxis(own.forward).equals(own.forward);
    const forwardAxis = isSquare ? nearestAxis(along) : along;
    this.#barrelBearing = {
      forward: forwardAxis,
      up: nearestAxis(intoFrame(barrel, mountUp).projectOnPlane(forwardAxis)),
    };
  }

  /** `isCarried`: the scene graph already keeps the art on its mount. */
  pose<B, S>(gun: Turret<B, S>, isCarried: boolean): void {
    const { turret, barrel } = this.#parts;
    const { x, y, z, w } = gun.mount?.rotation ?? { x: 0, y: 0, z: 0, w: 1 };
    const heading = new Quaternion(x, y, z, w).multiply(new Quaternion().setFromAxisAngle(UP, gun.localAngle));
    const bearingAt = (elevation: number): Bearing => ({
      forward: new Vector3(Math.cos(elevation), Math.sin(elevation), 0).applyQuaternion(heading),
      up: new Vector3(-Math.sin(elevation), Math.cos(elevation), 0).applyQuaternion(heading),
    });
    const level = bearingAt(0);
    if (!isCarried) moveTo(turret, new Vector3().copy(gun.position).addScaledVector(level.up, -this.#pivotHeight));
    point(turret, this.#turretBearing, level);
    if (barrel && this.#barrelBearing) point(barrel, this.#barrelBearing, bearingAt(gun.elevation));
  }
}

function directionOf(forward: Forward): Vector3 {
  const direction = DIRECTIONS.get(forward) ?? new Vector3().copy(Object(forward));
  const length = direction.length();
  if (length > 0 && Number.isFinite(length)) return direction.clone().divideScalar(length);
  throw new RangeError(
    `addTurret: forward must be an axis such as "+z" or a vector, but is ${JSON.stringify(forward)}`,
  );
}

function nearestAxis(direction: Vector3): Vector3 {
  return AXES.reduce((best, axis) => (axis.dot(direction) > best.dot(direction) ? axis : best));
}

/** A direction of the world in an object's frame, through every scale and mirror above it. */
function intoFrame(object: Object3D | null, direction: Vector3): Vector3 {
  if (!object) return direction.clone();
  freshen(object);
  return direction.clone().applyMatrix3(new Matrix3().setFromMatrix4(object.matrixWorld).invert());
}

/** The rotation that takes +x to `forward`, and +y as near to `up` as it can. */
function orientationOf(forward: Vector3, up: Vector3): Quaternion {
  const side = new Vector3().crossVectors(forward.normalize(), up).normalize();
  return new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(forward, up.crossVectors(side, forward), side));
}

/** Turns an object so that its `own` directions become the `wanted` ones of the world. */
function point(object: Object3D, own: Bearing, wanted: Bearing): void {
  const forward = intoFrame(object.parent, wanted.forward);
  const ownForward = own.forward.clone().multiply(object.scale);
  if (forward.lengthSq() === 0 || ownForward.lengthSq() === 0) return;
  const undoOwn = orientationOf(ownForward, own.up.clone().multiply(object.scale)).invert();
  object.quaternion.multiplyQuaternions(orientationOf(forward, intoFrame(object.parent, wanted.up)), undoOwn);
  object.updateMatrix();
}

function moveTo(object: Object3D, position: Vector3): void {
  const local = object.parent ? object.parent.worldToLocal(position) : position;
  // Under a parent of scale 0 there is no such place.
  if (Number.isFinite(local.lengthSq())) object.position.copy(local);
}
