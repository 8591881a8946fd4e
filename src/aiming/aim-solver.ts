import type { Collider } from "../bodies/collider.js";
import { EMPTY_GEOMETRY } from "../collision/empty.js";
import type { Environment } from "../flight/environment.js";
import { wrapAngle } from "../math/angles.js";
import { FULL_TURN } from "../math/trig.js";
import { Vec } from "../math/vec.js";
import { AimSearch } from "./aim-search.js";
import { leastPower, type TimedTrial } from "./least-power.js";
import { isFull, type OpeningSearch, type SearchHints } from "./opening-search.js";
import { REVIEW_AFTER } from "./outline-search.js";
import { BLOCKED, OPEN, OUT_OF_RANGE, Plan, type TrackingMode, TrialResult, UNHITTABLE } from "./plan.js";
import type { Shooter } from "./shooter.js";
import { Target } from "./target.js";
import { Trial } from "./trial.js";
import { Aim } from "./turn-limits.js";

/** Radians off the direct aim at which a blocked missile is tried, and the ways: to each side, and in 3D up and down. */
const WIDE_LAUNCHES = [0.25, 0.6, 1.2, 2, 2.8];
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/** Aims one gun at one body: at the centre when that is clear, and otherwise through an opening. */
export class AimSolver {
  readonly trial: Trial;
  readonly aimSearch: AimSearch;
  readonly #openings: OpeningSearch;
  readonly #target: Target;
  readonly #result: TrialResult;
  readonly #otherMember: Plan;
  readonly #otherSide: Plan;
  readonly #aim = new Aim();
  readonly #point = new Vec();

  constructor(env: Environment, openings: OpeningSearch) {
    this.trial = new Trial(env);
    this.aimSearch = new AimSearch(env, this.trial);
    this.#openings = openings;
    this.#target = new Target(env);
    this.#result = env.scratch.add(new TrialResult());
    this.#otherMember = env.scratch.add(new Plan());
    this.#otherSide = env.scratch.add(new Plan());
  }

  /** Whether a quick try finds every shot that a full one would. */
  isQuickComplete(shooter: Shooter): boolean {
    const { shell } = shooter.weapon;
    return shell.minSpeed === undefined && !shooter.env.resolveHit && this.#openings.isExact(shooter);
  }

  /**
   * Fills in a plan, and returns true if there is a shot. For a root it tries that, and then its parts. For a part it
   * tries that alone, and the rest of the assembly is in the way.
   */
  plan(shooter: Shooter, body: Collider, plan: Plan, hints: SearchHints): boolean {
    if (this.planMember(shooter, body, plan, hints, body.root !== body)) return true;
    if (body.root !== body || body.parts.length === 0) return false;
    const other = this.#otherMember;
    for (const part of partsToTry(body, hints.previous?.body)) {
      const isOpen = this.planMember(shooter, part, other, hints);
      if (other.verdict > plan.verdict) plan.copy(other);
      if (isOpen) return true;
    }
    return false;
  }

  /** Like `plan`, but for one body or part alone. */
  planMember(shooter: Shooter, body: Collider, plan: Plan, hints: SearchHints, isSingledOut = false): boolean {
    const { lob, shell } = shooter.weapon;
    const previous = hints.previous?.body === body ? hints.previous : undefined;
    const see = (isLob: boolean): Target => {
      const guess = previous?.isLob === isLob && previous.tracking !== "held" ? previous.aim : undefined;
      return this.#target.see(shooter, body, { isLob, isSingledOut, guess });
    };
    plan.reset(body);
    if (body.geometry === EMPTY_GEOMETRY) return false;
    if (!shooter.source.canHit(shell, body)) plan.verdict = UNHITTABLE;
    if (plan.verdict === UNHITTABLE) return false;

    const choosesPower = shell.minSpeed !== undefined;
    if (choosesPower && (isFull(hints) || previous) && this.#planPower(shooter, see(false), plan, previous))
      return true;
    // A gun that is lobbing searches for an opening on the low arc only now and then.
    const lobsUntil =
      lob === "auto" && previous?.isLob && shooter.now < previous.reviewAt ? previous.reviewAt : undefined;
    this.#planArc(shooter, see(lob === true), plan, lobsUntil ? { ...hints, effort: "centre" } : hints);
    if (plan.verdict !== OPEN && lob === "auto" && shooter.canLob) {
      this.#planArc(shooter, see(true), plan, hints);
      if (plan.tracking === "centre") plan.reviewAt = lobsUntil ?? shooter.now + REVIEW_AFTER;
    }
    if (plan.verdict === OPEN && choosesPower && hints.effort === "quick" && !previous)
      this.#planPower(shooter, see(false), plan);
    if (plan.verdict === OPEN || previous?.tracking !== "held") return plan.verdict === OPEN;
    return this.aimSearch.retry(shooter, see(false), previous.aim, plan);
  }

  #planArc(shooter: Shooter, target: Target, plan: Plan, hints: SearchHints): void {
    const result = this.#result;
    const { limits, shell } = shooter.weapon;
    const aim = this.#aim.copy(target.aim);
    if (shell.homing) {
      // A missile can be launched any way that the mount allows, and finds the centre by itself.
      if (!target.isReachable) shooter.aimForDistance(target.centre, aim);
      limits.confine(aim, shooter.barrel);
      if (this.#tryCentre(shooter, target, plan, hints, "centre")) plan.aim.time = result.time;
      else if (isFull(hints) && !hints.previous && plan.verdict === BLOCKED) this.#launchWide(shooter, target, plan);
      return;
    }
    if (this.#isOutOfReach(shooter, target)) {
      plan.fail(OUT_OF_RANGE);
      return;
    }

    // Parallel barrels are aimed as one while that hits, and each by itself otherwise.
    result.clear();
    const { sideways } = shooter;
    const isClear =
      target.isReachable &&
      (this.#tryCentre(shooter, target, plan, hints, "centre") ||
        (sideways !== 0 &&
          target.solve(shooter, target.centre, sideways, aim) &&
          this.#tryCentre(shooter, target, plan, hints, "spot")));
    if (isClear) {
      if (hints.previous?.body === target.body) this.#keepToThisSide(shooter, target, plan, hints);
      return;
    }
    const maySearch = isFull(hints) || this.#openings.isExact(shooter) || hints.previous?.tracking === "spot";
    if (hints.effort === "centre" || !maySearch) return;
    // When the muzzle is already inside the target, no other aim would spare an ally just behind it.
    const isPressed = result.blocker !== undefined && !result.isStruck && result.time === 0;
    if (!result.isBuried && !isPressed) this.#openings.find(shooter, target, plan, hints, result);
  }

  /** Tries a few launches that take a missile round what is in the way. `AimSearch` finds the narrow windows. */
  #launchWide(shooter: Shooter, target: Target, plan: Plan): void {
    const { angle, elevation, time } = this.#aim;
    const sides = shooter.env.space.dimensions === 2 ? SIDES.slice(0, 2) : SIDES;
    for (const offset of WIDE_LAUNCHES) {
      for (const [turn, rise] of sides) {
        const aim = this.#aim.set(wrapAngle(angle + turn * offset), elevation + rise * offset, time);
        shooter.weapon.limits.confine(aim, shooter.barrel);
        if (!this.#isOpen(shooter, target, aim, true)) continue;
        plan.openAlong(aim, this.#result);
        return;
      }
    }
  }

  #tryCentre(shooter: Shooter, target: Target, plan: Plan, hints: SearchHints, tracking: TrackingMode): boolean {
    const isOpen = this.#isOpen(shooter, target, this.#aim, hints.needsNoReason);
    if (isOpen) plan.open(target, this.#aim, target.centre, tracking);
    else plan.fail(this.#result.verdict, this.#result.blocker);
    return isOpen;
  }

  #isOpen(shooter: Shooter, target: Target, aim: Aim, needsNoReason = false): boolean {
    const result = this.#result;
    const { shell, limits } = shooter.weapon;
    const isSlow = shell.flight === "stepped" || !target.body.convex;
    if (needsNoReason && isSlow && limits.allows(aim) && this.trial.isStoppedEarly(shooter, target, aim, result))
      return false;
    return this.trial.fire(shooter, target, aim, result) === OPEN;
  }

  /** Takes the slowest clear shot at the centre. The last time of flight is kept until the plan's `reviewAt`. */
  #planPower(shooter: Shooter, target: Target, plan: Plan, previous?: Plan): boolean {
    const { body, isSingledOut } = target;
    if (!target.isReachable || this.#isOutOfReach(shooter, target)) return false;
    const trial: TimedTrial = (time, isLob) => {
      const { isReachable, aim } = target.see(shooter, body, { isLob, isSingledOut, time });
      return isReachable && shooter.weapon.limits.allows(aim) && this.#isOpen(shooter, target, aim, true)
        ? aim
        : undefined;
    };
    const goal = { point: target.centre.clone(), velocity: target.placement.velocity.clone(), isLob: false };
    const isKept =
      previous?.tracking === "timed" && shooter.now < previous.reviewAt && trial(previous.aim.time, previous.isLob);
    const best = isKept ? undefined : leastPower(shooter, goal, trial);
    if (!isKept && !(best && trial(best.aim.time, best.isLob))) return false;
    plan.open(target, target.aim, target.centre, "timed");
    plan.reviewAt = isKept ? previous.reviewAt : shooter.now + REVIEW_AFTER;
    return true;
  }

  /** True only if no part of the target can be met within range. */
  #isOutOfReach(shooter: Shooter, { body, centre, placement, reach, aim, isReachable }: Target): boolean {
    const { pivot, range, weapon, inherited, sideways } = shooter;
    const { velocity } = placement;
    const size = body.geometry.radius + reach;
    if (size === Infinity) return false;
    if (!isReachable) return !shooter.comesNear({ point: centre, velocity, isLob: false }, size + Math.abs(sideways));
    // The target's near side is hit sooner than its centre, when the target has not yet moved as far.
    const speed = velocity.distanceTo(inherited);
    const met = this.#point.copy(centre).addScaled(velocity, aim.time).addScaled(inherited, -aim.time);
    const slowest = weapon.speed * shooter.leastPower;
    return slowest > speed && met.distanceTo(pivot) - size * (1 + speed / (slowest - speed)) > range;
  }

  /** A target that straddles the dead zone is shot on the side where the gun is, not by swinging all the way round. */
  #keepToThisSide(shooter: Shooter, target: Target, plan: Plan, hints: SearchHints): void {
    const { barrel, pivot } = shooter;
    const { limits } = shooter.weapon;
    if (!limits.isLongWay(barrel, plan.aim)) return;
    const deadZone = (FULL_TURN - limits.span) * target.centre.distanceTo(pivot);
    if (deadZone > Math.PI * (target.body.geometry.radius + target.reach)) return;
    const other = this.#otherSide.reset(target.body);
    this.#openings.find(shooter, target, other, hints, this.#result);
    if (other.verdict === OPEN && !limits.isLongWay(barrel, other.aim)) plan.copy(other);
  }
}

/** The part that the gun was aiming at comes first. Where the root has no shape, the largest stands in for it. */
function partsToTry(root: Collider, last: Collider | undefined): Collider[] {
  const parts = root.members().filter((part) => part !== root && part.inPlay && part.targetable);
  if (root.geometry === EMPTY_GEOMETRY) return parts.sort((a, b) => b.geometry.radius - a.geometry.radius || 0);
  return parts.sort((a, b) => +(b === last) - +(a === last));
}

/** The body itself, or the part that stands in for a root with no shape. */
export function standInFor(body: Collider): Collider {
  return (body.geometry === EMPTY_GEOMETRY && body === body.root && partsToTry(body, undefined)[0]) || body;
}
