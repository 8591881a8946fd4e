import { needsAimSearch } from "../aiming/aim-search.js";
import type { AimSolver } from "../aiming/aim-solver.js";
import type { Shooter } from "../aiming/shooter.js";
import type { Collider } from "../bodies/collider.js";
import { isDoomed } from "../bodies/health.js";
import type { Environment } from "../flight/environment.js";
import { tickAt } from "../math/clock.js";
import type { OcclusionQuery } from "../visibility/occlusion-query.js";
import type { Visibility } from "../visibility/visibility.js";
import { EnemyQuery, orderAfter } from "./enemy-query.js";
import { Engagement } from "./engagement.js";
import type { Gun } from "./gun.js";
import { LastResort, MOST_COUNTED } from "./last-resort.js";
import type { Arrangement } from "./priorities.js";
import { Reporter } from "./reporter.js";
import { FEW } from "./search-state.js";
import type { Tracking } from "./tracking.js";

/** Ticks between two scans of a crowd: 0.4 s. */
const SCAN_EVERY = 24;
/** Ticks between the scans of two guns with ids in a row, which spreads an army's scans evenly. */
const STAGGER = 7;
/** New guns take their first look in batches of ids, one batch at each tick of a cycle. */
const BATCH_SIZE = 16;
const BATCHES = 6;
/** A scan of a crowd fills the queue to this length, which is enough to last until the next. */
const QUEUE_LENGTH = 12;
/** A gun with a `priority` ranks this many enemies at once when it needs a target, and more only at its scans. */
const MOST_RANKED = 24;
/** The work after which a gun that is not in a hurry ends a scan, and leaves the other enemies to its queue. */
const MOST_SCAN_WORK = 800;

/** Whether it is a gun's turn to scan a crowd. */
function isScanTick({ id }: Gun, tick: number): boolean {
  return (tick + STAGGER * (id - 1)) % SCAN_EVERY === 0;
}

/** Why a gun looks. */
export interface Occasion {
  /** The number of the tick, or `undefined` if this is an extra look. */
  readonly tick: number | undefined;
  /** The gun is about to fire, so it must check that its shot is still open. */
  readonly mustCheck: boolean;
}

/**
 * Decides which body a gun engages, and leaves the target and the plan in its state.
 *
 * A gun tries an enemy in two ways. A quick try is cheap: it shoots at the centre. A scan gives one to each enemy in
 * view, at every tick if they are few and every 0.4 s in a crowd. A full try also samples the outline, and may be costly.
 * The enemies wait for one in a queue, which the gun works through as fast as its own budget allows. An enemy that
 * is out of view still gets its turn in the queue, unless being out of view proves that there is no shot. So does
 * one that a scan had no work left for.
 */
export class TargetSelector {
  readonly #env: Environment;
  readonly #engagement: Engagement;
  readonly #enemies: EnemyQuery;
  readonly #visibility: Visibility;
  readonly #lastResort: LastResort;
  readonly #reporter: Reporter;

  constructor(env: Environment, solver: AimSolver, tracking: Tracking, visibility: Visibility) {
    this.#env = env;
    this.#engagement = new Engagement(env, solver, tracking);
    this.#enemies = new EnemyQuery(env);
    this.#visibility = visibility;
    this.#lastResort = new LastResort(env, this.#engagement, this.#enemies);
    this.#reporter = new Reporter(this.#engagement, tracking, this.#enemies);
  }

  /** The roots of the enemies in reach, in no set order, unless they are a crowd. */
  few(shooter: Shooter): Collider[] | undefined {
    const roots = this.#enemies.roots(shooter, FEW);
    return roots.length > FEW ? undefined : roots;
  }

  /**
   * Whether a new gun puts off its first look, so that a whole army does not take one in the same step. One with a few
   * enemies in reach never does.
   */
  isQueuing({ id, state }: Gun, shooter: Shooter): boolean {
    if (!state.hasNews || state.status !== "idle" || state.orderedTarget || state.orderedPoint || state.clicked)
      return false;
    const batch = Math.floor((id - 1) / BATCH_SIZE);
    if (batch === 0 || (tickAt(shooter.now) - batch) % BATCHES === 0 || shooter.source.team === undefined) return false;
    return !this.few(shooter)?.length;
  }

  /** Checks the gun's target, and searches for one if needed. Returns true if the plan was checked at this instant. */
  select(gun: Gun, shooter: Shooter, { tick, mustCheck }: Occasion): boolean {
    const { state } = gun;
    const { search, hasNews } = state;
    const isScanDue = tick !== undefined && isScanTick(gun, tick);
    if (tick !== undefined) search.earn(gun.isHurried);
    if (isScanDue) state.forgetRemoved();
    const engagement = this.#engagement.begin(gun, shooter);
    const wasSatisfied = engagement.isEngaged && !search.wantsAnother;
    const isUrgent = mustCheck || hasNews;
    const isDue = isUrgent || (search.isCrowd ? isScanDue : search.budget > 0);
    engagement.review(isDue, !isUrgent && !gun.isLoaded(shooter.now));
    const isLost = wasSatisfied && (!engagement.isEngaged || search.wantsAnother);

    if (engagement.isFinal) {
      if (search.queue.length > 0) search.queue = [];
      if (isScanDue && search.isCrowd) this.#count(gun, shooter);
      return engagement.isChecked;
    }
    const isFresh = isLost || (hasNews && search.queue.length === 0);
    const scans = !search.isCrowd || isScanDue || isLost || hasNews;
    if (scans) this.#scan(gun, shooter, isScanDue, isFresh);
    // In a crowd the `AimSearch` waits for the first scan, which spreads a new army's work over those ticks.
    const maySearchAims = (search.budget > 0 || gun.isHurried) && (!search.isCrowd || search.hasScanned);
    this.#workThroughQueue(gun);
    if (!engagement.isEngaged && search.enemies > 0)
      this.#lastResort.run(gun, shooter, maySearchAims ? tick : undefined);
    if (!engagement.isEngaged && (scans || state.target?.inPlay === false))
      this.#reporter.report(gun, shooter, isScanDue || isFresh);
    return engagement.isChecked;
  }

  /** Counts the enemies in reach, and returns them nearest first unless they are many. */
  #count(gun: Gun, shooter: Shooter): readonly Collider[] | undefined {
    const { order } = this.#engagement;
    // A gun with a priority ranks more than the nearest few, and the last resort sets its rate by the number of
    // enemies.
    const most =
      needsAimSearch(gun.spec) && gun.isHurried && gun.state.search.hasScanned
        ? MOST_COUNTED
        : gun.spec.priority
          ? MOST_RANKED
          : FEW;
    const roots = order ? [order] : gun.team === undefined ? [] : this.#enemies.roots(shooter, most);
    gun.state.search.enemies = roots.length;
    return roots.length > Math.min(most, MOST_RANKED) ? undefined : this.#enemies.nearestFirst(shooter, roots);
  }

  #scan(gun: Gun, shooter: Shooter, isScanDue: boolean, isFresh: boolean): void {
    const { search, hasNews } = gun.state;
    const engagement = this.#engagement;
    const all = this.#count(gun, shooter);
    if (all && !search.isCrowd) {
      if (isFresh || hasNews) search.refill();
      this.#scanFew(gun, shooter, all, isFresh);
      return;
    }
    if (isFresh) {
      // The best few are tried in full first, for as long as its savings last.
      search.queue = all ? engagement.rank(all) : [];
      if (all) this.#workThroughQueue(gun);
      else if (!gun.spec.priority) this.#tryNearest(gun, shooter);
      if (engagement.hasNewTarget) return;
    }
    if (isScanDue || (isFresh && search.affordsScan())) this.#scanCrowd(gun, shooter);
  }

  #scanFew(gun: Gun, shooter: Shooter, roots: readonly Collider[], isFresh: boolean): void {
    const { search } = gun.state;
    const engagement = this.#engagement;
    const ranked = engagement.rank(roots);
    const needsFullTries = !engagement.solver.isQuickComplete(shooter);
    if (needsFullTries && (isFresh || search.queue.length === 0)) search.queue = ranked;
    // A fresh search gives every enemy a full try at once, so that the best wins even if only an edge of it shows.
    if (needsFullTries && isFresh) this.#workThroughQueue(gun);
    const kept = roots.length > 0 ? this.#visibility.kept(shooter) : undefined;
    for (const root of ranked) {
      if (engagement.hasNewTarget) return;
      const isHidden = root.parts.length === 0 && kept?.hides(root);
      if (root === roots[0]) {
        // The nearest is tried in any case, as it gives the reason for the gun's status. "blocked" outranks every other reason, so one blocker is enough.
        if (isHidden) engagement.tryNearest(root, "centre");
        if (!isHidden || !engagement.nearest.blocker) engagement.tryNearest(root, "quick");
      } else if (!isHidden) {
        engagement.tryQuickly(root);
      }
    }
  }

  #scanCrowd(gun: Gun, shooter: Shooter): void {
    const { search } = gun.state;
    const engagement = this.#engagement;
    const occlusion = this.#visibility.around(shooter);
    const nextInView = this.#inView(gun, shooter, occlusion);
    const failed = new Set<Collider>();
    const stopAt = gun.isHurried ? Infinity : this.#env.work + MOST_SCAN_WORK;
    while (!engagement.hasNewTarget && this.#env.work < stopAt) {
      const body = nextInView();
      if (!body) break;
      if (!engagement.tryMember(body)) failed.add(body.root);
    }

    const isProof = this.#visibility.isProof(shooter) && !occlusion.hasGuessed && this.#env.work < stopAt;
    const isComplete = engagement.solver.isQuickComplete(shooter) && isProof;
    const room = QUEUE_LENGTH - search.queue.length;
    const isStocked = room <= (gun.isHurried ? 0 : QUEUE_LENGTH / 2);
    if (engagement.isFinal || isComplete || isStocked) return;
    // Taking them in order of id means that each enemy waits for every other at most once.
    const next = isProof
      ? [...failed].sort(orderAfter(search.cursor)).slice(0, room)
      : this.#enemies.rootsAfter(shooter, search.cursor, room);
    const joining = next.filter((root) => !search.queue.includes(root));
    search.cursor = next.at(-1)?.id ?? 0;
    search.queue = [...search.queue, ...engagement.rank(joining, false)];
  }

  /** Returns a function that gives out the enemies in view that the gun would rather have, best first. */
  #inView(gun: Gun, shooter: Shooter, occlusion: OcclusionQuery): () => Collider | undefined {
    const enemies = this.#enemies;
    if (!gun.spec.priority) {
      enemies.begin(shooter, { occlusion });
      return () => enemies.next();
    }
    // A score is cheaper than a test of visibility, so that waits, except where `noteLeaders` needs it.
    const counts = (body: Collider): boolean =>
      !gun.state.recentlyDropped.includes(body.root) || !enemies.isHidden(body);
    const arrange: Arrangement = (leaders) => enemies.nearestFirst(shooter, leaders.filter(counts));
    const ranked = this.#engagement.rank(enemies.unsorted(shooter, occlusion), true, arrange);
    let next = 0;
    return () => {
      while (next < ranked.length && enemies.isHidden(ranked[next])) next++;
      return ranked[next++];
    };
  }

  #workThroughQueue(gun: Gun): void {
    const { search } = gun.state;
    let done = 0;
    while (done < search.queue.length && search.budget > 0 && !this.#engagement.isFinal) {
      this.#tryAndPay(gun, search.queue[done++]);
    }
    if (done > 0) search.queue = this.#engagement.isFinal ? [] : search.queue.slice(done);
  }

  #tryAndPay(gun: Gun, root: Collider): void {
    const { isHurried } = gun;
    const before = this.#env.work;
    this.#engagement.tryInFull(root);
    gun.state.search.pay(this.#env.work - before, isHurried, this.#env.space.dimensions);
  }

  /** Tries a few of the nearest enemies. A gun with no savings, as a new one is, tries only the centre of the first. */
  #tryNearest(gun: Gun, shooter: Shooter): void {
    const { search } = gun.state;
    const engagement = this.#engagement;
    const enemies = this.#enemies.begin(shooter);
    const tried = new Set<Collider>();
    for (let seen = 0; seen < 4 * MOST_RANKED && tried.size < FEW && !engagement.hasNewTarget; seen++) {
      const body = enemies.next();
      if (!body || tried.has(body.root) || isDoomed(body)) continue;
      tried.add(body.root);
      if (!search.hasSavings && tried.size === 1) engagement.tryNearest(body.root, "centre");
      if (!search.hasSavings) return;
      this.#tryAndPay(gun, body.root);
    }
  }
}
