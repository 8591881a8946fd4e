import type { Briefing } from "../aiming/aiming.js";
import { BlindSpots } from "../aiming/blind-spots.js";
import { OPEN, OUT_OF_RANGE, Plan } from "../aiming/plan.js";
import type { Battlefield, Shooter } from "../aiming/shooter.js";
import type { Survey, Surveyor } from "../aiming/survey.js";
import type { Target } from "../aiming/target.js";
import type { Collider } from "../bodies/collider.js";
import { isDoomed } from "../bodies/health.js";
import { Enemies, isPrey } from "./enemies.js";
import type { Gun } from "./gun.js";
import type { Gunner } from "./gunner.js";
import { rank, scoreOf, spurn } from "./priorities.js";

/** With more enemies than this in reach, a gun is in a crowd. */
const FEW = 8;
/** How many of the nearest enemies a gun with none in range watches, to turn early. */
const WATCHED = 4;

/** Ticks over which a search by sampling may be spread. With the 24 between a gun's turns, that is under 0.5 s. */
const SITTINGS = 6;
/** What a search of a crowd costs, where finding the nearest enemy costs 1. By sampling it costs twice as much. */
export const CROWD_SEARCH = 8;
const NONE: readonly Collider[] = [];

/** The enemies that a search goes through: a few, or a crowd that is surveyed and may have been partly tried. */
interface Prospects {
  readonly few: Collider[] | undefined;
  readonly survey: Survey | undefined;
  readonly tried: readonly Collider[];
}

/** How hard a gun may look this time. */
export interface Allowance {
  /** It is this gun's turn to look right round. */
  readonly isDue: boolean;
  /** The world has many guns, so one that has a shot and is reloading may leave checking it to a later tick. */
  readonly mayDoze: boolean;
  /** Asks for a search out of turn. */
  maySearch(cost: number): boolean;
}

/** Decides which body a gun engages, and leaves the target and the plan in its state. */
export class Choosing {
  readonly #gunner: Gunner;
  readonly #surveyor: Surveyor | undefined;
  readonly #enemies = new Enemies();
  readonly #blindSpots: BlindSpots;
  readonly #previous = new Plan();
  readonly #draft = new Plan();
  /** The failed plan for the nearest enemy. */
  readonly #nearest = new Plan();

  constructor(field: Battlefield, gunner: Gunner, surveyor: Surveyor | undefined) {
    this.#gunner = gunner;
    this.#surveyor = surveyor;
    this.#blindSpots = new BlindSpots(field);
  }

  /** The members of the enemies in reach, nearest first, unless they are a crowd. */
  few(shooter: Shooter): Collider[] | undefined {
    return this.#enemies.upTo(shooter, FEW);
  }

  choose(gun: Gun, shooter: Shooter, allowance: Allowance): void {
    const { state, spec } = gun;
    const { plan, orderedTarget } = state;
    const { callbacks } = shooter.field.scene;
    const wasEngaged = plan.verdict === OPEN;
    const briefing = { previous: wasEngaged ? this.#previous.copy(plan) : this.#previous.reset(), misses: state };
    const hasTeam = gun.team !== undefined;
    const tried = allowance.isDue || state.isAlert ? NONE : state.tried;
    state.tried = NONE;
    if (orderedTarget?.inPlay) {
      if (allowance.isDue || state.isAlert) state.isCrowded = hasTeam && !this.few(shooter);
      state.target = orderedTarget;
      this.#gunner.planFor(shooter, orderedTarget, plan, briefing);
      return;
    }

    const last = state.target?.root;
    const mayKeep = hasTeam && wasEngaged && last && isPrey(shooter, last) && scoreOf(gun, last, callbacks) > -Infinity;
    state.target = mayKeep && this.#gunner.planFor(shooter, last, plan, briefing) ? last : undefined;
    if (state.target && this.#isWorthIt(gun, shooter, state.target)) {
      if (!spec.priority && allowance.isDue) state.isCrowded = !this.few(shooter);
      state.needsSearch = false;
      if (!spec.priority || (state.isCrowded && !allowance.isDue && tried.length === 0)) return;
    }
    if (!hasTeam) {
      plan.reset();
      return;
    }

    if (this.#lookRound(gun, shooter, allowance, tried, briefing) || state.target) return;
    // It goes on reporting what it last did.
    if (last && isPrey(shooter, last) && (mayKeep || !wasEngaged)) state.target = last;
    else plan.reset();
  }

  /** Returns false if it has put the search off, or has not finished it. */
  #lookRound(
    gun: Gun,
    shooter: Shooter,
    allowance: Allowance,
    tried: readonly Collider[],
    briefing: Briefing,
  ): boolean {
    const { state } = gun;
    const isPrompted = allowance.isDue || state.isAlert;
    const few = state.isCrowded && !isPrompted ? undefined : this.few(shooter);
    state.isCrowded = !few;
    const isOutOfReach = few?.length === 0 && !state.plan.isFollowed && briefing.previous?.verdict !== OPEN;
    if (isOutOfReach && !isPrompted && !state.needsSearch) return false;

    const cost = few ? 1 : this.#surveyor && shooter.isStraight ? CROWD_SEARCH : 2 * CROWD_SEARCH;
    const isRefused = (!few || isOutOfReach) && !allowance.isDue && !allowance.maySearch(cost);
    // One that is under way uses up the allowance too, but is never held back.
    state.needsSearch = isRefused && tried.length === 0;
    if (state.needsSearch) return false;

    const prospects = { few, survey: few ? undefined : this.#survey(shooter), tried };
    this.#search(gun, shooter, prospects, briefing);
    state.needsSearch = state.tried.length > 0;
    if (!state.target && !state.needsSearch) this.#report(gun, shooter, prospects, briefing);
    return !state.needsSearch;
  }

  #survey(shooter: Shooter): Survey {
    return (shooter.isStraight ? this.#surveyor?.survey(shooter) : undefined) ?? this.#blindSpots.begin(shooter);
  }

  /** Whether shooting at it would be of use: it is not about to die, and the barrel is on it or can get there. */
  #isWorthIt({ state }: Gun, shooter: Shooter, body: Collider): boolean {
    const isOnIt = state.target === body.root && state.status !== "turning" && this.#previous.body?.root === body.root;
    return !isDoomed(body) && (isOnIt || !this.#gunner.isOutrun(shooter, body));
  }

  /**
   * Takes the best enemy that is worth shooting at. Failing that it keeps its target, or takes any that it can hit.
   * A gun that has to sample its shots tries only so many of a crowd, and leaves those in `tried` to go on from.
   */
  #search(gun: Gun, shooter: Shooter, { few, survey, tried }: Prospects, briefing: Briefing): void {
    const { state } = gun;
    const present = state.target;
    const draft = this.#draft;
    const blindSpots = survey === this.#blindSpots ? this.#blindSpots : undefined;
    const skyline = few?.length && shooter.isStraight ? this.#surveyor?.skyline(shooter) : undefined;
    const next = this.#candidates(gun, shooter, few, survey);
    const { previous, misses } = briefing;
    const forNearest = { previous, misses, skyline };
    const forOthers = few ? { previous, misses, skyline, needsNoReason: true } : { blindSpots };
    const most = blindSpots ? tried.length + shooter.field.scene.broadPhase.teamed / SITTINGS : Infinity;
    const failed = new Set(tried);
    this.#nearest.reset();
    for (let body = next(); body; body = next()) {
      const { root } = body;
      if (isDoomed(body) || (state.target && !this.#isWorthIt(gun, shooter, body))) continue;
      if (root === present) return;
      if (failed.has(body) || (gun.spec.priority && blindSpots?.hides(body))) continue;
      if (failed.size >= most) {
        state.tried = [...failed];
        return;
      }
      if (!this.#gunner.aiming.plan(shooter, body, draft, body === few?.[0] ? forNearest : forOthers)) {
        if (body === few?.[0]) this.#nearest.copy(draft);
        failed.add(body);
        continue;
      }
      const isWorthIt = state.target !== undefined || this.#isWorthIt(gun, shooter, body);
      state.target = root;
      state.plan.copy(draft);
      // Its hull is a better mark than a part that happens to be nearer.
      if (body !== root && this.#gunner.aiming.plan(shooter, root, draft, briefing)) state.plan.copy(draft);
      if (!isWorthIt) continue;
      if (present && gun.spec.priority && !isDoomed(present)) spurn(gun, present, shooter.now);
      return;
    }
  }

  /** Returns a function that gives out the enemies which it may be able to hit, best first. */
  #candidates(gun: Gun, shooter: Shooter, few: Collider[] | undefined, survey?: Survey): () => Collider | undefined {
    const { state, spec } = gun;
    let list = few;
    if (!list) {
      const enemies = this.#enemies.begin(shooter, true, survey);
      if (!spec.priority) return () => enemies.next();
      list = [];
      for (let body = enemies.next(); body; body = enemies.next()) list.push(body);
    }
    const { target, plan } = state;
    const all = target && plan.body && !list.includes(plan.body) ? [...list, plan.body] : list;
    const ranked = spec.priority ? rank(gun, all, target, shooter.field.scene.callbacks) : list;
    let index = 0;
    return () => ranked[index++];
  }

  /** With no shot at any, it speaks of the nearest, or turns toward one that is about to come in range. */
  #report(gun: Gun, shooter: Shooter, { few, survey }: Prospects, briefing: Briefing): void {
    const { state } = gun;
    const { plan } = state;
    const enemies = this.#enemies.begin(shooter, false);
    let vetoedAfar = 0;
    const nextAllowed = (): Collider | undefined => {
      for (let body = enemies.next(); body && vetoedAfar < FEW; body = enemies.next()) {
        if (scoreOf(gun, body.root, shooter.field.scene.callbacks) > -Infinity) return body;
        if (enemies.distance > shooter.range) vetoedAfar++;
      }
      return undefined;
    };
    const skyline = survey && { hides: (_: Shooter, target: Target): boolean => survey.hides(target.body) };
    const isKnown = few && this.#nearest.body !== undefined;
    let body = isKnown ? few[0] : nextAllowed();
    state.target = body?.root;
    if (!body) plan.reset();
    else if (isKnown) plan.copy(this.#nearest);
    else this.#gunner.aiming.plan(shooter, body, plan, { ...briefing, skyline });
    if (plan.verdict > OUT_OF_RANGE) return;
    for (let watched = 0; body && watched < WATCHED; watched++, body = nextAllowed()) {
      if (!this.#gunner.anticipate(gun, shooter, body, plan)) continue;
      state.target = body.root;
      return;
    }
  }
}
