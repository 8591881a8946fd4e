import type { Environment } from "../flight/environment.js";
import { isFull, type OpeningSearch, type SearchHints } from "./opening-search.js";
import type { Plan, TrialResult } from "./plan.js";
import { Sampler } from "./sampler.js";
import type { Shooter } from "./shooter.js";
import type { Target } from "./target.js";
import { TargetOutline } from "./target-outline.js";
import { Trajectory } from "./trajectory.js";

/** Seconds until a gun looks for a better opening, or a gentler throw, than one that is still open. */
export const REVIEW_AFTER = 1;
/** Seconds that a thrifty gun waits beyond that. */
const THRIFTY_PATIENCE = 4;

/** Looks for an opening by trying the real trajectory at points all over the target's outline. */
export class OutlineSearch implements OpeningSearch {
  readonly #sampler: Sampler;
  readonly #flight = new Trajectory();

  constructor(env: Environment) {
    this.#sampler = new Sampler(env);
  }

  isExact(): boolean {
    return false;
  }

  find(shooter: Shooter, target: Target, plan: Plan, hints: SearchHints, centre: TrialResult): void {
    const { previous, isThrifty = false } = hints;
    const { now } = shooter;
    const sampler = this.#sampler.begin(shooter, target, centre, isThrifty);
    const isKnown = previous?.body === target.body && previous.isLob === target.isLob && previous.tracking === "spot";
    const favourite = isKnown ? target.placement.start.toWorld(previous.spot.clone()) : undefined;
    const maySearch = isFull(hints);
    const keeps = previous && (!maySearch || now < previous.reviewAt + (isThrifty ? THRIFTY_PATIENCE : 0));
    if ((keeps && favourite && sampler.open(plan, favourite, previous.reviewAt)) || !maySearch) return;
    const outline = new TargetOutline(shooter, target, this.#flight);
    // An opening that is found with estimated aims is nearly always there for the true aim too.
    for (const isRough of shooter.weapon.shell.flight === "stepped" ? [true, false] : [false]) {
      const best = sampler.search(outline, favourite, isRough);
      if (!best) break;
      if (sampler.open(plan, best, now + REVIEW_AFTER)) return;
    }
    plan.fail(sampler.verdict, sampler.blocker);
  }
}
