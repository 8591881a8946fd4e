import type { Vec } from "./vec.js";

/** Five-point Gauss-Legendre quadrature over 0 to 1: each node, and then its weight. */
const GAUSS = [
  0.046910077030668, 0.11846344252809454, 0.2307653449471585, 0.23931433524968324, 0.5, 0.28444444444444444,
  0.7692346550528415, 0.23931433524968324, 0.953089922969332, 0.11846344252809454,
];

/** The length of a path of steady acceleration over so many seconds, within 0.03%. The closed form needs a logarithm. */
export function arcLength(velocity: Vec, acceleration: Vec, seconds: number): number {
  // The square of the speed is a + 2bt + ct².
  const a = velocity.dot(velocity);
  const b = velocity.dot(acceleration);
  const c = acceleration.dot(acceleration);
  if (c === 0) return Math.sqrt(a) * seconds;
  // Where the velocity changes by a fifth or less, the speed at the middle and a second-order term are enough.
  if (25 * c * seconds * seconds < a) {
    const squared = a + (b + (c * seconds) / 4) * seconds;
    return Math.sqrt(squared) * seconds * (1 + ((a * c - b * b) * seconds * seconds) / (24 * squared * squared));
  }
  // The speed has a kink where it is least, so each side of that is summed by itself.
  const slowest = Math.min(Math.max(-b / c, 0), seconds);
  let length = 0;
  for (let at = 0; at < GAUSS.length; at += 2) {
    const before = slowest * GAUSS[at];
    const after = slowest + (seconds - slowest) * GAUSS[at];
    length += GAUSS[at + 1] * slowest * Math.sqrt(Math.max(0, a + (2 * b + c * before) * before));
    length += GAUSS[at + 1] * (seconds - slowest) * Math.sqrt(Math.max(0, a + (2 * b + c * after) * after));
  }
  return length;
}
