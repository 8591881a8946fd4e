import { FULL_TURN } from "./trig.js";

/** The same direction, in (−π, π]. */
export function wrapAngle(angle: number): number {
  if (angle > -Math.PI && angle <= Math.PI) return angle;
  const rest = angle % FULL_TURN;
  if (rest > Math.PI) return rest - FULL_TURN;
  return rest <= -Math.PI ? rest + FULL_TURN : rest + 0;
}

/** How far `to` lies from `from` in the positive direction, in [0, 2π]. */
export function positiveTurn(from: number, to: number): number {
  const turn = wrapAngle(to - from);
  return turn < 0 ? turn + FULL_TURN : turn;
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** Angles that differ by less than this differ only by rounding. */
export const ANGLE_ROUNDING = 1e-9;

/** The width of the arc from `from` to `to`, going in the positive direction. */
export function arcSpan(from: number, to: number): number {
  return to - from >= FULL_TURN - ANGLE_ROUNDING ? FULL_TURN : positiveTurn(from, to);
}
