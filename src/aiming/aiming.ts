import type { Collider } from "../bodies/collider.js";
import { FULL_TURN } from "../math/trig.js";
import { Vec } from "../math/vec.js";
import type { BlindSpots } from "./blind-spots.js";
import type { Misses } from "./misses.js";
import { BLOCKED, OPEN, OUT_OF_ARC, OUT_OF_RANGE, Outcome, Plan, UNHITTABLE } from "./plan.js";
import type { Battlefield, Shooter } from "./shooter.js";
import type { Skyline } from "./survey.js";
import { Target } from "./target.js";
import { Aim } from "./traverse.js";
import { Trial } from "./trial.js";

/** What a gun brings to a search, besides where it stands. */
export interface Briefing {
  /** The open plan that it already has, for this body or another. */
  readonly previous?: Plan | undefined;
  /** The rest of the body's whole is in the way. */
  readonly isSingledOut?: boolean;
  /** Its memory of searches that found nothing. */
  readonly misses?: Misses | undefined;
  /** It has a crowd to get through, so it gives up on a body that one thing seems to hide. */
  readonly blindSpots?: BlindSpots | undefined;
  /** What it knows of the scenery round it, and whether it matters why a shot fails. */
  readonly skyline?: Skyline | undefined;
  readonly needsNoReason?: boolean;
}

/** Looks for a shot at a target other than at its centre. */
export interface Search {
  /** Opens the plan, or adds its own reason for failure. `centre` is what became of the shot at the centre. */
  find(shooter: Shooter, target: Target, plan: Plan, briefing: Briefing, centre: Outcome): void;
}

/** Picks where on a body to aim: the centre when that is clear, and otherwise an opening. */
export class Aiming {
  readonly #trial: Trial;
  readonly #search: Search;
  readonly #target: Target;
  readonly #outcome = new Outcome();
  readonly #aim = new Aim();
  readonly #point = new Vec();
  readonly #other = new Plan();

  constructor(field: Battlefield, search: Search) {
    this.#trial = new Trial(field);
    this.#target = new Target(field);
    this.#search = search;
  }

  /** Fills in a plan, and returns true if there is a shot. */
  plan(shooter: Shooter, body: Collider, plan: Plan, briefing: Briefing): boolean {
    const { lob, shell } = shooter.weapon;
    plan.reset(body);
    if (!shooter.source.canHit(shell, body)) {
      plan.verdict = UNHITTABLE;
      return false;
    }
    this.#planFor(shooter, this.#target.see(shooter, body, lob === true, briefing.isSingledOut), plan, briefing);
    if (plan.verdict !== OPEN && lob === "auto" && !shooter.gravity.isZero()) {
      this.#planFor(shooter, this.#target.see(shooter, body, true, briefing.isSingledOut), plan, briefing);
    }
    return plan.verdict === OPEN;
  }

  #planFor(shooter: Shooter, target: Target, plan: Plan, briefing: Briefing): void {
    const outcome = this.#outcome;
    const { traverse, shell } = shooter.weapon;
    const aim = this.#aim.copy(target.aim);
    if (shell.turnRate > 0) {
      // A missile can be launched any way that the mount allows, and finds the centre by itself.
      if (!target.isReachable) shooter.aimForDistance(target.centre, aim);
      traverse.confine(aim, shooter.barrel);
      this.#tryCentre(shooter, target, plan, false);
      return;
    }
    if (this.#isOutOfReach(shooter, target)) {
      plan.fail(OUT_OF_RANGE);
      return;
    }
    const isHidden = briefing.skyline?.hides(shooter, target);
    if (isHidden && briefing.needsNoReason) return;

    // Parallel barrels are aimed as one while that hits, and each by itself otherwise.
    outcome.blocker = undefined;
    outcome.isStruck = outcome.isBuried = false;
    const { sideways } = shooter;
    const isClear =
      target.isReachable &&
      (this.#tryCentre(shooter, target, plan, false) ||
        (sideways !== 0 &&
          target.solve(shooter, target.centre, sideways, aim) &&
          this.#tryCentre(shooter, target, plan, true)));
    // With its barrel in the target, a gun does not pick its way past an ally that is just behind.
    const isPressed = outcome.blocker !== undefined && !outcome.isStruck && outcome.time === 0;
    const isAstern = target.isReachable && outcome.verdict === OUT_OF_ARC && isFarOutOfArc(shooter, target);
    const isHopeless = outcome.isBuried || isPressed || isAstern || (isHidden && plan.verdict === BLOCKED);
    if (!isClear && !isHopeless) this.#search.find(shooter, target, plan, briefing, outcome);
    else if (isClear && briefing.previous?.body === target.body) this.#keepToThisSide(shooter, target, plan, briefing);
  }

  #tryCentre(shooter: Shooter, target: Target, plan: Plan, isOffset: boolean): boolean {
    const verdict = this.#trial.fire(shooter, target, this.#aim, this.#outcome);
    if (verdict !== OPEN) plan.fail(verdict, this.#outcome.blocker);
    else plan.open(target, this.#aim, target.centre, isOffset);
    if (verdict === OPEN && shooter.weapon.shell.turnRate > 0) plan.aim.time = this.#outcome.time;
    return verdict === OPEN;
  }

  /** True only if no part of the target can be met within range. */
  #isOutOfReach(shooter: Shooter, { body, centre, placement, reach, aim, isReachable }: Target): boolean {
    const { pivot, range, weapon, inherited, sideways } = shooter;
    const size = body.geometry.radius + reach;
    if (size === Infinity) return false;
    if (!isReachable) return !shooter.solve(centre, placement.velocity, 0, false, this.#aim, size + Math.abs(sideways));
    // Its near side is met sooner than its centre, and so not as far along its way.
    const pace = placement.velocity.distanceTo(inherited);
    const met = this.#point.copy(centre).addScaled(placement.velocity, aim.time).addScaled(inherited, -aim.time);
    return weapon.speed > pace && met.distanceTo(pivot) - size * (1 + pace / (weapon.speed - pace)) > range;
  }

  /** A target that straddles the dead zone is shot on the side where the gun is, not by swinging all the way round. */
  #keepToThisSide(shooter: Shooter, target: Target, plan: Plan, briefing: Briefing): void {
    const { barrel, pivot } = shooter;
    const { traverse } = shooter.weapon;
    if (!traverse.isLongWay(barrel, plan.aim)) return;
    const deadZone = (FULL_TURN - traverse.span) * target.centre.distanceTo(pivot);
    if (deadZone > Math.PI * (target.body.geometry.radius + target.reach)) return;
    const other = this.#other.reset(target.body);
    this.#search.find(shooter, target, other, briefing, this.#outcome);
    if (other.verdict === OPEN && !traverse.isLongWay(barrel, other.aim)) plan.copy(other);
  }
}

/** In 3D, whether the ball round a target is clear of the arc by its own width again, which allows for its lead. */
function isFarOutOfArc(shooter: Shooter, { body, centre, placement, reach, aim }: Target): boolean {
  const { field, weapon, pivot, orientation, sideways, inherited } = shooter;
  if (field.space.dimensions === 2 || weapon.shell.drag > 0) return false;
  const up = orientation.rotate(field.space.up.clone());
  const line = centre.clone().subtract(pivot).addScaled(placement.velocity, aim.time).addScaled(inherited, -aim.time);
  const level = line.addScaled(shooter.gravity, (-aim.time * aim.time) / 2).flatten(up);
  const margin = (2 * (body.geometry.radius + reach + Math.abs(sideways))) / level.length();
  const isOutside = (side: number): boolean => !weapon.traverse.allowsAngle(aim.angle + side * margin);
  return margin < Math.min(1, weapon.traverse.span) && [-1, 0, 1].every(isOutside);
}
