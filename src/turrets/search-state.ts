import { MISS, type Verdict } from "../aiming/plan.js";
import type { Collider } from "../bodies/collider.js";
import { clamp } from "../math/angles.js";
import type { Dimensions } from "../math/space.js";

/** With more enemies than this in reach, a gun is in a crowd. */
export const FEW = 8;

/** The work that a gun earns at each tick: see `flight/work.ts`. The other amounts are in ticks of this. */
const WORK_A_TICK = 4;
/** The largest budget that a gun can save up. Savings are what make a fresh search prompt. */
const MOST_SAVED = 30;
/** A new gun has little, so that an army's first step is not its worst by far. */
const AT_FIRST = 1;
/** In a crowd no one enemy is charged more than this, so each is tried within 0.05 s of the one before. */
const MOST_FOR_ONE = 2.5;
/** A few enemies are together charged no more than this, so each is tried every 0.1 s. */
const MOST_FOR_FEW = 6;
/**
 * A gun that is not in a hurry also pays for costly tries in full, at this much work a tick, up to a largest debt. An
 * outline in 3D takes several times the work of one in 2D.
 */
const MOST_WORK_A_TICK = { 2: 24, 3: 144 };
const DEEPEST_DEBT = 90;
/** Checking the present shot is free up to this much work, so an ordinary check can be made at every tick. */
const FREE_CHECK = 48;
/** What it costs to scan a crowd out of turn. */
const EARLY_SCAN = 12;

/** How far a gun has got in its search for a target, and how much work it can still do. */
export class SearchState {
  /** In ticks of work. The gun may start a try while this is above 0, so it can run into debt. */
  budget = AT_FIRST;
  /** How many enemies were in reach at the last count. Counting stops where more enemies would change nothing. */
  enemies = 0;
  /** The enemies that are waiting for a full try. The list is replaced, never edited. */
  queue: readonly Collider[] = [];
  /** A crowd joins the queue in order of id, and this is the last id that did. */
  cursor = 0;
  /** Shells in flight will kill the target, or it moves too fast for the barrel, so the gun looks for another. */
  wantsAnother = false;

  /** The verdict of the last trial shot at the centre of the enemy that the status describes. */
  centreVerdict: Verdict = MISS;

  get isCrowd(): boolean {
    return this.enemies > FEW;
  }

  /** The gun could pay for a try at any one enemy without running into debt. */
  get hasSavings(): boolean {
    return this.budget >= MOST_FOR_ONE;
  }

  /** A scan of a crowd has put enemies in the queue. */
  get hasScanned(): boolean {
    return this.cursor > 0;
  }

  /** It owes more than a gun in a hurry can. */
  get isDeepInDebt(): boolean {
    return this.budget < -MOST_FOR_FEW;
  }

  earn(isHurried: boolean): void {
    this.budget = clamp(this.budget + 1, isHurried ? -MOST_FOR_FEW : -DEEPEST_DEBT, MOST_SAVED);
  }

  refill(): void {
    this.budget = MOST_SAVED;
  }

  /** Pays for trying one enemy. A gun in a hurry is charged no more than keeps its search as prompt as is promised. */
  pay(work: number, isHurried: boolean, dimensions: Dimensions): void {
    const prompt = Math.min(work / WORK_A_TICK, this.isCrowd ? MOST_FOR_ONE : MOST_FOR_FEW / (this.enemies || 1));
    this.budget = Math.max(
      this.budget - Math.max(prompt, isHurried ? 0 : work / MOST_WORK_A_TICK[dimensions]),
      -DEEPEST_DEBT,
    );
  }

  /**
   * Pays for the work beyond `FREE_CHECK` in checking the present shot. In a crowd that is free too while enemies are
   * queued, so that costly checks cannot starve the queue.
   */
  payForCheck(work: number, dimensions: Dimensions): void {
    const beyond = Math.max(0, work - FREE_CHECK * WORK_A_TICK);
    if (this.isCrowd && this.queue.length === 0) this.pay(beyond, false, dimensions);
    if (!this.isCrowd && this.budget > 0) this.budget -= Math.min(beyond / WORK_A_TICK, MOST_FOR_FEW);
  }

  /** Pays for a scan out of turn, if it has saved enough. */
  affordsScan(): boolean {
    if (this.budget < EARLY_SCAN) return false;
    this.budget -= EARLY_SCAN;
    return true;
  }

  clone(): SearchState {
    return Object.assign(new SearchState(), this);
  }
}
