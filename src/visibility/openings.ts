import { isFull, type OpeningSearch, type SearchHints } from "../aiming/opening-search.js";
import { OutlineSearch } from "../aiming/outline-search.js";
import { MISS, OPEN, OUT_OF_ARC, type Plan, TrialResult, type Verdict } from "../aiming/plan.js";
import type { Shooter } from "../aiming/shooter.js";
import type { Target } from "../aiming/target.js";
import { Trial } from "../aiming/trial.js";
import { Aim } from "../aiming/turn-limits.js";
import type { Collider } from "../bodies/collider.js";
import type { Environment } from "../flight/environment.js";
import { wrapAngle } from "../math/angles.js";
import { TICK_ROUNDING } from "../math/clock.js";
import { Shadows } from "./shadows.js";
import { addSpan, overlaps, type Spans } from "./spans.js";

/** Radians. No opening wider than this hides between two trial shots. */
const RESOLUTION = 0.0001;
/** Where nothing proves that all between two failed shots fail, a span is still cut into this many pieces. */
const UNPROVED_PIECES = 16;
/** Radians. Trial shots keep this far inside a span's ends, where the outcome turns on rounding. */
const INSET = 1e-8;
/** The opening that the gun already aims through counts as this much wider, so that it does not dither. */
const CURRENT_OPENING_BONUS = 1.1;

/** The shots across a hidden target that ask whether the game's rules let a shell through anything before it. */
const RULE_PROBES = 7;

/** Seconds until a gun that is not about to fire moves its aim back to the middle of the widest opening. */
const RECENTRE_AFTER = 0.1;
/** The share of the shell's speed from which a target is sampled. */
const TOO_FAST = 1 - 1e-9;

/** A trial shot along one bearing. */
interface Sample {
  readonly bearing: number;
  readonly verdict: Verdict;
  readonly blocker: Collider | undefined;
  readonly piece: number;
  readonly stop: number;
  readonly isStruck: boolean;
}

/** Finds exactly which bearings take a straight shell to a target, and aims down the middle of the widest. */
export class Openings implements OpeningSearch {
  readonly #shadows = new Shadows();
  readonly #sampled: OutlineSearch;
  readonly #trial: Trial;
  readonly #result = new TrialResult();
  readonly #aim = new Aim();
  /** Those of the search that is running. */
  #shooter!: Shooter;
  #target!: Target;
  #plan!: Plan;
  #unproved = 0;

  constructor(env: Environment) {
    this.#trial = new Trial(env);
    env.scratch.add(this);
    this.#sampled = new OutlineSearch(env);
  }

  /** The gun's angle that the bearings of `spans` are measured from. */
  get reference(): number {
    return this.#shadows.reference;
  }

  clear(): void {
    this.#shadows.clear();
    this.#result.clear();
    this.#plan = undefined as never;
  }

  isExact(shooter: Shooter): boolean {
    return shooter.isStraight;
  }

  find(shooter: Shooter, target: Target, plan: Plan, hints: SearchHints, centre: TrialResult): void {
    // Edges cast no sound shadow on a target that is as fast as the shell.
    const isTooFast = target.placement.velocity.distanceTo(shooter.inherited) >= TOO_FAST * shooter.weapon.speed;
    if (!this.isExact(shooter) || isTooFast) {
      this.#sampled.find(
        shooter,
        target,
        plan,
        isTooFast && shooter.isStraight ? { ...hints, effort: "full" } : hints,
        centre,
      );
      return;
    }
    if (this.#keeps(shooter, target, plan, hints)) return;
    let open = this.#spansOf(shooter, target, plan, false);
    if (open.length === 0 && isFull(hints) && this.#rulesLetThrough())
      open = this.#spansOf(shooter, target, plan, true);
    const previous = hints.previous?.body === target.body ? hints.previous.aim : undefined;
    // The aim is always proved by a shot. It fails where an ally is in danger, and then the rest is looked at closely.
    for (let attempt = 0; attempt < 6 && open.length > 0; attempt++) {
      const [from, to] = open.splice(this.#widest(open, previous), 2);
      const middle = this.#sample((from + to) / 2);
      if (middle.verdict === OPEN) {
        const { time, position } = this.#result;
        this.#aim.time = time;
        plan.open(target, this.#aim, position.addScaled(target.placement.velocity, -time), "spot");
        plan.reviewAt = shooter.now + RECENTRE_AFTER;
        return;
      }
      this.#settle(from, middle.bearing, open);
      this.#settle(middle.bearing, to, open);
    }
  }

  /** Until it is about to fire, a gun keeps for a moment to an aim that is still open. */
  #keeps(shooter: Shooter, target: Target, plan: Plan, { previous, isRoutine }: SearchHints): boolean {
    if (!isRoutine || previous?.body !== target.body || shooter.now >= previous.reviewAt - TICK_ROUNDING) return false;
    const isOpen = this.#trial.fire(shooter, target, previous.aim, this.#result) === OPEN;
    if (isOpen) plan.copy(previous);
    return isOpen;
  }

  /** The open bearings to a target, for a shell that flies straight. */
  spans(shooter: Shooter, target: Target, plan: Plan): Spans {
    const open = this.#spansOf(shooter, target, plan, false);
    return this.#rulesLetThrough() ? this.#spansOf(shooter, target, plan, true) : open;
  }

  /** Most rules only change the damage. So walls are taken as solid, which is quick, unless a shot is seen to pass one. */
  #rulesLetThrough(): boolean {
    const { shaded } = this.#shadows;
    if (!shaded || !this.#shooter.env.resolveHit) return false;
    const [from, to] = shaded;
    for (let probe = 0; probe < RULE_PROBES; probe++) {
      this.#sample(from + ((to - from) * (probe + 0.1)) / (RULE_PROBES - 0.8));
      if (this.#result.hasPassed) return true;
    }
    return false;
  }

  #spansOf(shooter: Shooter, target: Target, plan: Plan, doubtsWalls: boolean): Spans {
    this.#shooter = shooter;
    this.#target = target;
    this.#plan = plan;
    this.#shadows.cast(shooter, target, plan, doubtsWalls);
    const { open, doubts, cuts } = this.#shadows;
    if (doubts.length === 0 || open.length === 0) return open;

    cuts.sort((a, b) => a - b);
    const settled: Spans = [];
    let next = 0;
    for (let at = 0; at < open.length; at += 2) {
      for (let from = open[at]; from < open[at + 1]; ) {
        while (next < cuts.length && cuts[next] <= from + 4 * INSET) next++;
        const to = next < cuts.length && cuts[next] < open[at + 1] - 4 * INSET ? cuts[next] : open[at + 1];
        if (overlaps(doubts, from + (to - from) / 4, to - (to - from) / 4)) this.#settle(from, to, settled);
        else addSpan(settled, from, to);
        from = to;
      }
    }
    return settled;
  }

  /** Adds the open parts of a span in which no edge begins or ends. */
  #settle(from: number, to: number, out: Spans): void {
    const inset = Math.min(INSET, (to - from) / 4);
    const low = this.#sample(from + inset);
    const high = this.#sample(to - inset);
    if (low.verdict === OPEN) addSpan(out, from, low.bearing);
    if (high.verdict === OPEN) addSpan(out, high.bearing, to);
    this.#unproved = (to - from) / UNPROVED_PIECES;
    // Shots at a fleeing target's rim may expire on the way, when those between them do not.
    const missesBoth = low.verdict === MISS && high.verdict === MISS;
    const samples = missesBoth ? [low, this.#sample((from + to) / 2), high] : [low, high];
    for (let next = 1; next < samples.length; next++) this.#bisect(samples[next - 1], samples[next], 0, out);
  }

  /** `known` is how much is known to be open beside the span. An opening's edge is found to a share of that. */
  #bisect(low: Sample, high: Sample, known: number, out: Spans): void {
    if (low.verdict === OPEN && high.verdict === OPEN) {
      addSpan(out, low.bearing, high.bearing);
      return;
    }
    const isEdge = low.verdict === OPEN || high.verdict === OPEN;
    const width = high.bearing - low.bearing;
    if (width < (isEdge ? Math.max(RESOLUTION, known) / 16 : RESOLUTION)) return;
    if (!isEdge && this.#isShutBetween(low, high)) return;
    const middle = this.#sample((low.bearing + high.bearing) / 2);
    if (middle.verdict === OPEN) addSpan(out, middle.bearing, middle.bearing);
    const nowKnown = isEdge && middle.verdict === OPEN ? known + width / 2 : known;
    this.#bisect(low, middle, nowKnown, out);
    this.#bisect(middle, high, nowKnown, out);
  }

  /**
   * Two shots that one convex piece stops have all between them stopped as soon. The target could still bulge out
   * in front of it, unless a shot as wide as the whole span finds nothing there.
   */
  #isShutBetween(low: Sample, high: Sample): boolean {
    const shooter = this.#shooter;
    const target = this.#target;
    const { speed, barrelLength, shell } = shooter.weapon;
    const apart = high.bearing - low.bearing;
    if (low.verdict !== high.verdict || low.blocker !== high.blocker || low.piece !== high.piece) return false;
    const stop = Math.max(low.stop, high.stop);
    // Which point a fuse senses, and whether that is hidden or too near, follows no such rule.
    const isIrregular =
      (target.reach > shell.radius || target.body.oneWay) && !low.isStruck && low.verdict !== OUT_OF_ARC;
    if (low.verdict === MISS || stop === 0) return !isIrregular || apart < this.#unproved;
    // Nor does where the game's rules let a shell through a wall.
    if (this.#shadows.doubtsWalls && low.blocker?.team === undefined && low.isStruck && apart >= this.#unproved)
      return false;
    const width = (apart / 2) * (speed * stop + barrelLength + Math.abs(shooter.sideways));
    const aim = this.#aimAt((low.bearing + high.bearing) / 2);
    if (this.#trial.touch(shooter, aim, target.motion, shell.radius + width, stop) < Infinity) return false;
    const mayBeSensed = this.#trial.touch(shooter, aim, target.motion, target.reach + width, stop) < Infinity;
    return !mayBeSensed || apart < this.#unproved;
  }

  #sample(bearing: number): Sample {
    const verdict = this.#trial.fire(this.#shooter, this.#target, this.#aimAt(bearing), this.#result);
    const { blocker, piece, stop, isStruck } = this.#result;
    if (verdict !== OPEN) this.#plan.fail(verdict, blocker);
    return { bearing, verdict, blocker, piece, stop, isStruck };
  }

  #aimAt(bearing: number): Aim {
    const { isReachable, aim } = this.#target;
    return this.#aim.set(wrapAngle(this.reference + bearing), 0, isReachable ? aim.time : 0);
  }

  /** Where in `open` the best opening starts. One that the gun can reach the short way beats any that it cannot. */
  #widest(open: Spans, previous: Aim | undefined): number {
    const { weapon, barrel } = this.#shooter;
    const loyalTo = previous ? wrapAngle(previous.angle - this.reference) : Infinity;
    let best = 0;
    let bestScore = -Infinity;
    for (let at = 0; at < open.length; at += 2) {
      const width = open[at + 1] - open[at];
      const isFar = previous && weapon.limits.isLongWay(barrel, this.#aimAt(open[at] + width / 2));
      const score =
        width * (loyalTo >= open[at] && loyalTo <= open[at + 1] ? CURRENT_OPENING_BONUS : 1) -
        (isFar ? 4 * Math.PI : 0);
      if (score <= bestScore) continue;
      best = at;
      bestScore = score;
    }
    return best;
  }
}
