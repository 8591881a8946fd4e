import type { Collider } from "../bodies/collider.js";
import { Placement } from "../collision/placement.js";
import type { Vec } from "../math/vec.js";
import { landmarksOf } from "./landmarks.js";
import { BLOCKED, MISS, OPEN, OUT_OF_ARC, Outcome, type Plan, type Verdict } from "./plan.js";
import type { Axis, Profile } from "./profile.js";
import type { Battlefield, Shooter } from "./shooter.js";
import type { Target } from "./target.js";
import { Aim } from "./traverse.js";
import { Trial } from "./trial.js";

/** The first stride, as a share of the outline, when feeling for the edge of an opening. */
const FINEST_STRIDE = 1 / 256;
/** Where a gun in a hurry tries to get a shell clear of its allies, as a share of the outline. */
const OFF_CENTRE = 0.6;

/** The trial shots of one search, and why those that failed did. */
export class Sampler {
  verdict: Verdict = MISS;
  blockers: Collider[] = [];
  isFleeting = false;
  readonly trial: Trial;
  #shooter!: Shooter;
  #target!: Target;
  readonly #aim = new Aim();
  readonly #outcome = new Outcome();
  /** What last stopped a shell on its way, and more seconds than a shell takes to pass the target. */
  #wall: Collider | undefined;
  readonly #wallPlacement = new Placement();
  #crossingTime = Infinity;
  /** The last shot was stopped by that wall. */
  #isWalled = false;

  constructor(field: Battlefield) {
    this.trial = new Trial(field);
  }

  begin(shooter: Shooter, target: Target, centre: Outcome): this {
    this.verdict = MISS;
    this.blockers = [];
    this.isFleeting = false;
    this.#shooter = shooter;
    this.#target = target;
    this.#wall = undefined;
    this.#crossingTime = Infinity;
    if (centre.blocker) this.#note(centre);
    return this;
  }

  open(plan: Plan, point: Vec, reviewAt: number): boolean {
    if (!this.#isOpen(point)) return false;
    plan.open(this.#target, this.#aim, point, true);
    plan.reviewAt = reviewAt;
    return true;
  }

  /** The middle of the roomiest opening, if there is one. */
  search(profile: Profile, favourite: Vec | undefined, isHasty: boolean): Vec | undefined {
    const { barrel, weapon } = this.#shooter;
    const wall = this.#wall;
    this.#crossingTime = profile.crossingTime;
    // What is convex and hides every corner hides all between. Anything else that does so usually does too.
    const isStopped = (corner: Vec): boolean => this.#solve(corner) && this.#isStoppedShort();
    if (wall && (wall.convex || isHasty) && profile.corners().every(isStopped)) return undefined;
    const isUnsafe = this.verdict === BLOCKED && !wall;
    if (isHasty && isUnsafe && !profile.corners(OFF_CENTRE).some((corner) => this.#isOpen(corner))) return undefined;

    const nearSide: Vec[] = [];
    const farSide: Vec[] = [];
    const sample = (point: Vec): void => {
      if (this.#isOpen(point)) (weapon.traverse.isLongWay(barrel, this.#aim) ? farSide : nearSide).push(point);
    };
    profile.cover((point) => {
      sample(point);
      return this.#isWalled && this.#wall?.convex ? this.#wall : undefined;
    });
    if (nearSide.length === 0) {
      const { body, placement } = this.#target;
      sample(profile.nearest);
      for (const landmark of landmarksOf(body.geometry)) sample(placement.start.toWorld(landmark.clone()));
    }
    if (favourite) sample(favourite);
    const best = profile.roomiest(nearSide.length > 0 ? nearSide : farSide, favourite);
    return best && profile.axes.reduce((point, axis) => this.#centred(point, axis), best);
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
    let shut = 2 * halfLength * FINEST_STRIDE;
    for (; shut < 4 * halfLength && isOpenAt(shut); shut *= 2) open = shut;
    for (let halving = 0; halving < 3; halving++) {
      const middle = (open + shut) / 2;
      if (isOpenAt(middle)) open = middle;
      else shut = middle;
    }
    return open;
  }

  #isOpen(point: Vec): boolean {
    const shooter = this.#shooter;
    this.#isWalled = false;
    if (!this.#solve(point)) return false;
    if (!shooter.weapon.traverse.allows(this.#aim)) {
      this.isFleeting ||= shooter.source.owner !== undefined;
      // Once one shot is known to be out of arc, others that are need no sweep.
      if (this.verdict >= OUT_OF_ARC) return false;
    }
    this.#isWalled = this.#isStoppedShort();
    if (this.#isWalled) return false;
    if (this.trial.fire(shooter, this.#target, this.#aim, this.#outcome) === OPEN) return true;
    this.#note(this.#outcome);
    return false;
  }

  #note({ verdict, blocker, isStruck, stop }: Outcome): void {
    if (verdict > this.verdict) this.verdict = verdict;
    if (blocker && !this.blockers.includes(blocker)) this.blockers.push(blocker);
    if (isStruck && blocker && blocker !== this.#wall) this.#target.view.place(blocker, this.#wallPlacement);
    if (isStruck) this.#wall = blocker;
    this.#isWalled = isStruck && stop < this.#aim.time - this.#crossingTime;
    // An ally that is in danger may be shielded by anything that comes.
    this.isFleeting ||= blocker !== undefined && !isStruck;
  }

  #solve(point: Vec): boolean {
    return this.#target.solve(this.#shooter, point, this.#shooter.sideways, this.#aim);
  }

  /** What stopped one shot well short of the target usually stops the next, and is quicker to try than everything. */
  #isStoppedShort(): boolean {
    const until = this.#aim.time - this.#crossingTime;
    const { radius } = this.#shooter.weapon.shell;
    if (!this.#wall || until <= 0) return false;
    return this.trial.touch(this.#shooter, this.#aim, this.#wallPlacement, radius, until) < Infinity;
  }
}
