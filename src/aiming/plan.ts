import type { Collider } from "../bodies/collider.js";
import { Vec, ZERO } from "../math/vec.js";
import type { Target } from "./target.js";
import { Aim } from "./turn-limits.js";

/** What would become of a shot, from worst to best. */
export const MISS = 0;
export const UNHITTABLE = 1;
export const OUT_OF_RANGE = 2;
export const OUT_OF_ARC = 3;
export const BLOCKED = 4;
export const OPEN = 5;
export type Verdict = 0 | 1 | 2 | 3 | 4 | 5;

/**
 * How the barrel keeps up with a plan between two looks.
 * - `"none"`: it does not.
 * - `"centre"`: the line between the barrels follows the target's centre.
 * - `"spot"`: the next barrel follows a spot on the target.
 * - `"timed"`: it follows the centre with the same time of flight, and changes its power to suit.
 * - `"held"`: it keeps one aim, which was not worked out from a point.
 */
export const TRACKING_MODES = ["none", "centre", "spot", "timed", "held"] as const;
export type TrackingMode = (typeof TRACKING_MODES)[number];

/** The best shot found at a body, or the reason that there is none. */
export class Plan {
  /** The body that is aimed at: the target, or one of its parts. */
  body: Collider | undefined;
  verdict: Verdict = MISS;
  blocker: Collider | undefined;
  /** The fields below are valid only if this is not `"none"`, which means that the shot is open or soon will be. */
  tracking: TrackingMode = "none";
  aim = new Aim();
  /** Where the shell is sent, and the spot in the body's frame that will be there. */
  point = new Vec();
  spot = new Vec();
  isLob = false;
  /** For a spot or a power that was found by sampling: when to look for a better one, on the world's clock. */
  reviewAt = -Infinity;

  reset(body?: Collider): this {
    this.body = body;
    this.verdict = MISS;
    this.blocker = undefined;
    this.tracking = "none";
    this.reviewAt = -Infinity;
    return this;
  }

  clear(): void {
    this.reset();
  }

  copy(other: Plan): this {
    this.body = other.body;
    this.verdict = other.verdict;
    this.blocker = other.blocker;
    this.tracking = other.tracking;
    this.aim.copy(other.aim);
    this.point.copy(other.point);
    this.spot.copy(other.spot);
    this.isLob = other.isLob;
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
  follow({ placement, isLob }: Target, aim: Aim, point: Vec, tracking: TrackingMode): void {
    this.tracking = tracking;
    this.aim.copy(aim);
    placement.start.toLocal(this.spot.copy(point));
    this.point.copy(point).addScaled(placement.velocity, aim.time);
    this.isLob = isLob;
  }

  open(target: Target, aim: Aim, point: Vec, tracking: TrackingMode): void {
    this.verdict = OPEN;
    this.blocker = undefined;
    this.follow(target, aim, point, tracking);
  }

  /** Takes an aim that was found by flying it, and where and when its shell gets to the target. */
  openAlong(aim: Aim, { time, position }: { time: number; position: Vec }): void {
    this.reset(this.body);
    this.verdict = OPEN;
    this.tracking = "held";
    this.aim.copy(aim).time = time;
    this.point.copy(position);
    this.spot.copy(ZERO);
    this.isLob = false;
  }
}

/** What became of a trial shot. */
export class TrialResult {
  verdict: Verdict = MISS;
  /** Seconds until it would meet the target, where the shell would then be, and what it would touch. */
  time = 0;
  readonly position = new Vec();
  readonly point = new Vec();
  /** The shell would pierce the target. */
  pierces = false;
  blocker: Collider | undefined;
  /** The primitive that was touched, of a concave blocker or of a concave target inside `minRange`. */
  piece = 0;
  /** Seconds until the shell is blocked or out of range. It is 0 if the shot failed for a reason that has no time. */
  stop = 0;
  /**
   * The shell itself runs into the blocker. If false, the blocker hides the target from the fuse or is an ally at risk.
   */
  isStruck = false;
  /** The pivot is inside the blocker, so no shot can get out. */
  isBuried = false;

  /** The game's rules let it through something on its way. */
  hasPassed = false;

  clear(): void {
    this.verdict = MISS;
    this.blocker = undefined;
    this.piece = this.stop = 0;
    this.isStruck = this.isBuried = this.hasPassed = false;
  }
}
