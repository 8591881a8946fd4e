import type { Solid } from "../../3d/index.js";
import type { Beam } from "../beams.js";
import type { AnyWorld } from "../core.js";
import { TRACER_SECONDS } from "../style.js";

/** A tracer's length over its thickness, unless the shell is thicker. It needs no unit, so it suits any scene. */
const SLENDERNESS = 6;

/**
 * Writes an instance matrix for each shell, which stretches a ball of diameter 1 into a streak behind the shell.
 * `matrices` must have room for all. Returns how many it wrote.
 */
export function writeTracerMatrices(world: AnyWorld<Solid>, matrices: Float32Array): number {
  let at = 0;
  world.shells.forEach(({ position, velocity, radius }) => {
    const speed = Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z);
    const inverse = speed > 0 ? 1 / speed : 0;
    const x = velocity.x * inverse;
    const y = velocity.y * inverse;
    const z = speed > 0 ? velocity.z * inverse : 1;
    const streak = speed * TRACER_SECONDS;
    const thickness = Math.max(2 * radius, streak / SLENDERNESS);
    const length = streak + 2 * radius;
    // The first two axes complete the heading to a right-handed basis, with no square root and no bad direction.
    const sign = z < 0 ? -1 : 1;
    const bend = -1 / (sign + z);
    matrices[at] = thickness * (1 + sign * x * x * bend);
    matrices[at + 1] = thickness * sign * x * y * bend;
    matrices[at + 2] = thickness * -sign * x;
    matrices[at + 4] = thickness * x * y * bend;
    matrices[at + 5] = thickness * (sign + y * y * bend);
    matrices[at + 6] = thickness * -y;
    matrices[at + 8] = length * x;
    matrices[at + 9] = length * y;
    matrices[at + 10] = length * z;
    matrices[at + 12] = position.x - 0.5 * streak * x;
    matrices[at + 13] = position.y - 0.5 * streak * y;
    matrices[at + 14] = position.z - 0.5 * streak * z;
    matrices[at + 15] = 1;
    at += 16;
  });
  return at / 16;
}

/** The lines of the beams, as flat xyz numbers with two points for each line. */
export function beamLines(beams: readonly Beam<Solid>[]): Float32Array {
  const ends = beams.flatMap(({ points }) => points.slice(1).flatMap((to, index) => [points[index], to]));
  return new Float32Array(ends.flatMap(({ x, y, z }) => [x, y, z]));
}
