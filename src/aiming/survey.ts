import type { Collider } from "../bodies/collider.js";
import type { Shooter } from "./shooter.js";
import type { Target } from "./target.js";

/** What a gun in a crowd can see. It only rules enemies out, and what it says never depends on how the tree is built. */
export interface Survey {
  /** True only if no shot can reach anything that is in a box and goes no faster than `pace`. */
  hidesBox(boxes: Float64Array, at: number, pace: number): boolean;
  hides(body: Collider): boolean;
}

/** What a gun that stands still keeps of the still scenery round it. It is a cache: it only saves trying in vain. */
export interface Skyline {
  hides(shooter: Shooter, target: Target): boolean;
}

/** Surveys for guns whose shells fly straight. */
export interface Surveyor {
  /** Good until the next call. */
  survey(shooter: Shooter): Survey;
  skyline(shooter: Shooter): Skyline | undefined;
}
