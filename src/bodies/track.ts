import type { Vec } from "../math/vec.js";

export const SAMPLES_A_SECOND = 30;

// A sample is the mean position since the last sample, and the velocity at its end, as integer multiples of `unit`.
export const PLACE = 0;
export const SPEED = 3;
/** 1 for the first sample after a jump or a long rest, and otherwise 0. */
export const BREAK = 6;
export const SAMPLE_SIZE = 7;

/** Where a body has lately been. Each new sample makes a new track, which shares the list of the old one. */
export interface Track {
  /** Positions count from here, in so small a unit that whole numbers lose nothing that matters. */
  readonly origin: Vec;
  readonly unit: number;
  /** Oldest first. What lies beyond `count` belongs to a later track. */
  readonly samples: number[];
  readonly count: number;
  /** How many of the newest still count, and how many have come since the last break. */
  readonly kept: number;
  readonly run: number;
  /** False from a break until the body moves again. */
  readonly isLive: boolean;
  /** The fastest that it has lately gone along any axis. */
  readonly maxSpeed: number;
}
