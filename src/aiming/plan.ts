import type { Collider } from "../bodies/collider.js";
import { Vec } from "../math/vec.js";
import type { Target } from "./target.js";
import { Aim } from "./traverse.js";

/** What would become of a shot, from worst to best. */
export const UNHITTABLE = 0;
export const MISS = 1;
export const OUT_OF_RANGE = 2;
export const OUT_OF_ARC = 3;
export const BLOCKED = 4;
export const OPEN = 5;
export type Verdict = 0 | 1 | 2 | 3 | 4 | 5;

/** The best shot found at a body, or the reason that there is none. */
export class Plan {
  /** The member of the target's whole that it is for. */
  body: Collider | undefined;
  verdict: Verdict = MISS;
  blocker: Collider | undefined;
  /** The barrel follows it: it is open, or soon will be. The rest holds only then. */
  isFollowed = false;
  readonly aim = new Aim();
  /** Where the shell is sent, and the spot in the body's frame that will be there. */
  readonly point = new Vec();
  readonly spot = new Vec();
  isLob = false;
  /** The next barrel is aimed by itself, and not the line between the barrels. */
  isOffset = false;
  /** For a spot found by sampling: when to look for a better one, on the world's clock. */
  reviewAt = -Infinity;

  reset(body?: Collider): this {
    this.body = body;
    this.verdict = MISS;
    this.blocker = undefined;
    this.isFollowed = false;
    this.reviewAt = -Infinity;
    return this;
  }

  copy(other: Plan): this {
    this.body = other.body;
    this.verdict = other.verdict;
    this.blocker = other.blocker;
    this.isFollowed = other.isFollowed;
    this.aim.copy(other.aim);
    this.point.copy(other.point);
    this.spot.copy(other.spot);
    this.isLob = other.isLob;
    this.isOffset = other.isOffset;
    this.reviewAt = other.reviewAt;
    return this;
  }

  /** Notes a shot that failed. The one that came nearest to working gives the reason. */
  fail(verdict: Verdict, blocker?: Collider): void {
    if (verdict < this.verdict || (verdict === this.verdict && this.blocker)) return;
    this.verdict = verdict;
    this.blocker = blocker;
  }

  /** Takes an aim at a point that moves with the target. */
  follow({ placement, isLob }: Target, aim: Aim, point: Vec, isOffset: boolean): void {
    this.isFollowed = true;
    this.aim.copy(aim);
    placement.start.toLocal(this.spot.copy(point));
    this.point.copy(point).addScaled(placement.velocity, aim.time);
    this.isLob = isLob;
    this.isOffset = isOffset;
  }

  open(target: Target, aim: Aim, point: Vec, isOffset: boolean): void {
    this.verdict = OPEN;
    this.blocker = undefined;
    this.follow(target, aim, point, isOffset);
  }
}

/** What became of a trial shot. */
export class Outcome {
  verdict: Verdict = MISS;
  /** Seconds until it would meet the target, where the shell would then be, and what it would touch. */
  time = 0;
  readonly position = new Vec();
  readonly point = new Vec();
  blocker: Collider | undefined;
  /** Which convex piece of the blocker, or of a target that is too near. */
  piece = 0;
  /** Seconds until it is blocked or out of range. 0 if a shot beside it could do no better by being quicker. */
  stop = 0;
  /** The shell itself runs into the blocker. Otherwise that hides the target from the fuse, or is in danger. */
  isStruck = false;
  /** The pivot is inside the blocker, so no shot can get out. */
  isBuried = false;
}
