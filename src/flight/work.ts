// Guns pay for their searches in work, and not in machine time, so that results are the same on every machine.
// Flying one parabola, or sweeping it against one simple body, is 1.
import type { SweptBall } from "../collision/parabola.js";

/** Setting up a trial shot. */
export const TRIAL_WORK = 4;
/** Searching the tree along a short parabola. */
export const CAST_WORK = 5;
/** Sweeping against a shape of many edges or triangles. */
export const MESH_WORK = 8;
/** Sweeping a stretch of the cone of a spread against an ally. */
export const TUBE_WORK = 20;
/** Asking the game's rules about a hit. */
export const RULING_WORK = 8;
/** Each second of an arc, since a search must allow for how far bodies move meanwhile. */
const ARC_WORK = 20;

/** Searching the tree along a ball's parabola, up to an age. */
export function castWork({ parabola }: SweptBall, age: number): number {
  return CAST_WORK + (parabola.acceleration.isZero() ? 0 : Math.floor(ARC_WORK * age));
}
