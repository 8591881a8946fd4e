import { Vec } from "../math/vec.js";
import type { Briefing, Search } from "./aiming.js";
import { rememberMiss, standingMiss } from "./misses.js";
import type { Outcome, Plan } from "./plan.js";
import { Profile } from "./profile.js";
import { Sampler } from "./sampler.js";
import type { Battlefield, Shooter } from "./shooter.js";
import type { Target } from "./target.js";

/** Seconds until it looks for a better opening than one that is still open. */
const REVIEW_AFTER = 1;

/** Looks for an opening by trying the real trajectory at points all over the target's outline. */
export class OutlineSearch implements Search {
  readonly #sampler: Sampler;

  constructor(field: Battlefield) {
    this.#sampler = new Sampler(field);
  }

  find(shooter: Shooter, target: Target, plan: Plan, briefing: Briefing, centre: Outcome): void {
    const { previous, misses, blindSpots } = briefing;
    const { body, isLob } = target;
    const { now } = shooter;
    const sampler = this.#sampler.begin(shooter, target, centre);
    const isKnown = previous?.body === body && previous.isLob === isLob && previous.reviewAt > -Infinity;
    const favourite = isKnown ? target.placement.start.toWorld(previous.spot.clone()) : undefined;
    if (previous && favourite && now < previous.reviewAt && sampler.open(plan, favourite, previous.reviewAt)) return;
    if (centre.isStruck && centre.blocker?.convex && blindSpots?.learn(target, centre.blocker, sampler.trial)) return;

    const points = misses ? witnesses(shooter, target) : [];
    const miss = misses && !favourite ? standingMiss(misses, body, isLob, now, points) : undefined;
    if (miss) {
      plan.fail(miss.verdict, miss.blockers[0]);
      return;
    }

    const profile = new Profile(shooter, target);
    const best = sampler.search(profile, favourite, blindSpots !== undefined);
    if (best && sampler.open(plan, best, now + REVIEW_AFTER)) return;
    const { verdict, blockers, isFleeting } = sampler;
    plan.fail(verdict, blockers[0]);
    if (misses)
      rememberMiss(misses, { body, isLob, time: now, verdict, blockers, points, cell: profile.cell, isFleeting });
  }
}

/** The pivot and the barrel's side, and corners of the target where a shell would meet them. */
function witnesses({ pivot, inherited, sideways }: Shooter, { placement, aim, isReachable }: Target): Vec[] {
  const { min, max, start, velocity } = placement;
  const time = isReachable ? aim.time : 1;
  const corners = placement.reach < Infinity ? [min, max, new Vec().set(max.x, min.y, min.z)] : [new Vec()];
  const met = corners.map((corner) =>
    start.toWorld(corner.clone()).addScaled(velocity, time).addScaled(inherited, -time),
  );
  return [pivot.clone(), new Vec().set(sideways, 0, 0), met[0], met[1] ?? met[0], met[2] ?? met[0]];
}
