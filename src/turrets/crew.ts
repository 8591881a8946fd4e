import { BLOCKED, OPEN, OUT_OF_RANGE, Plan } from "../aiming/plan.js";
import { type Battlefield, Shooter } from "../aiming/shooter.js";
import { Aim } from "../aiming/traverse.js";
import { isDoomed } from "../bodies/health.js";
import type { Allowance, Choosing } from "./choosing.js";
import type { Firing } from "./firing.js";
import type { Gun, TurretStatus } from "./gun.js";
import type { Gunner } from "./gunner.js";
import { stand } from "./mounting.js";

/** Seconds that a gun waits where it is, once it has nothing in range, before it goes back to rest. */
const LINGER = 2;

/** Seconds before it is loaded from which a gun checks its shot at every tick. */
const NEARLY_LOADED = 0.1;

/** By verdict. */
const FAILURES: readonly TurretStatus[] = ["unhittable", "out-of-range", "out-of-range", "out-of-arc", "blocked"];

/** Works one gun at one moment: turns it, looks, and fires. */
export class Crew {
  readonly shooter: Shooter;
  readonly #gunner: Gunner;
  readonly #choosing: Choosing;
  readonly #firing: Firing;
  readonly #before = new Aim();
  readonly #plan = new Plan();

  constructor(field: Battlefield, gunner: Gunner, choosing: Choosing, firing: Firing) {
    this.shooter = new Shooter(field);
    this.#gunner = gunner;
    this.#choosing = choosing;
    this.#firing = firing;
  }

  /**
   * Turns the barrel up to a time, and then looks if it has an allowance. A gun in a crowd looks out of its turn only
   * to check a shot that it is about to take, or to replace its target. Returns true if it means to fire.
   */
  attend(gun: Gun, now: number, allowance?: Allowance): boolean {
    const { state, spec } = gun;
    const { barrel, plan, target } = state;
    const seconds = now - this.#resume(gun, barrel);
    state.resumesFrom = undefined;
    const shooter = stand(gun, now, this.shooter);
    const wasFollowing = plan.isFollowed;
    this.#before.copy(barrel);
    this.#turn(gun, plan, barrel, seconds);
    gun.turnedAt = now;

    const isAboutToFire = plan.verdict === OPEN && gun.isLoaded(now) && this.#gunner.isWithinTolerance(gun, shooter);
    const hasNews = state.isAlert || state.needsSearch || state.clicked || (plan.body && !plan.body.inPlay);
    const dozes = allowance?.mayDoze && plan.verdict === OPEN && !gun.isLoaded(now + NEARLY_LOADED);
    const isWatchful = !state.isCrowded && !dozes;
    const looks = allowance && !state.orderedPoint && (isWatchful || allowance.isDue || isAboutToFire || hasNews);
    if (looks) {
      if (plan.verdict > OUT_OF_RANGE) state.restsAt = now + LINGER;
      this.#choosing.choose(gun, shooter, allowance);
      if (state.target && spec.lead === "learn") (plan.body ?? state.target).isStudied = true;
      // Time spent on the same target is spent on the aim that it now has, so that it never trails an opening.
      const isSame = wasFollowing && state.target === target;
      if (plan.isFollowed)
        spec.traverse.turn(isSame ? barrel.copy(this.#before) : barrel, plan.aim, isSame ? seconds : 0);
    }
    if (allowance) state.isAlert = false;
    if (plan.isFollowed) state.restsAt = now + LINGER;
    return this.#judge(gun, now, !!looks) && allowance !== undefined;
  }

  /** Looks, and fires if the rule allows. A burst ends at the first shot that it forbids. */
  act(gun: Gun, now: number, allowance: Allowance): void {
    const { state } = gun;
    const hasFired = this.attend(gun, now, allowance) && this.#firing.fire(gun, this.shooter);
    state.isPending = false;
    if (hasFired && (state.status === "ready" || state.status === "waiting")) state.status = "reloading";
    if (!hasFired && gun.isLoaded(now)) state.burstLeft = 0;
  }

  /** Turns the barrel up to the end of a step that falls between ticks, in a way that changes nothing to come. */
  show(gun: Gun, now: number): void {
    const { state } = gun;
    state.resumesFrom ??= { barrel: new Aim().copy(state.barrel), time: gun.turnedAt };
    state.barrel.copy(this.foresee(gun, now));
  }

  /** Where the barrel will have turned to by a time, if the gun keeps to its plan. It is good until the next call. */
  foresee(gun: Gun, time: number): Aim {
    const barrel = this.#before.copy(gun.state.barrel);
    stand(gun, time, this.shooter);
    if (gun.isActive) this.#turn(gun, this.#plan.copy(gun.state.plan), barrel, time - this.#resume(gun, barrel));
    return barrel;
  }

  /** Puts a barrel where the gun last really turned it, and returns when that was. */
  #resume({ state: { resumesFrom }, turnedAt }: Gun, barrel: Aim): number {
    if (resumesFrom) barrel.copy(resumesFrom.barrel);
    return resumesFrom?.time ?? turnedAt;
  }

  #turn({ spec, state }: Gun, plan: Plan, barrel: Aim, seconds: number): void {
    const { shooter } = this;
    if (state.orderedPoint) this.#gunner.planForPoint(shooter, state.orderedPoint, plan);
    else if (plan.isFollowed) this.#gunner.follow(shooter, plan);
    const atEase = shooter.now - state.restsAt;
    if (plan.isFollowed) spec.traverse.turn(barrel, plan.aim, seconds);
    else if (plan.verdict <= OUT_OF_RANGE && atEase > 0)
      spec.traverse.turn(barrel, spec.rest, Math.min(seconds, atEase));
  }

  /** Sets the status, and returns true if the gun would fire now. `isChecked` says that its plan is fresh. */
  #judge(gun: Gun, now: number, isChecked: boolean): boolean {
    const { spec, state } = gun;
    const { plan, orderedPoint, clicked } = state;
    const { shooter } = this;
    const isLoaded = gun.isLoaded(now);
    const isOpen = plan.verdict === OPEN;
    const isOnAim = isOpen && this.#gunner.isWithinTolerance(gun, shooter);
    const hasShot = isOnAim && (!isChecked || !isLoaded || this.#gunner.isWellInside(gun, shooter));
    const isNeedless = hasShot && !!plan.body && state.target !== state.orderedTarget && isDoomed(plan.body);
    const isOrdered = clicked || (orderedPoint !== undefined && (state.trigger || state.burstLeft > 0));
    const ownBlocker = orderedPoint || clicked ? this.#firing.ownBlocker(gun, shooter) : undefined;
    if (orderedPoint) state.target = undefined;
    if (orderedPoint && ownBlocker && hasShot) Object.assign(plan, { verdict: BLOCKED, blocker: ownBlocker });

    if (!state.target && !orderedPoint) state.status = "idle";
    else if (plan.verdict !== OPEN) state.status = FAILURES[plan.verdict];
    else state.status = !hasShot ? "turning" : !isLoaded ? "reloading" : isNeedless ? "waiting" : "ready";
    const wantsTo = isOrdered
      ? !ownBlocker && (hasShot || !spec.waitForAim || !orderedPoint)
      : isChecked && hasShot && !isNeedless;
    return wantsTo && isLoaded && !spec.holdFire;
  }
}
