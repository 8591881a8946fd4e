import type { AimSolver } from "../aiming/aim-solver.js";
import type { GunSpec } from "../aiming/gun-spec.js";
import { leastPower, type TimedTrial } from "../aiming/least-power.js";
import { OPEN, OUT_OF_ARC, OUT_OF_RANGE, Plan, TrialResult } from "../aiming/plan.js";
import type { Shooter } from "../aiming/shooter.js";
import { Target } from "../aiming/target.js";
import { Aim } from "../aiming/turn-limits.js";
import type { Collider } from "../bodies/collider.js";
import { Placement } from "../collision/placement.js";
import type { Environment } from "../flight/environment.js";
import { ANGLE_ROUNDING, clamp, wrapAngle } from "../math/angles.js";
import { atan2, FULL_TURN } from "../math/trig.js";
import { Vec, ZERO } from "../math/vec.js";
import type { Gun } from "./gun.js";

/** A gun aims to be on an approaching enemy this many seconds early, and starts at most `EARLIEST_TURN` ahead. */
export const IN_GOOD_TIME = 1;
const EARLIEST_TURN = 15;
/** Seconds of an enemy's movement that show whether the barrel can keep up with it. */
const GLIMPSE = 0.25;

/** Seconds of warning that a gun needs of an enemy, to turn right round and be on it in good time. */
export function warningOf({ limits }: GunSpec): number {
  const turning = Math.max(Math.min(limits.span, FULL_TURN) / limits.turnRate || 0, Math.PI / limits.elevationRate);
  return Math.min(EARLIEST_TURN, turning + IN_GOOD_TIME);
}

/** Whether neither a body nor the gun moves. */
export function isStillTo({ velocity }: Shooter, { maxSpeed }: Collider): boolean {
  return maxSpeed === 0 && velocity.isZero();
}

/** Keeps a barrel on the enemy or the point that its gun has picked, and judges when it is close enough to fire. */
export class Tracking {
  readonly #solver: AimSolver;
  protected readonly target: Target;
  readonly #result: TrialResult;
  readonly #spare: Plan;
  readonly #placement = new Placement();
  readonly #aim = new Aim();
  readonly #later = new Aim();
  readonly #point = new Vec();
  readonly #line = new Vec();

  constructor(env: Environment, solver: AimSolver) {
    this.#solver = solver;
    this.target = new Target(env);
    this.#result = env.scratch.add(new TrialResult());
    this.#spare = env.scratch.add(new Plan());
  }

  /** Aims at the point, or as near as the limits allow. Beyond the shell's reach, aims for the longest throw. */
  planForPoint(shooter: Shooter, point: Vec, plan: Plan): void {
    const { weapon, pivot, range, barrel } = shooter;
    const { aim } = plan.reset();
    const goal = { point, velocity: ZERO, isLob: weapon.lob === true };
    const allowed: TimedTrial = (time, isLob) =>
      shooter.solveTimed({ point, velocity: ZERO, isLob }, time, aim) && weapon.limits.allows(aim) ? aim : undefined;
    const gentlest = shooter.leastPower < 1 ? leastPower(shooter, goal, allowed) : undefined;
    const reaches = gentlest ? !!aim.copy(gentlest.aim) : shooter.solve(goal, aim);
    if (!reaches) shooter.aimForDistance(point, aim);
    const distance = point.distanceTo(pivot);
    const inRange = reaches && distance <= range && distance >= weapon.minRange;
    plan.verdict = inRange ? (weapon.limits.allows(aim) ? OPEN : OUT_OF_ARC) : OUT_OF_RANGE;
    plan.tracking = "held";
    plan.point.copy(point);
    weapon.limits.confine(aim, barrel);
  }

  /** Brings a plan's aim up to date, with no check that the shot is still open. */
  follow(shooter: Shooter, plan: Plan): void {
    const { body, aim, tracking, isLob } = plan;
    if (!body?.inPlay || tracking === "held" || (plan.verdict === OPEN && aim.time === 0)) return;
    const target = this.target.see(shooter, body, {
      isLob,
      spot: tracking === "spot" ? plan.spot : undefined,
      guess: aim,
      time: tracking === "timed" ? aim.time : undefined,
    });
    if (target.isReachable) aim.copy(target.aim);
    else shooter.aimForDistance(target.centre, aim);
    shooter.weapon.limits.confine(aim, shooter.barrel);
    plan.point.copy(target.centre).addScaled(target.placement.velocity, aim.time);
  }

  /** Has the barrel follow a body that is out of range, if that will be in range by the time the barrel is on it. */
  anticipate(shooter: Shooter, body: Collider, plan: Plan): boolean {
    const { pivot, range, barrel, weapon } = shooter;
    const { limits } = weapon;
    if (isStillTo(shooter, body)) return false;
    const target = this.target.see(shooter, body, { isLob: weapon.lob === true });
    const velocity = this.relativeVelocity(shooter, body, target.placement.start.position, IN_GOOD_TIME);
    const nearest = this.#point.copy(pivot).subtract(target.centre).dot(velocity) / velocity.dot(velocity);
    const aim = target.isReachable ? this.#aim.copy(target.aim) : shooter.aimForDistance(target.centre, this.#aim);
    if (!(nearest > 0) || !limits.allowsAngle(aim.angle)) return false;
    limits.confine(aim, barrel);

    const turning = Math.max(limits.secondsBetween(barrel, aim), limits.secondsBetween(weapon.rest, aim));
    const then = this.#point
      .copy(target.centre)
      .addScaled(velocity, clamp(turning + IN_GOOD_TIME, 0, Math.min(nearest, EARLIEST_TURN)));
    if (!target.solve(shooter, then, 0, this.#later)) return false;
    then.addScaled(target.placement.velocity, this.#later.time).addScaled(shooter.inherited, -this.#later.time);
    if (then.distanceTo(pivot) - body.geometry.radius - target.reach > range) return false;
    plan.reset(body).fail(OUT_OF_RANGE);
    plan.follow(target, aim, target.centre, "centre");
    return true;
  }

  /** Decides what the barrel does while a body is out of the gun's arc. It stays where it is. */
  awaitArc(_shooter: Shooter, _body: Collider, plan: Plan): void {
    plan.tracking = "none";
  }

  /** Whether a body goes round the gun faster than the barrel can. */
  isOutrun(shooter: Shooter, body: Collider): boolean {
    if (isStillTo(shooter, body)) return false;
    const { start } = shooter.present.place(body, this.#placement);
    const velocity = this.relativeVelocity(shooter, body, start.position, GLIMPSE);
    const line = start.toWorld(this.#point.copy(body.geometry.centre)).subtract(shooter.pivot);
    shooter.aimAlong(line, 0, this.#aim);
    shooter.aimAlong(line.addScaled(velocity, GLIMPSE / 10), 0, this.#later);
    return shooter.weapon.limits.secondsBetween(this.#aim, this.#later) > GLIMPSE / 10;
  }

  isWithinTolerance({ spec, state: { barrel, plan } }: Gun, shooter: Shooter): boolean {
    if (barrel.angle === plan.aim.angle && barrel.elevation === plan.aim.elevation) return true;
    const wanted = shooter.direction(plan.aim, this.#line);
    const direction = shooter.direction(barrel, this.#point);
    const cosine = wanted.dot(direction);
    return atan2(wanted.cross(direction).length(), cosine) <= spec.tolerance + ANGLE_ROUNDING;
  }

  /**
   * Whether a shot along the barrel as it points now is clear, and at least half-way in from the opening's edge. Call
   * it only when the plan is open and the barrel is within tolerance.
   */
  isWellInside({ state: { barrel, plan, target: picked } }: Gun, shooter: Shooter): boolean {
    const { body, aim, tracking, isLob } = plan;
    if (!body || (barrel.angle === aim.angle && barrel.elevation === aim.elevation)) return true;
    const time = tracking === "timed" ? aim.time : undefined;
    const target = this.target.see(shooter, body, { isLob, isSingledOut: picked !== body.root, guess: aim, time });
    const along = this.#aim.set(barrel.angle, barrel.elevation, aim.time, aim.power);
    if (tracking === "held") return this.#solver.aimSearch.check(shooter, target, along, this.#spare);
    if (this.#solver.trial.fire(shooter, target, along, this.#result) !== OPEN) return false;
    // It is half-way in from the opening's edge if a shot twice as far from the aim is still open.
    along.angle += wrapAngle(barrel.angle - aim.angle);
    along.elevation += barrel.elevation - aim.elevation;
    const verdict = this.#solver.trial.fire(shooter, target, along, this.#result);
    return verdict === OPEN || verdict === OUT_OF_ARC;
  }

  protected relativeVelocity({ env, now, velocity }: Shooter, body: Collider, position: Vec, seconds: number): Vec {
    return env.forecaster.velocityOf(body, position, now, seconds, this.#line).subtract(velocity);
  }
}
