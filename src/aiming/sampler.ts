import type { Collider } from "../bodies/collider.js";
import { extremePointsOf } from "../collision/extreme-points.js";
import { Placement } from "../collision/placement.js";
import type { Environment } from "../flight/environment.js";
import { wrapAngle } from "../math/angles.js";
import { tickAt } from "../math/clock.js";
import { GOLDEN_STEP } from "../math/random.js";
import type { Vec } from "../math/vec.js";
import { BLOCKED, MISS, OPEN, OUT_OF_ARC, type Plan, TrialResult, type Verdict } from "./plan.js";
import type { Shooter } from "./shooter.js";
import type { Target } from "./target.js";
import type { Axis, Spoiler, TargetOutline } from "./target-outline.js";
import { Trial } from "./trial.js";
import { Aim } from "./turn-limits.js";

/** The first stride, as a share of the outline, when feeling for the edge of an opening. */
const FINEST_STRIDE = 1 / 256;
/**
 * The work after which a thrifty search is costly. It then settles for an opening that it has found, and feels for the
 * edges in longer strides. If it has none, and its shots endanger allies, it tries only a share of the other points.
 */
const COSTLY_SEARCH = 2000;
const THRIFTY_STRIDE = 1 / 4;
const THRIFTY_SHARE = 1 / 32;
/** Radians. Over an outline that is narrower than this, the aim changes in step with the point to about 2%. */
const NEARLY_LINEAR = 0.1;
/** The corners that must be hidden lie this far out, as a share of the outline, to allow for that. */
const PAST_OUTLINE = 1.05;

/** The trial shots of one search, and why those that failed did. */
export class Sampler {
  verdict: Verdict = MISS;
  blocker: Collider | undefined;
  readonly #trial: Trial;
  #shooter!: Shooter;
  #target!: Target;
  readonly #aim = new Aim();
  readonly #result = new TrialResult();
  /** The last body that stopped a shell, and an upper bound on the seconds that a shell takes to pass the target. */
  #wall: Collider | undefined;
  readonly #wallPlacement = new Placement();
  #crossingTime = Infinity;
  /** The last ally that a shot endangered. */
  #ally: Collider | undefined;
  /** The `Environment.work` at which the search is costly. */
  #costlyAt = Infinity;
  /** What spoilt the last shot, if it would spoil every shot between two that it spoils. */
  #spoiler: Spoiler | undefined;

  /** For a stepped shell, which is slow to aim: how the aim changes with each unit along each axis of the outline. */
  #slopes: { readonly direction: Vec; readonly change: Aim }[] | undefined;

  constructor(env: Environment) {
    this.#trial = new Trial(env);
    env.scratch.add(this);
  }

  begin(shooter: Shooter, target: Target, centre: TrialResult, isThrifty: boolean): this {
    this.clear();
    this.#costlyAt = isThrifty ? shooter.env.work + COSTLY_SEARCH : Infinity;
    this.#shooter = shooter;
    this.#target = target;
    if (centre.blocker) this.#note(centre);
    return this;
  }

  clear(): void {
    this.verdict = MISS;
    this.blocker = this.#wall = this.#slopes = this.#spoiler = this.#ally = undefined;
    this.#crossingTime = Infinity;
    this.#result.clear();
  }

  open(plan: Plan, point: Vec, reviewAt: number): boolean {
    this.#slopes = undefined;
    if (!this.#isOpen(point)) return false;
    plan.open(this.#target, this.#aim, point, "spot");
    plan.reviewAt = reviewAt;
    return true;
  }

  /** The middle of the roomiest opening, if there is one. With `isRough`, it estimates the aims. */
  search(outline: TargetOutline, favourite: Vec | undefined, isRough: boolean): Vec | undefined {
    const { barrel, weapon } = this.#shooter;
    this.#crossingTime = outline.crossingTime;
    this.#slopes = isRough ? this.#measureSlopes(outline) : undefined;
    if ((this.#wall || this.#ally) && this.#isWhollySpoilt(outline)) return undefined;

    const nearSide: Vec[] = [];
    const farSide: Vec[] = [];
    // Steps of the golden ratio pick other points at each tick, so that every point is tried sooner or later.
    let draw = tickAt(this.#shooter.now);
    const skips = (): boolean =>
      this.#isCostly && (nearSide.length > 0 || (!!this.#ally && (++draw * GOLDEN_STEP) % 1 > THRIFTY_SHARE));
    const sample = (point: Vec): void => {
      this.#spoiler = undefined;
      if ((point === favourite || !skips()) && this.#isOpen(point))
        (weapon.limits.isLongWay(barrel, this.#aim) ? farSide : nearSide).push(point);
    };
    outline.cover((point) => {
      sample(point);
      return this.#spoiler;
    });
    if (nearSide.length === 0) {
      const { body, placement } = this.#target;
      sample(outline.nearest);
      for (const extreme of extremePointsOf(body.geometry)) sample(placement.start.toWorld(extreme.clone()));
    }
    if (favourite) sample(favourite);
    const best = outline.roomiest(nearSide.length > 0 ? nearSide : farSide, favourite);
    return best && outline.axes.reduce((point, axis) => this.#centred(point, axis), best);
  }

  /** Whether one thing spoils the shots at every corner of the outline, and so all of them. */
  #isWhollySpoilt(outline: TargetOutline): boolean {
    let first: Spoiler | undefined;
    return outline.corners(this.#slopes ? PAST_OUTLINE : 1).every((corner) => {
      if (!this.#estimate(corner) || !this.#failsAgain()) return false;
      first ??= this.#spoiler;
      return first !== undefined && first === this.#spoiler;
    });
  }

  /** Moves an open point to the middle of its opening along one axis. */
  #centred(point: Vec, axis: Axis): Vec {
    const shift = (this.#room(point, axis, 1) - this.#room(point, axis, -1)) / 2;
    const middle = point.clone().addScaled(axis.direction, shift);
    return this.#isOpen(middle) ? middle : point;
  }

  /** How far the opening goes on: strides that double until one fails, then three halvings. */
  #room(point: Vec, { direction, halfLength }: Axis, side: 1 | -1): number {
    const isOpenAt = (shift: number): boolean => this.#isOpen(point.clone().addScaled(direction, side * shift));
    let open = 0;
    let shut = 2 * halfLength * (this.#isCostly ? THRIFTY_STRIDE : FINEST_STRIDE);
    for (; shut < 4 * halfLength && isOpenAt(shut); shut *= 2) open = shut;
    for (let halving = 0; halving < 3; halving++) {
      const middle = (open + shut) / 2;
      if (isOpenAt(middle)) open = middle;
      else shut = middle;
    }
    return open;
  }

  get #isCostly(): boolean {
    return this.#shooter.env.work > this.#costlyAt;
  }

  #isOpen(point: Vec): boolean {
    if (!this.#estimate(point)) return false;
    // Once one shot is known to be out of arc, others that are need no sweep.
    if (this.verdict >= OUT_OF_ARC && !this.#shooter.weapon.limits.allows(this.#aim)) return false;
    return !this.#failsAgain() && this.#fire();
  }

  #fire(): boolean {
    const [shooter, target, aim, result] = [this.#shooter, this.#target, this.#aim, this.#result];
    // Once one shot is known to be blocked, no other can give a better reason.
    const isStopped =
      this.verdict === BLOCKED && this.#slopes && this.#trial.isStoppedEarly(shooter, target, aim, result);
    // A shell that has passed the target is not flown on to the end of its life.
    const latest = aim.time + this.#crossingTime;
    if (!isStopped && this.#trial.fire(shooter, target, aim, result, latest) === OPEN) return true;
    this.#note(result);
    return false;
  }

  #note({ verdict, blocker, isStruck, stop, piece }: TrialResult): void {
    if (verdict > this.verdict) this.verdict = verdict;
    this.blocker ??= blocker;
    // The game's rules may let a shell through one spot of a wall and not another.
    const isWall = isStruck && (blocker?.team !== undefined || !this.#shooter.env.resolveHit);
    if (isWall && blocker && blocker !== this.#wall) this.#target.view.place(blocker, this.#wallPlacement);
    if (isWall) this.#wall = blocker;
    if (isWall && stop < this.#aim.time - this.#crossingTime) this.#noteWall(piece);
    else if (blocker && !isStruck && this.#shooter.source.isFriend(blocker)) this.#ally = blocker;
  }

  /** A convex body is one piece, and so is each edge, triangle or tile of any other. */
  #noteWall(primitive: number): void {
    const wall = this.#wall as Collider;
    if (this.#wallPlacement.spins) this.#spoiler = undefined;
    else this.#spoiler = wall.convex ? wall.id : `${wall.id} ${primitive}`;
  }

  #solve(point: Vec): boolean {
    return this.#target.solve(this.#shooter, point, this.#shooter.sideways, this.#aim);
  }

  /** Sets the aim for a point, roughly if the slopes are known. */
  #estimate(point: Vec): boolean {
    if (!this.#slopes) return this.#solve(point);
    const { centre } = this.#target;
    const aim = this.#aim.copy(this.#target.aim);
    for (const { direction, change } of this.#slopes) {
      const along = point.dot(direction) - centre.dot(direction);
      aim.set(
        wrapAngle(aim.angle + along * change.angle),
        aim.elevation + along * change.elevation,
        aim.time + along * change.time,
      );
    }
    return true;
  }

  #measureSlopes({ axes, middle }: TargetOutline): { direction: Vec; change: Aim }[] | undefined {
    const { centre, aim, isReachable } = this.#target;
    if (!isReachable || middle !== centre || this.#shooter.sideways !== 0) return undefined;
    const slopes = [];
    for (const { direction, halfLength } of axes) {
      if (!this.#solve(centre.clone().addScaled(direction, halfLength))) return undefined;
      const [turn, rise] = [wrapAngle(this.#aim.angle - aim.angle), this.#aim.elevation - aim.elevation];
      if (!(Math.abs(turn) + Math.abs(rise) < NEARLY_LINEAR && halfLength > 0)) return undefined;
      const change = new Aim().set(turn / halfLength, rise / halfLength, (this.#aim.time - aim.time) / halfLength);
      slopes.push({ direction, change });
    }
    return slopes;
  }

  /**
   * Tries the last wall and the last ally alone, short of the target. They usually spoil the next shot too, and are
   * quicker than the scene. Behind the target an ally would be no `#spoiler`, since the target shields it from some shots.
   */
  #failsAgain(): boolean {
    const [shooter, aim, ally] = [this.#shooter, this.#aim, this.#ally];
    const until = aim.time - this.#crossingTime;
    if (until <= 0) return false;
    if (
      this.#wall &&
      this.#trial.touch(shooter, aim, this.#wallPlacement, shooter.weapon.shell.radius, until) < Infinity
    ) {
      this.#noteWall(this.#trial.touched);
      return true;
    }
    if (!ally || !this.#trial.endangers(shooter, this.#target, aim, ally, until)) return false;
    this.#spoiler = ally.convex ? -ally.id : undefined;
    return true;
  }
}
