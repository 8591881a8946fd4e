import { pointCloud, type Solid, type Turret, type Vector } from "../../3d/index.js";
import { Quat } from "../../math/quat.js";
import { Vec } from "../../math/vec.js";
import type { AnyTurret } from "../core.js";
import { type PoseMath, ROUNDING, type ScenePose } from "../poses.js";
import { Transform } from "./transform.js";
import { isSameRotation, normalize, quat, slerp, vec } from "./vectors.js";

/** From a turret's frame at angle 0, in which +y is `up`, to its mount's: the shortest turn that takes +y to `up`. */
export function restingRotationOf(up: Vector): Quat {
  const { x, y, z } = vec(up).normalize();
  return y < ROUNDING - 1 ? new Quat().set(1, 0, 0, 0) : normalize(new Quat().set(z, 0, -x, 1 + y));
}

/** From the frame of a level barrel at an angle to the mount's. */
export function headingOf(turret: AnyTurret<Solid>, angle = turret.localAngle): Quat {
  const heading = new Quat().set(0, Math.sin(angle / 2), 0, Math.cos(angle / 2));
  return heading.compose(heading, restingRotationOf((turret as Turret).up));
}

/** The same in the world, for a mount in this pose. */
export function worldHeadingOf(turret: AnyTurret<Solid>, mount: ScenePose<Solid>): Quat {
  const heading = headingOf(turret);
  return heading.compose(heading, quat(mount.rotation));
}

const frameRotation = new Quat();
const unpacked = new Transform(new Vec(), new Quat(), Transform.IDENTITY.stretch);

function toLocal({ position, rotation }: ScenePose<Solid>, { x, y, z }: Vector): Vec {
  frameRotation.set(rotation.x, rotation.y, rotation.z, rotation.w);
  return frameRotation.unrotate(new Vec().set(x - position.x, y - position.y, z - position.z));
}

export const SOLID_POSES: PoseMath<Solid> = {
  origin: { position: Transform.IDENTITY.position, rotation: Transform.IDENTITY.rotation },
  point: pointCloud([{ x: 0, y: 0, z: 0 }]),
  poseOf: ({ position, rotation }) => ({ position, rotation }),
  toWorld: (frame, point) => quat(frame.rotation).rotate(vec(point)).add(vec(frame.position)),
  toLocal,
  within(frame, pose) {
    const position = toLocal(frame, pose.position);
    const rotation = quat(pose.rotation);
    const { x, y, z, w } = frame.rotation;
    return { position, rotation: rotation.compose(rotation, frameRotation.set(-x, -y, -z, w)) };
  },
  turnBetween: (from, to, share) => slerp(from.rotation, to.rotation, share),
  frameOfTurret: (turret) => ({
    position: turret.position,
    rotation: worldHeadingOf(turret, turret.mount ?? SOLID_POSES.origin),
  }),
  pack({ position, rotation }, numbers, at) {
    numbers[at] = position.x;
    numbers[at + 1] = position.y;
    numbers[at + 2] = position.z;
    numbers[at + 3] = rotation.x;
    numbers[at + 4] = rotation.y;
    numbers[at + 5] = rotation.z;
    numbers[at + 6] = rotation.w;
  },
  unpack(numbers, at) {
    unpacked.position.read(numbers, at);
    unpacked.rotation.read(numbers, at + 3);
    return unpacked;
  },
  isSameTurn: (first, second) => isSameRotation(first.rotation, second.rotation),
  isFlip: () => false,
};
