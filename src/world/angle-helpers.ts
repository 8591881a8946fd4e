import { checkNumber } from "../input/checks.js";
import { wrapAngle } from "../math/angles.js";

/** Degrees to radians. */
export function degToRad(degrees: number): number {
  return (checkNumber("degToRad: degrees", degrees) / 180) * Math.PI;
}

/** Radians to degrees. */
export function radToDeg(radians: number): number {
  return (checkNumber("radToDeg: radians", radians) / Math.PI) * 180;
}

/** The turn that takes `from` to `to` the short way, in radians in (−π, π]. */
export function angleDelta(from: number, to: number): number {
  return wrapAngle(wrapAngle(checkNumber("angleDelta: to", to)) - wrapAngle(checkNumber("angleDelta: from", from)));
}

/** Turns `from` toward `to` the short way by at most `maxTurn` radians, never past it. The result is in (−π, π]. */
export function turnToward(from: number, to: number, maxTurn: number): number {
  const gap = angleDelta(checkNumber("turnToward: from", from), checkNumber("turnToward: to", to));
  checkNumber("turnToward: maxTurn", maxTurn, 0, Infinity);
  return wrapAngle(Math.abs(gap) <= maxTurn ? to : from + Math.sign(gap) * maxTurn);
}
