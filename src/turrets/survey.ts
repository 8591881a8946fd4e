import type { Collider, Found } from "../collision/collider.js";
import type { Figure } from "../collision/figure.js";
import type { Lay } from "./traverse.js";

/** What a gun that stands still knows of the still scenery round it. It saves work, and opens or shuts no shot. */
export interface Survey {
  /** The pivot is inside scenery, so everything is hidden. */
  readonly isBuried: boolean;
  /** Adds the scenery that a shot may meet within so many seconds. */
  collect(lay: Lay, time: number, found: Found): void;
  /** True only if no shot can reach the body. `figure` is its future. */
  hides(body: Collider, figure: Figure): boolean;
}

/** Keeps the surveys of all guns up to date. */
export interface Surveyor {
  /** The placed gun's, if it has one that holds now. */
  current(): Survey | undefined;
}
