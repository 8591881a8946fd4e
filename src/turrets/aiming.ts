import type { Collider } from "../collision/collider.js";
import { FULL_TURN } from "../math/trig.js";
import { Vec } from "../math/vec.js";
import { canHit } from "../shells/shell.js";
import { BLOCKED, OPEN, OUT_OF_RANGE, Plan } from "./plan.js";
import type { Sight } from "./sight.js";
import { Lay } from "./traverse.js";

/** Looks for a shot at the tracked target other than at its centre. */
export interface Search {
  /** Opens the plan, or adds its own reason for failure. `previous` is where the gun was already aiming at this target. */
  find(plan: Plan, previous: Lay | undefined): void;
}

/** Picks where on a target to aim: the centre when that is clear, and otherwise an opening. */
export class Aiming {
  readonly #sight: Sight;
  readonly #search: Search;
  readonly #lay = new Lay();
  readonly #point = new Vec();
  readonly #nearSide = new Plan();

  constructor(sight: Sight, search: Search) {
    this.#sight = sight;
    this.#search = search;
  }

  /** Fills in a plan for the placed gun, and returns true if it has a shot. */
  plan(target: Collider, plan: Plan): boolean {
    const sight = this.#sight;
    const { gun } = sight.emplacement;
    const previous = gun.target === target && gun.plan.verdict === OPEN ? gun.plan.lay : undefined;
    plan.reset();
    if (!canHit(gun.shell, gun.team, gun.mount, target)) return false;
    sight.track(target);

    // Parallel barrels lay as one while that hits, and each by itself otherwise.
    const reachable = sight.solve(sight.centre, 0, this.#lay);
    if (this.#isOutOfReach(reachable)) {
      plan.fail(OUT_OF_RANGE, undefined);
      return false;
    }
    const clear =
      reachable &&
      (this.#tryCentre(plan) ||
        (gun.sideways !== 0 && sight.solve(sight.centre, gun.sideways, this.#lay) && this.#tryCentre(plan)));

    if (clear) {
      if (previous) this.#keepToThisSide(plan, previous);
    } else if (plan.verdict !== BLOCKED || !(sight.trial.buried || sight.survey?.hides(target, sight.targetMotion))) {
      this.#search.find(plan, previous);
    }
    return plan.verdict === OPEN;
  }

  #tryCentre(plan: Plan): boolean {
    const sight = this.#sight;
    const verdict = sight.try(this.#lay);
    if (verdict === OPEN) plan.open(this.#lay, this.#leadPoint(), sight.emplacement.lead.time);
    else plan.fail(verdict, sight.trial.blocker);
    return verdict === OPEN;
  }

  #leadPoint(): Vec {
    const { centre, targetMotion, emplacement } = this.#sight;
    return this.#point.copy(centre).addScaled(targetMotion.velocity, emplacement.lead.time);
  }

  /** True only if no part of the target can be met within range. */
  #isOutOfReach(centreIsReachable: boolean): boolean {
    const sight = this.#sight;
    const { pivot, range, gun, lead } = sight.emplacement;
    const size = sight.target.geometry.radius + sight.reach;
    if (size === Infinity) return false;
    if (!centreIsReachable) return !lead.solve(size + Math.abs(gun.sideways));
    // Its near side is met sooner than its centre, and so not as far along its way.
    const pace = sight.targetMotion.velocity.length();
    const closing = gun.speed - lead.velocity.length();
    return closing > 0 && this.#leadPoint().distanceTo(pivot) - size * (1 + pace / closing) > range;
  }

  /** A target that straddles the dead zone is shot on the side where the gun is, not by swinging all the way round. */
  #keepToThisSide(plan: Plan, previous: Lay): void {
    const { emplacement, target, centre, reach } = this.#sight;
    const { traverse, barrel } = emplacement.gun;
    if (!traverse.isLongWay(barrel, plan.lay)) return;
    if ((FULL_TURN - traverse.span) * centre.distanceTo(emplacement.pivot) > Math.PI * (target.geometry.radius + reach))
      return;
    const other = this.#nearSide;
    other.reset();
    this.#search.find(other, previous);
    if (other.verdict === OPEN && !traverse.isLongWay(barrel, other.lay)) plan.open(other.lay, other.point, other.time);
  }
}
