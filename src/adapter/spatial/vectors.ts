import type { Quaternion, Vector } from "../../3d/index.js";
import { Quat } from "../../math/quat.js";
import { Vec } from "../../math/vec.js";
import { ROUNDING } from "../poses.js";

// Vec and Quat change in place, so copy these constants before calling a method that does.
export const X_AXIS = vec({ x: 1, y: 0, z: 0 });
export const Y_AXIS = vec({ x: 0, y: 1, z: 0 });
export const Z_AXIS = vec({ x: 0, y: 0, z: 1 });

/** The six directions along the axes, by the names that the `forward` option uses. */
export const AXES: ReadonlyMap<unknown, Vec> = new Map(
  Object.entries({ x: X_AXIS, y: Y_AXIS, z: Z_AXIS }).flatMap(([name, axis]) => [
    [`+${name}`, axis],
    [`-${name}`, axis.clone().negate()],
  ]),
);

/** A copy of any vector. */
export function vec({ x, y, z }: Vector): Vec {
  return new Vec().set(x, y, z);
}

/** A copy of any quaternion. */
export function quat({ x, y, z, w }: Quaternion): Quat {
  return new Quat().set(x, y, z, w);
}

/** Reads an option that has not been checked. Returns a unit vector, or `undefined` if the option is no direction. */
export function directionFrom(option: unknown): Vec | undefined {
  const { x, y, z } = Object(option);
  const isDirection = [x, y, z].every(Number.isFinite) && (x !== 0 || y !== 0 || z !== 0);
  return isDirection ? vec({ x, y, z }).normalize() : undefined;
}

/** A copy of the axis direction that is nearest to `direction`. */
export function nearestAxis(direction: Vec): Vec {
  return [...AXES.values()].reduce((best, axis) => (axis.dot(direction) > best.dot(direction) ? axis : best)).clone();
}

/** True if the two differ only by rounding. A quaternion and its negative are the same rotation. */
export function isSameRotation(a: Quaternion, b: Quaternion): boolean {
  const sign = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -1 : 1;
  const gap = Math.abs(a.x - sign * b.x) + Math.abs(a.y - sign * b.y) + Math.abs(a.z - sign * b.z);
  return gap + Math.abs(a.w - sign * b.w) < ROUNDING;
}

/** Scales a quaternion to length 1, in place. */
export function normalize(rotation: Quat): Quat {
  const { x, y, z, w } = rotation;
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  if (length === 0) return rotation.set(0, 0, 0, 1);
  rotation.x = x / length;
  rotation.y = y / length;
  rotation.z = z / length;
  rotation.w = w / length;
  return rotation;
}

/** The rotation that takes +x, +y and +z to three unit vectors at right angles, by Shepperd's method. */
export function rotationFromAxes(x: Vec, y: Vec, z: Vec, rotation = new Quat()): Quat {
  // Each branch gives the same quaternion times its largest component, so none divides by a small number.
  if (x.x + y.y + z.z > 0) rotation.set(y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z);
  else if (x.x > y.y && x.x > z.z) rotation.set(1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y);
  else if (y.y > z.z) rotation.set(y.x + x.y, 1 + y.y - x.x - z.z, z.y + y.z, z.x - x.z);
  else rotation.set(z.x + x.z, z.y + y.z, 1 + z.z - x.x - y.y, x.y - y.x);
  return normalize(rotation);
}

const [xAxis, yAxis, zAxis] = [new Vec(), new Vec(), new Vec()];

/** The rotation that takes +x to `forward`, and +y as near to `up` as it can. Neither need be of length 1. */
export function lookRotation(forward: Vec, up: Vec): Quat {
  xAxis.copy(forward).normalize();
  zAxis.copy(xAxis).cross(up).normalize();
  return rotationFromAxes(xAxis, yAxis.copy(zAxis).cross(xAxis), zAxis);
}

/** The rotation that is `share` of the way from one to the other, at a steady rate and the short way round. */
export function slerp(from: Quaternion, to: Quaternion, share: number): Quat {
  const { x, y, z, w } = new Quat().compose(quat(to), quat(from).invert());
  const sine = Math.sqrt(x * x + y * y + z * z);
  if (sine === 0) return quat(from);
  const halfAngle = share * Math.atan2(sine, Math.abs(w));
  const factor = (w < 0 ? -1 : 1) * (Math.sin(halfAngle) / sine);
  const turn = new Quat().set(x * factor, y * factor, z * factor, Math.cos(halfAngle));
  return turn.compose(turn, quat(from));
}
