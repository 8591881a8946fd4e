import type { Collider } from "../collision/collider.js";
import { wrapAngle } from "../math/angles.js";
import type { Search } from "../turrets/aiming.js";
import { OutlineSearch } from "../turrets/outline-search.js";
import { MISS, OPEN, type Plan, type Verdict } from "../turrets/plan.js";
import type { Sight } from "../turrets/sight.js";
import { Lay } from "../turrets/traverse.js";
import { Shadows } from "./shadows.js";
import { addSpan, overlaps, type Spans } from "./spans.js";

/** Radians. No opening wider than this hides between two trial shots. */
const RESOLUTION = 0.0001;
/** Radians. Trial shots keep this far inside a span's ends, where the outcome turns on rounding. */
const INSET = 1e-8;
/** The opening that the gun already aims through counts as this much wider, so that it does not dither. */
const LOYALTY = 1.1;

/** A trial shot along one bearing. */
interface Sample {
  readonly bearing: number;
  readonly verdict: Verdict;
  readonly blocker: Collider | undefined;
  readonly piece: number;
  readonly stop: number;
  readonly reach: number;
}

/** Finds exactly which bearings take a straight shell to the target, and aims down the middle of the widest. */
export class Openings implements Search {
  readonly #sight: Sight;
  readonly #shadows: Shadows;
  readonly #sampled: OutlineSearch;
  readonly #lay = new Lay();

  constructor(sight: Sight) {
    this.#sight = sight;
    this.#shadows = new Shadows(sight);
    this.#sampled = new OutlineSearch(sight);
  }

  /** The gun's angle that the bearings of `spans` are measured from. */
  get reference(): number {
    return this.#shadows.reference;
  }

  find(plan: Plan, previous: Lay | undefined): void {
    const open = this.spans(plan);
    if (!open) {
      this.#sampled.find(plan, previous);
      return;
    }
    const { trial } = this.#sight;
    // The aim is always proved by a shot. It fails where an ally is in danger, and then the rest is looked at closely.
    for (let attempt = 0; attempt < 6 && open.length > 0; attempt++) {
      const at = this.#widest(open, previous);
      const from = open[at];
      const to = open[at + 1];
      const middle = this.#sample((from + to) / 2, plan);
      if (middle.verdict === OPEN) {
        plan.open(this.#lay, trial.point, trial.time);
        return;
      }
      open.splice(at, 2);
      this.#settle(from, middle.bearing, open, plan);
      this.#settle(middle.bearing, to, open, plan);
    }
  }

  /** The open bearings to the tracked target, or `undefined` if the shell falls. */
  spans(plan: Plan): Spans | undefined {
    const sight = this.#sight;
    const shadows = this.#shadows;
    if (!sight.emplacement.lead.gravity.isZero()) return undefined;
    // Bearings are measured from the shot at its centre; if that cannot be caught, any reference will do.
    if (!sight.solve(sight.centre, 0, this.#lay)) this.#lay.set(0, 0);
    shadows.cast(this.#lay.angle, plan);
    const { open, doubts, cuts } = shadows;
    if (doubts.length === 0 || open.length === 0) return open;

    cuts.sort((a, b) => a - b);
    const settled: Spans = [];
    let next = 0;
    for (let at = 0; at < open.length; at += 2) {
      for (let from = open[at]; from < open[at + 1]; ) {
        while (next < cuts.length && cuts[next] <= from + 4 * INSET) next++;
        const to = next < cuts.length && cuts[next] < open[at + 1] - 4 * INSET ? cuts[next] : open[at + 1];
        if (overlaps(doubts, from + (to - from) / 4, to - (to - from) / 4)) this.#settle(from, to, settled, plan);
        else addSpan(settled, from, to);
        from = to;
      }
    }
    return settled;
  }

  /** Adds the open parts of a span in which no edge begins or ends. */
  #settle(from: number, to: number, out: Spans, plan: Plan): void {
    const inset = Math.min(INSET, (to - from) / 4);
    const low = this.#sample(from + inset, plan);
    const high = this.#sample(to - inset, plan);
    if (low.verdict === OPEN) addSpan(out, from, low.bearing);
    if (high.verdict === OPEN) addSpan(out, high.bearing, to);
    // Shots at a fleeing target's rim may expire on the way, when those between them do not.
    const samples =
      low.verdict === MISS && high.verdict === MISS ? [low, this.#sample((from + to) / 2, plan), high] : [low, high];
    for (let next = 1; next < samples.length; next++) this.#bisect(samples[next - 1], samples[next], 0, out, plan);
  }

  /** `known` is how much is known to be open beside the span. An opening's edge is found to a share of that. */
  #bisect(low: Sample, high: Sample, known: number, out: Spans, plan: Plan): void {
    if (low.verdict === OPEN && high.verdict === OPEN) {
      addSpan(out, low.bearing, high.bearing);
      return;
    }
    const isEdge = low.verdict === OPEN || high.verdict === OPEN;
    const width = high.bearing - low.bearing;
    if (width < (isEdge ? Math.max(RESOLUTION, known) / 16 : RESOLUTION)) return;
    if (!isEdge && this.#isShutBetween(low, high)) return;
    const middle = this.#sample((low.bearing + high.bearing) / 2, plan);
    if (middle.verdict === OPEN) addSpan(out, middle.bearing, middle.bearing);
    const nowKnown = isEdge && middle.verdict === OPEN ? known + width / 2 : known;
    this.#bisect(low, middle, nowKnown, out, plan);
    this.#bisect(middle, high, nowKnown, out, plan);
  }

  /**
   * Two shots that one convex piece stops have all between them stopped as soon. The target could still bulge out
   * in front of it, unless a shot as wide as the whole span finds nothing there.
   */
  #isShutBetween(low: Sample, high: Sample): boolean {
    if (low.verdict !== high.verdict || low.blocker !== high.blocker || low.piece !== high.piece) return false;
    const stop = Math.max(low.stop, high.stop);
    if (low.verdict === MISS || stop === 0) return true;
    const { speed, barrelLength, sideways } = this.#sight.emplacement.gun;
    const width = ((high.bearing - low.bearing) / 2) * (speed * stop + barrelLength + Math.abs(sideways));
    return !this.#sight.passesNear(
      this.#layAt((low.bearing + high.bearing) / 2),
      this.#sight.target,
      Math.max(low.reach, high.reach) + width,
      stop,
    );
  }

  #sample(bearing: number, plan: Plan): Sample {
    const verdict = this.#sight.try(this.#layAt(bearing));
    const { blocker, piece, stop, reach } = this.#sight.trial;
    if (verdict !== OPEN) plan.fail(verdict, blocker);
    return { bearing, verdict, blocker, piece, stop, reach };
  }

  #layAt(bearing: number): Lay {
    return this.#lay.set(wrapAngle(this.reference + bearing), 0);
  }

  /** Where in `open` the best opening starts. One that the gun can reach the short way beats any that it cannot. */
  #widest(open: Spans, previous: Lay | undefined): number {
    const { traverse, barrel } = this.#sight.emplacement.gun;
    const loyalTo = previous ? wrapAngle(previous.angle - this.reference) : Infinity;
    let best = 0;
    let bestScore = -Infinity;
    for (let at = 0; at < open.length; at += 2) {
      const width = open[at + 1] - open[at];
      const isFar = previous && traverse.isLongWay(barrel, this.#layAt(open[at] + width / 2));
      const score = width * (loyalTo >= open[at] && loyalTo <= open[at + 1] ? LOYALTY : 1) - (isFar ? 4 * Math.PI : 0);
      if (score <= bestScore) continue;
      best = at;
      bestScore = score;
    }
    return best;
  }
}
