import { BLOCKED, OPEN, OUT_OF_RANGE, Plan } from "../aiming/plan.js";
import { Shooter } from "../aiming/shooter.js";
import { Aim } from "../aiming/turn-limits.js";
import { isDoomed } from "../bodies/health.js";
import type { Environment } from "../flight/environment.js";
import { assign } from "../math/assign.js";
import type { Firing } from "./firing.js";
import type { Gun } from "./gun.js";
import type { GunState, TurretStatus } from "./gun-state.js";
import { placeShooter } from "./mounting.js";
import type { TargetSelector } from "./target-selector.js";
import type { Tracking } from "./tracking.js";

/** Seconds that a gun waits where it is, once it has nothing in range, before it goes back to rest. */
const LINGER = 2;

/** The status for each `Verdict` but `OPEN`, indexed by the verdict's number. */
const FAILURES: readonly TurretStatus[] = ["out-of-range", "unhittable", "out-of-range", "out-of-arc", "blocked"];

/** Runs one gun at one moment: turns the barrel, updates the target and the status (a "look"), and fires. */
export class TurretController {
  readonly shooter: Shooter;
  readonly #tracking: Tracking;
  readonly #selector: TargetSelector;
  readonly #firing: Firing;
  /** Where the barrel was before `look` turned it. */
  readonly #before = new Aim();
  readonly #foreseen = new Aim();
  readonly #foreseenPlan: Plan;

  constructor(env: Environment, tracking: Tracking, selector: TargetSelector, firing: Firing) {
    this.shooter = env.scratch.add(new Shooter(env));
    this.#foreseenPlan = env.scratch.add(new Plan());
    this.#tracking = tracking;
    this.#selector = selector;
    this.#firing = firing;
  }

  /** Turns the barrel up to `now`, and updates the target and the status. Returns true if the gun would fire. */
  look(gun: Gun, now: number, tick?: number): boolean {
    const { state, spec } = gun;
    const { barrel, plan, target } = state;
    const seconds = now - this.#resume(gun, barrel);
    const shooter = placeShooter(gun, now, this.shooter);
    const wasFollowing = plan.tracking !== "none";
    state.resumesFrom = undefined;
    this.#before.copy(barrel);
    this.#turn(gun, plan, barrel, seconds);
    gun.turnedAt = now;
    if (this.#selector.isQueuing(gun, shooter)) return false;

    let isChecked = false;
    if (!state.orderedPoint) {
      const mayFire = plan.verdict === OPEN && gun.isReady(now) && !spec.holdFire && !isNeedless(state);
      const mustCheck = state.clicked || (mayFire && this.#tracking.isWithinTolerance(gun, shooter));
      if (plan.verdict > OUT_OF_RANGE) state.restsAt = now + LINGER;
      isChecked = this.#selector.select(gun, shooter, { tick, mustCheck });
      if (plan.body && spec.lead === "learn") plan.body.isStudied = true;
      // If the target is the same, redo the turn toward the new aim, so that the barrel never lags behind an opening.
      const isSame = wasFollowing && state.target === target;
      if (plan.tracking !== "none")
        spec.limits.turn(isSame ? barrel.copy(this.#before) : barrel, plan.aim, isSame ? seconds : 0);
    }
    state.hasNews = false;
    if (plan.tracking !== "none") state.restsAt = now + LINGER;
    return this.#judge(gun, now, isChecked);
  }

  /** Looks, and fires if the gun may. A burst ends at the first shot that it may not fire. */
  act(gun: Gun, now: number): void {
    const { state } = gun;
    const hasFired = this.look(gun, now) && this.#firing.fire(gun, this.shooter);
    state.isPending = false;
    if (hasFired && (state.status === "ready" || state.status === "waiting")) state.status = "reloading";
    if (!hasFired && gun.isLoaded(now)) state.reloader.endBurst(gun.spec);
  }

  /** Turns the barrel for display when a step ends between ticks. Later ticks ignore this: see `resumesFrom`. */
  turnForDisplay(gun: Gun, now: number): void {
    const { state } = gun;
    state.resumesFrom ??= { barrel: state.barrel.clone(), time: gun.turnedAt };
    state.barrel.copy(this.foresee(gun, now));
  }

  /** Where the barrel will have turned to by a time, if the gun keeps to its plan. It is good until the next call. */
  foresee(gun: Gun, time: number): Aim {
    const barrel = this.#foreseen.copy(gun.state.barrel);
    if (!gun.isActive || isStill(gun, time)) return barrel;
    placeShooter(gun, time, this.shooter);
    this.#turn(gun, this.#foreseenPlan.copy(gun.state.plan), barrel, time - this.#resume(gun, barrel));
    return barrel;
  }

  /** Puts a barrel where the gun last really turned it, and returns when that was. */
  #resume({ state: { resumesFrom }, turnedAt }: Gun, barrel: Aim): number {
    if (resumesFrom) barrel.copy(resumesFrom.barrel);
    return resumesFrom?.time ?? turnedAt;
  }

  #turn({ spec, state }: Gun, plan: Plan, barrel: Aim, seconds: number): void {
    const { shooter } = this;
    if (state.orderedPoint) this.#tracking.planForPoint(shooter, state.orderedPoint, plan);
    else if (plan.tracking !== "none") this.#tracking.follow(shooter, plan);
    const atEase = shooter.now - state.restsAt;
    if (plan.tracking !== "none") spec.limits.turn(barrel, plan.aim, seconds);
    else if (plan.verdict <= OUT_OF_RANGE && atEase > 0) spec.limits.turn(barrel, spec.rest, Math.min(seconds, atEase));
  }

  /** Sets the status, and returns true if the gun would fire now. `isChecked` says that its plan is fresh. */
  #judge(gun: Gun, now: number, isChecked: boolean): boolean {
    const { spec, state } = gun;
    const { plan, orderedPoint, clicked } = state;
    const { shooter } = this;
    const isOpen = plan.verdict === OPEN;
    const isOnAim = isOpen && this.#tracking.isWithinTolerance(gun, shooter);
    const isTriggered = orderedPoint !== undefined && (state.trigger || state.reloader.burstLeft > 0);
    if (spec.windUp > 0) gun.wind(orderedPoint ? isTriggered : isOnAim || (isOpen && state.woundAt <= now), now);
    const isReady = gun.isReady(now);
    const hasShot = isOnAim && (!isChecked || !isReady || this.#tracking.isWellInside(gun, shooter));
    const ownBlocker = orderedPoint || clicked ? this.#firing.ownBlocker(gun, shooter) : undefined;
    if (orderedPoint) state.target = undefined;
    if (orderedPoint && ownBlocker && hasShot) assign(plan, { verdict: BLOCKED, blocker: ownBlocker });
    state.status = statusOf(gun, now, hasShot);

    const wantsTo =
      clicked || isTriggered
        ? !ownBlocker && (hasShot || !spec.waitForAim || !orderedPoint)
        : isChecked && state.status === "ready";
    return wantsTo && isReady && !spec.holdFire;
  }
}

function statusOf(gun: Gun, now: number, hasShot: boolean): TurretStatus {
  const { state } = gun;
  if (!state.target && !state.orderedPoint) return "idle";
  if (state.plan.verdict !== OPEN) return FAILURES[state.plan.verdict];
  if (!hasShot) return "turning";
  if (!gun.isLoaded(now)) return "reloading";
  // A player's gun whose trigger is not held is as ready as it can be.
  if (!gun.isReady(now) && state.woundAt < Infinity) return "winding-up";
  return isNeedless(state) ? "waiting" : "ready";
}

/** Whether the shells on their way will finish a target that the gun picked by itself. */
function isNeedless({ plan, target, orderedTarget }: GunState): boolean {
  return plan.body !== undefined && target !== orderedTarget && isDoomed(plan.body);
}

/** Whether a gun's barrel stays where it is up to a time, unless the gun looks. */
export function isStill({ state, spec: { rest } }: Gun, time: number): boolean {
  const { plan, barrel } = state;
  if (state.resumesFrom || state.orderedPoint || plan.tracking !== "none") return false;
  const isAtRest = barrel.angle === rest.angle && barrel.elevation === rest.elevation;
  return isAtRest || plan.verdict > OUT_OF_RANGE || time <= state.restsAt;
}
