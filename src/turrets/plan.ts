import type { Collider } from "../collision/collider.js";
import { Vec } from "../math/vec.js";
import { Lay } from "./traverse.js";

/** What would become of a shot, from worst to best. */
export const MISS = 0;
export const OUT_OF_RANGE = 1;
export const OUT_OF_ARC = 2;
export const BLOCKED = 3;
export const OPEN = 4;
export type Verdict = 0 | 1 | 2 | 3 | 4;

/** The best shot found at a target, or the reason that there is none. */
export class Plan {
  verdict: Verdict = MISS;
  blocker: Collider | undefined;
  /** The rest holds only for an open shot. */
  readonly lay = new Lay();
  readonly point = new Vec();
  /** Seconds of flight. */
  time = 0;

  reset(): void {
    this.verdict = MISS;
    this.blocker = undefined;
  }

  /** Notes a shot that failed. The one that came nearest to working gives the reason. */
  fail(verdict: Verdict, blocker: Collider | undefined): void {
    if (verdict < this.verdict || (verdict === this.verdict && this.blocker)) return;
    this.verdict = verdict;
    this.blocker = blocker;
  }

  open(lay: Lay, point: Vec, time: number): void {
    this.verdict = OPEN;
    this.blocker = undefined;
    this.lay.copy(lay);
    this.point.copy(point);
    this.time = time;
  }
}
