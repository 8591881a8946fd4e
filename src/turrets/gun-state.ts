import { AimSearchState } from "../aiming/aim-search.js";
import { Plan } from "../aiming/plan.js";
import { Aim } from "../aiming/turn-limits.js";
import type { Collider } from "../bodies/collider.js";
import type { Vec } from "../math/vec.js";
import { Reloader } from "./reloader.js";
import { SearchState } from "./search-state.js";

/** Why a turret is not firing, or that it is. */
export type TurretStatus =
  | "idle"
  | "unhittable"
  | "out-of-range"
  | "out-of-arc"
  | "blocked"
  | "turning"
  | "reloading"
  | "winding-up"
  | "waiting"
  | "ready"
  | "empty";

/** What a gun remembers. Its lists and vectors are replaced and never edited. */
export class GunState {
  enabled = true;
  /** The gun's last part was dead when it was removed, so the gun stays out of the fight until it has a live part. */
  isWrecked = false;
  trigger = false;
  clicked = false;
  orderedTarget: Collider | undefined;
  /** `orderedTarget` was a friend when the order was given, so becoming a friend does not end the order. */
  isOrderedAtFriend = false;
  orderedPoint: Vec | undefined;
  /** The gun is new, or has new orders or options, so it looks for a target as the next step starts. */
  hasNews = true;
  /** The gun was about to fire when it last looked. */
  isPending = false;

  barrel = new Aim();
  /**
   * The barrel as of the last tick. If a step ends between ticks, `barrel` is turned on for display only, and the gun
   * resumes from this, so that the frame rate cannot change its aim.
   */
  resumesFrom: { readonly barrel: Aim; readonly time: number } | undefined;
  target: Collider | undefined;
  status: TurretStatus = "idle";
  /** On the world's clock: when the barrel may turn back to its rest angle, and when the `windUp` is over. */
  restsAt = -Infinity;
  woundAt = Infinity;
  /** The state of the random numbers for its spread. */
  random = 0;
  /**
   * Targets that the gun lately left for better ones, when it last did so, and since when one of them has had the best
   * score. See `mayTakeOver`.
   */
  recentlyDropped: readonly Collider[] = [];
  droppedAt = 0;
  challengedAt = Infinity;

  plan = new Plan();
  reloader = new Reloader();
  search = new SearchState();
  aimSearch = new AimSearchState();

  clone(): GunState {
    const { barrel, plan, reloader, search, aimSearch } = this;
    const copy: GunState = Object.assign(new GunState(), this);
    copy.barrel = barrel.clone();
    copy.plan = new Plan().copy(plan);
    copy.reloader = reloader.clone();
    copy.search = search.clone();
    copy.aimSearch = aimSearch.clone();
    return copy;
  }

  /** Lets go of the removed bodies that its searches still list. */
  forgetRemoved(): void {
    const isThere = ({ removed }: Collider): boolean => !removed;
    if (!this.recentlyDropped.every(isThere)) this.recentlyDropped = this.recentlyDropped.filter(isThere);
    if (!this.search.queue.every(isThere)) this.search.queue = this.search.queue.filter(isThere);
    if (this.aimSearch.body?.removed) this.aimSearch.body = undefined;
  }
}
