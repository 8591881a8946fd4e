import { BLOCKED, MISS, OPEN, OUT_OF_ARC, OUT_OF_RANGE, UNHITTABLE } from "../aiming/plan.js";
import type { Shooter } from "../aiming/shooter.js";
import type { Filter } from "../bodies/caster.js";
import type { Collider } from "../bodies/collider.js";
import { isDoomed } from "../bodies/health.js";
import type { EnemyFilter, EnemyQuery } from "./enemy-query.js";
import type { Engagement } from "./engagement.js";
import type { Gun } from "./gun.js";
import { type Tracking, warningOf } from "./tracking.js";

/** How many of the nearest enemies a gun with no shot looks at: for one that it may name, and for one to turn toward. */
const MOST_NAMED = 8;
const MOST_WATCHED = 4;

/** For a gun with no shot: names the nearest enemy and the reason, and turns the barrel to where a shot will open. */
export class Reporter {
  readonly #engagement: Engagement;
  readonly #tracking: Tracking;
  readonly #enemies: EnemyQuery;

  constructor(engagement: Engagement, tracking: Tracking, enemies: EnemyQuery) {
    this.#engagement = engagement;
    this.#tracking = tracking;
    this.#enemies = enemies;
  }

  /**
   * Sets the target and the reason. Enemies out of reach are considered only if `looksFar`, or if the barrel is already
   * following one.
   */
  report(gun: Gun, shooter: Shooter, looksFar: boolean): void {
    const { state, spec } = gun;
    const { plan, search } = state;
    const { order } = this.#engagement;
    const wasFollowing = plan.tracking !== "none";
    if (!order && gun.team === undefined) {
      state.target = plan.reset().body;
      return;
    }
    if (search.enemies > 0) this.#explain(gun, shooter, looksFar);
    else this.#nameDistant(gun, shooter, looksFar || (state.target ? !state.target.inPlay : !spec.priority));
    if (plan.verdict === OUT_OF_ARC && plan.body) this.#tracking.awaitArc(shooter, plan.body, plan);
    const isWatching = looksFar || wasFollowing || search.enemies > 0;
    if (!order && plan.verdict <= OUT_OF_RANGE && isWatching) this.#anticipate(gun, shooter);
  }

  /** Reports the nearest enemy in reach, skipping any that the game's rules would let the shell pass through. */
  #explain({ state }: Gun, shooter: Shooter, looksFar: boolean): void {
    const { plan, search } = state;
    const engagement = this.#engagement;
    const { order, nearest, solver } = engagement;
    const explains = (root: Collider): boolean => {
      const isKnown = root === state.target && plan.body?.inPlay && plan.blocker?.inPlay !== false && !looksFar;
      if (nearest.body?.root !== root.root)
        solver.plan(shooter, root, nearest, { effort: search.isCrowd ? "centre" : "quick" });
      // Sampling the outline may give a better reason than the centre does. It is costly, so it is repeated only when
      // the centre's verdict changes.
      const isSure = nearest.verdict >= BLOCKED || (!search.isCrowd && solver.isQuickComplete(shooter));
      if (isSure) plan.copy(nearest);
      else if (!isKnown || search.centreVerdict !== nearest.verdict) solver.plan(shooter, root, plan, {});
      search.centreVerdict = nearest.verdict;
      state.target = root;
      engagement.isChecked = true;
      return !!order || plan.verdict !== UNHITTABLE;
    };
    const first = order ?? nearest.body?.root;
    const isExplained = first && explains(first);
    if (!isExplained && !this.#someWanted(shooter, {}, MOST_NAMED, ({ root }) => explains(root))) {
      state.target = plan.reset().body;
    }
    search.wantsAnother = plan.verdict === OPEN && !order && isDoomed(plan.body as Collider);
  }

  /** With no enemy in reach, names the nearest one without aiming at it, so that distant bodies change no shot. */
  #nameDistant({ state }: Gun, shooter: Shooter, looksAgain: boolean): void {
    if (looksAgain) state.target = this.#someWanted(shooter, { wait: Infinity }, MOST_NAMED, () => true)?.root;
    state.plan.reset().fail(state.target ? OUT_OF_RANGE : MISS);
  }

  #anticipate(gun: Gun, shooter: Shooter): void {
    const { state } = gun;
    const follows = (body: Collider): boolean => this.#tracking.anticipate(shooter, body, state.plan);
    const coming = this.#someWanted(shooter, { wait: warningOf(gun.spec) }, MOST_WATCHED, follows);
    if (coming) state.target = coming.root;
  }

  /** The first that passes `test`, of the `most` nearest enemies that the gun's `priority` allows. */
  #someWanted(shooter: Shooter, filter: EnemyFilter, most: number, test: Filter): Collider | undefined {
    const enemies = this.#enemies.begin(shooter, filter);
    for (let tried = 0, vetoed = 0; tried < most && vetoed < 4 * MOST_NAMED; ) {
      const body = enemies.next();
      if (!body) break;
      if (!this.#engagement.wants(body)) vetoed++;
      else if (test(body)) return body;
      else tried++;
    }
    return undefined;
  }
}
