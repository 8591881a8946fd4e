import { Aiming, type Briefing, type Search } from "../aiming/aiming.js";
import { OPEN, OUT_OF_ARC, OUT_OF_RANGE, Outcome, Plan } from "../aiming/plan.js";
import type { Battlefield, Shooter } from "../aiming/shooter.js";
import { Target } from "../aiming/target.js";
import { Aim } from "../aiming/traverse.js";
import { Trial } from "../aiming/trial.js";
import type { Collider } from "../bodies/collider.js";
import { Placement } from "../collision/placement.js";
import { ANGLE_ROUNDING, clamp, wrapAngle } from "../math/angles.js";
import { atan2 } from "../math/trig.js";
import { Vec, ZERO } from "../math/vec.js";
import type { Gun } from "./gun.js";

/** Seconds to spare with which a gun is on an enemy that comes in range, and the earliest that it starts to turn. */
const IN_GOOD_TIME = 1;
const EARLIEST_TURN = 15;
/** Seconds of an enemy's movement that show whether the barrel can keep up with it. */
const GLIMPSE = 0.25;

/** What a gun does with one enemy or one point, once that is picked. */
export class Gunner {
  readonly aiming: Aiming;
  readonly #trial: Trial;
  readonly #target: Target;
  readonly #placement = new Placement();
  readonly #other = new Plan();
  readonly #outcome = new Outcome();
  readonly #aim = new Aim();
  readonly #later = new Aim();
  readonly #point = new Vec();
  readonly #line = new Vec();

  constructor(field: Battlefield, search: Search) {
    this.aiming = new Aiming(field, search);
    this.#trial = new Trial(field);
    this.#target = new Target(field);
  }

  /** Plans for a body. For a whole, it tries the root, then the part that it was aiming at, then the other parts. */
  planFor(shooter: Shooter, body: Collider, plan: Plan, briefing: Briefing): boolean {
    if (body.root !== body) return this.aiming.plan(shooter, body, plan, { ...briefing, isSingledOut: true });
    if (this.aiming.plan(shooter, body, plan, briefing) || body.parts.length === 0) return plan.verdict === OPEN;
    const last = briefing.previous?.body;
    const parts = body.members().filter((part) => part !== body && part.id > 0 && part.inPlay && part.targetable);
    for (const part of parts.sort((a, b) => +(b === last) - +(a === last))) {
      const isOpen = this.aiming.plan(shooter, part, this.#other, briefing);
      if (this.#other.verdict > plan.verdict) plan.copy(this.#other);
      if (isOpen) return true;
    }
    return false;
  }

  /** Aims at the point, or as near as the limits allow. Beyond the shell's reach, aims for the longest throw. */
  planForPoint(shooter: Shooter, point: Vec, plan: Plan): void {
    const { weapon, pivot, range, barrel } = shooter;
    const { aim } = plan.reset();
    const reaches = shooter.solve(point, ZERO, 0, weapon.lob === true, aim);
    if (!reaches) shooter.aimForDistance(point, aim);
    const distance = point.distanceTo(pivot);
    const inRange = reaches && distance <= range && distance >= weapon.minRange;
    plan.verdict = inRange ? (weapon.traverse.allows(aim) ? OPEN : OUT_OF_ARC) : OUT_OF_RANGE;
    plan.isFollowed = true;
    plan.point.copy(point);
    weapon.traverse.confine(aim, barrel);
  }

  /** Brings a plan's aim up to date, with no check that the shot is still open. */
  follow(shooter: Shooter, plan: Plan): void {
    const { body, aim } = plan;
    if (!body?.inPlay || (plan.verdict === OPEN && aim.time === 0)) return;
    const target = this.#target.see(shooter, body, plan.isLob);
    const point = target.placement.start.toWorld(this.#point.copy(plan.spot));
    if (!plan.isOffset && target.isReachable) aim.copy(target.aim);
    else if (!target.solve(shooter, point, plan.isOffset ? shooter.sideways : 0, aim))
      shooter.aimForDistance(point, aim);
    shooter.weapon.traverse.confine(aim, shooter.barrel);
    plan.point.copy(point).addScaled(target.placement.velocity, aim.time);
  }

  /** Has the barrel follow a body that is out of range, if that will be in range by the time the barrel is on it. */
  anticipate({ spec }: Gun, shooter: Shooter, body: Collider, plan: Plan): boolean {
    const { pivot, range, barrel } = shooter;
    const { traverse } = spec;
    if (body.pace === 0 && shooter.velocity.isZero()) return false;
    const target = this.#target.see(shooter, body, spec.lob === true);
    const velocity = this.#relativeVelocity(shooter, body, target.placement.start.position, IN_GOOD_TIME);
    const nearest = this.#point.copy(pivot).subtract(target.centre).dot(velocity) / velocity.dot(velocity);
    const aim = target.isReachable ? this.#aim.copy(target.aim) : shooter.aimForDistance(target.centre, this.#aim);
    if (!(nearest > 0) || !traverse.allowsAngle(aim.angle)) return false;
    traverse.confine(aim, barrel);
    const turning = Math.max(traverse.secondsBetween(barrel, aim), traverse.secondsBetween(spec.rest, aim));
    const then = this.#point
      .copy(target.centre)
      .addScaled(velocity, clamp(turning + IN_GOOD_TIME, 0, Math.min(nearest, EARLIEST_TURN)));
    if (!target.solve(shooter, then, 0, this.#later)) return false;
    then.addScaled(target.placement.velocity, this.#later.time).addScaled(shooter.inherited, -this.#later.time);
    if (then.distanceTo(pivot) - body.geometry.radius - target.reach > range) return false;
    plan.reset(body).fail(OUT_OF_RANGE);
    plan.follow(target, aim, target.centre, false);
    return true;
  }

  /** Whether a body goes round the gun faster than the barrel can. */
  isOutrun(shooter: Shooter, body: Collider): boolean {
    if (body.pace === 0 && shooter.velocity.isZero()) return false;
    const { start } = shooter.present.place(body, this.#placement);
    const velocity = this.#relativeVelocity(shooter, body, start.position, GLIMPSE);
    const line = start.toWorld(this.#point.copy(body.geometry.centre)).subtract(shooter.pivot);
    shooter.aimAlong(line, 0, this.#aim);
    shooter.aimAlong(line.addScaled(velocity, GLIMPSE / 10), 0, this.#later);
    return shooter.weapon.traverse.secondsBetween(this.#aim, this.#later) > GLIMPSE / 10;
  }

  isWithinTolerance({ spec, state: { barrel, plan } }: Gun, shooter: Shooter): boolean {
    if (barrel.angle === plan.aim.angle && barrel.elevation === plan.aim.elevation) return true;
    const wanted = shooter.direction(plan.aim, this.#line);
    const direction = shooter.direction(barrel, this.#point);
    const cosine = wanted.dot(direction);
    return atan2(wanted.cross(direction).length(), cosine) <= spec.tolerance + ANGLE_ROUNDING;
  }

  /** The rest of the rule for firing, given that the planned shot is open and the barrel is within tolerance of it. */
  isWellInside({ state: { barrel, plan, target: whole } }: Gun, shooter: Shooter): boolean {
    const { body, aim } = plan;
    if (!body || (barrel.angle === aim.angle && barrel.elevation === aim.elevation)) return true;
    const target = this.#target.see(shooter, body, plan.isLob, whole !== body.root);
    const along = this.#aim.set(barrel.angle, barrel.elevation, aim.time);
    if (this.#trial.fire(shooter, target, along, this.#outcome) !== OPEN) return false;
    // It is half-way in from the opening's edge if a shot twice as far from the aim is still open.
    along.set(barrel.angle + wrapAngle(barrel.angle - aim.angle), 2 * barrel.elevation - aim.elevation, aim.time);
    const verdict = this.#trial.fire(shooter, target, along, this.#outcome);
    return verdict === OPEN || verdict === OUT_OF_ARC;
  }

  #relativeVelocity({ field, now, velocity }: Shooter, body: Collider, position: Vec, seconds: number): Vec {
    return field.forecaster.velocityOf(body, position, now, seconds, this.#line).subtract(velocity);
  }
}
