import type { Vector } from "gunnery/2d";
import { add, clamp, polar } from "../../common/vectors.js";

/** Where the target is at each time, in seconds. */
export type Habit = (time: number) => Vector;

export const HOME = { x: 700, y: 180 };

/** Goes steadily from 0 to 1, to −1 and back as `phase` goes from 0 to 1. */
function toAndFro(phase: number): number {
  return (2 / Math.PI) * Math.asin(Math.sin(2 * Math.PI * phase));
}

function across(offset: number): Vector {
  return add(HOME, { x: 0, y: offset });
}

const patrol: Habit = (time) => across(150 * toAndFro(time / 16));

/** By the values of the page's list. */
export const HABITS: Record<string, Habit> = {
  circle: (time) => add(HOME, polar(1.1 * time, 120)),
  patrol,
  tremble: (time) => add(patrol(time), { x: Math.sin(53 * time), y: 1.5 * Math.sin(71 * time) }),
  zigzag: (time) => add(across(70 * toAndFro(time / 1.7)), { x: 90 * toAndFro(time / 23), y: 0 }),
  dash: (time) => across(clamp(240 * toAndFro(time / 4.6), -90, 90)),
};
