import type { Collider } from "../bodies/collider.js";
import type { Shooter } from "./shooter.js";

/** What a gun can see round it. It only rules enemies out, and what it says never depends on the order of asking. */
export interface Survey {
  /** Starts afresh. Returns false if it cannot serve this gun. */
  begin(shooter: Shooter): boolean;
  /** True only if no shot can reach anything that is in a box and goes no faster than `pace`. */
  hidesBox(boxes: Float64Array, at: number, pace: number): boolean;
  hides(body: Collider): boolean;
}
