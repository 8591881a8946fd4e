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
  /** The last of its parts was dead when it was removed, so it stays out of the fight until it has a live one. */
  isWrecked = false;
  trigger = false;
  clicked = false;
  orderedTarget: Collider | undefined;
  /** That was a friend when the order was given, so the order outlasts any change of sides. */
  isOrderedAtFriend = false;
  orderedPoint: Vec | undefined;
  /** It is new, or has new orders or options, so it looks as the next step starts. */
  hasNews = true;
  /** It was about to fire when it last looked. */
  isPending = false;

  barrel = new Aim();
  /** If a step ended between ticks, `barrel` is only for show, and the gun goes on from this. */
  resumesFrom: { readonly barrel: Aim; readonly time: number } | undefined;
  target: Collider | undefined;
  status: TurretStatus = "idle";
  /** On the world's clock: when it may go back to rest, and when it is wound up. */
  restsAt = -Infinity;
  woundAt = Infinity;
  /** The state of its stream of spread. */
  random = 0;
  /** Targets that it has lately left for better ones, when it last left one, and since when one of them has led. */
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
