import { SAMPLE_SIZE, type Track } from "../bodies/track.js";
import { FINENESS } from "./recording.js";

/** A side that the body has pushed out within so many samples is no limit: it may be passing through. */
const SETTLED_AFTER = 150;
/** The body's radius, in a track's units. */
const LEEWAY = 1 / FINENESS;
/** A heading nearer than this to a side's own direction runs along it. */
const ALONG = 0.1;

/** The stretch of one axis that a body has kept to, as the walls of an arena make it. Lengths are in its track's units. */
export class MovementBounds {
  readonly #least: number;
  readonly #most: number;

  constructor({ samples, count, kept }: Track, axis: number) {
    let [least, most, settledLeast, settledMost] = [Infinity, -Infinity, Infinity, -Infinity];
    for (let index = count - kept; index < count; index++) {
      least = Math.min(least, samples[index * SAMPLE_SIZE + axis]);
      most = Math.max(most, samples[index * SAMPLE_SIZE + axis]);
      if (index !== count - SETTLED_AFTER) continue;
      [settledLeast, settledMost] = [least, most];
    }
    this.#least = least > settledLeast - LEEWAY ? least : -Infinity;
    this.#most = most < settledMost + LEEWAY ? most : Infinity;
  }

  holds(place: number): boolean {
    return place > this.#least - LEEWAY && place < this.#most + LEEWAY;
  }

  /** How far it can go from a place, on a heading that has this much of the axis in it. */
  room(place: number, heading: number): number {
    return Math.abs(heading) < ALONG ? Infinity : ((heading > 0 ? this.#most : this.#least) - place) / heading;
  }
}
