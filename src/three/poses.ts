import { Quaternion, Vector3 } from "three";
import { pointCloud, type Solid, type Turret, type Vector } from "../3d/index.js";
import type { AnyTurret } from "../adapter/core.js";
import { type PoseMath, ROUNDING, type ScenePose } from "../adapter/poses.js";

const Y = new Vector3(0, 1, 0);

export function quaternionOf({ rotation: { x, y, z, w } }: ScenePose<Solid>): Quaternion {
  return new Quaternion(x, y, z, w);
}

/** From a turret's frame at angle 0, in which +y is `up`, to its mount's. */
export function restingTurnOf(up: Vector): Quaternion {
  const axis = new Vector3().copy(up).normalize();
  return axis.y < ROUNDING - 1 ? new Quaternion(1, 0, 0, 0) : new Quaternion().setFromUnitVectors(Y, axis);
}

/** From the frame of a level barrel at an angle to the mount's. */
export function headingOf(turret: AnyTurret<Solid>, angle = turret.localAngle): Quaternion {
  return restingTurnOf((turret as Turret).up).multiply(new Quaternion().setFromAxisAngle(Y, angle));
}

function toLocal(frame: ScenePose<Solid>, point: Vector): Vector3 {
  return new Vector3().subVectors(point, frame.position).applyQuaternion(quaternionOf(frame).invert());
}

export const SOLID_POSES: PoseMath<Solid> = {
  origin: { position: { x: 0, y: 0, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 } },
  point: pointCloud([{ x: 0, y: 0, z: 0 }]),
  poseOf: ({ position, rotation }) => ({ position, rotation }),
  toWorld: (frame, point) => new Vector3().copy(point).applyQuaternion(quaternionOf(frame)).add(frame.position),
  toLocal,
  within: (frame, pose) => ({
    position: toLocal(frame, pose.position),
    rotation: quaternionOf(frame).invert().multiply(quaternionOf(pose)),
  }),
  turnBetween: (from, to, share) => quaternionOf(from).slerp(quaternionOf(to), share),
  frameOfTurret: (turret) => ({
    position: turret.position,
    rotation: quaternionOf(turret.mount ?? SOLID_POSES.origin).multiply(headingOf(turret)),
  }),
  isSameTurn({ rotation: a }, { rotation: b }) {
    // A quaternion and its negative are the same rotation.
    const sign = Math.sign(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);
    const gap = Math.abs(a.x - sign * b.x) + Math.abs(a.y - sign * b.y) + Math.abs(a.z - sign * b.z);
    return gap + Math.abs(a.w - sign * b.w) < ROUNDING;
  },
  isFlip: () => false,
};
