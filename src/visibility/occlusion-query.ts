import type { Shooter } from "../aiming/shooter.js";
import type { Collider } from "../bodies/collider.js";

/** What a gun with straight shots can see. What it says never depends on how the tree of bodies is built. */
export interface OcclusionQuery {
  /** True only if no shot can reach anything that is in a box. The box is laid out as a node of the tree is. */
  hidesBox(boxes: Float64Array, at: number): boolean;
  hides(body: Collider): boolean;
  /** It has hidden a body of which it knows only that the centre is hidden. */
  readonly hasGuessed?: boolean;
}

/** Makes the queries: from exact shadows in 2D, and from blind spots in 3D. */
export interface Occlusion {
  /** It is good until the next call. With `centresOnly` it may also hide a body of which only the centre is hidden. */
  around(shooter: Shooter, centresOnly: boolean): OcclusionQuery;
  /** The shadows of still scenery alone, if they are kept for this gun. They are a cache, and only save trying in vain. */
  kept?(shooter: Shooter): OcclusionQuery | undefined;
}
