import type { Collider } from "../bodies/collider.js";
import type { BodyView } from "../bodies/view.js";
import type { Placement } from "../collision/placement.js";
import type { Vec } from "../math/vec.js";

/** A point that looks at a body, as far as a radius, through a frozen view that shows only what can hide that body. */
export interface Sight {
  readonly from: Vec;
  readonly body: Collider;
  readonly radius: number;
  readonly view: BodyView;
}

/** Where a 2D or a 3D world samples what it cannot work out exactly. */
export interface SamplingRules {
  /** The shots that stand for a gun's whole spread, as shares of it to the right and upward. The rim comes first. */
  readonly strays: readonly number[][];
  /** The directions to try, to see a body that is placed at `target`. `blocker` says what lies before a ray's end. */
  raysAt(sight: Sight, target: Placement, blocker: (end: Vec) => Collider | undefined): Iterable<Vec>;
}
