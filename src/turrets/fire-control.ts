import { OPEN, OUT_OF_RANGE } from "../aiming/plan.js";
import type { Battlefield } from "../aiming/shooter.js";
import { instantOf, TICK_ROUNDING, tickAt } from "../math/clock.js";
import { Heap } from "../math/heap.js";
import type { Agenda } from "../shells/agenda.js";
import { type Allowance, type Choosing, CROWD_SEARCH } from "./choosing.js";
import type { Crew } from "./crew.js";
import type { Gun } from "./gun.js";
import { stand } from "./mounting.js";
import { scoreOf } from "./priorities.js";

/** Ticks between two turns of a gun to look right round: 0.4 s. Guns take their turns by id. */
const ROUND = 24;
/** Ticks between the turns of two guns with ids in a row, so that a search which takes a few is over before the next. */
const STAGGER = 7;
/** With more guns than this, one that is reloading checks its shot only once in so many ticks. */
const MANY_GUNS = 16;
const DOZE = 8;
/** Searches of a crowd that a tick allows out of turn: a few, and one more for so many guns. */
const SPARE_SEARCHES = 2;
const GUNS_A_SPARE_SEARCH = 64;

/** Decides when each gun turns, looks and fires. */
export class FireControl implements Allowance {
  isDue = false;
  mayDoze = false;
  /** The cost of the searches out of turn since the last tick. */
  searches = 0;
  guns: readonly Gun[] = [];
  readonly #field: Battlefield;
  readonly #crew: Crew;
  readonly #choosing: Choosing;
  readonly #agenda: Agenda;
  readonly #reloads = new Heap<Gun>();
  #scored: Gun[] = [];

  constructor(field: Battlefield, crew: Crew, choosing: Choosing, agenda: Agenda) {
    this.#field = field;
    this.#crew = crew;
    this.#choosing = choosing;
    this.#agenda = agenda;
  }

  maySearch(cost: number): boolean {
    if (this.searches >= CROWD_SEARCH * (SPARE_SEARCHES + this.guns.length / GUNS_A_SPARE_SEARCH)) return false;
    this.searches += cost;
    return true;
  }

  /** Asks each `priority` about a gun's few enemies, before the step changes anything, as it may throw. */
  consult(): void {
    const { scene } = this.#field;
    for (const gun of this.guns) {
      const { spec, state } = gun;
      gun.turnedAt = scene.start;
      if (!spec.priority || !gun.isActive || gun.team === undefined || state.isCrowded) continue;
      if (state.orderedPoint || state.orderedTarget?.inPlay) continue;
      const few = this.#choosing.few(stand(gun, scene.start, this.#crew.shooter)) ?? [];
      const scores = new Map();
      this.#scored.push(gun);
      gun.scores = scores;
      for (const { root } of few) scores.set(root, scoreOf(gun, root, scene.callbacks));
    }
  }

  /** Scores are asked for afresh once anything has happened, and after the step. */
  forgetScores(): void {
    if (this.#scored.length === 0) return;
    for (const gun of this.#scored) gun.scores = undefined;
    this.#scored = [];
  }

  /**
   * Lets the guns that are about to fire, or that have news, act at once. A shot that falls due as a step ends is left
   * to this, at the start of the next, which knows how things will move.
   */
  begin(now: number): void {
    const { stirredAt } = this.#field.scene;
    for (const gun of this.guns) {
      const { state } = gun;
      const { plan } = state;
      if (state.orderedTarget?.removed) state.orderedTarget = undefined;
      if (!this.#isActive(gun, now)) continue;
      const isStirred = !state.isCrowded && plan.verdict !== OPEN && stirredAt === now;
      const isFreed = !state.isCrowded && plan.blocker !== undefined && !plan.blocker.inPlay && plan.blocker.health > 0;
      const isPlayers = state.clicked || (state.orderedPoint !== undefined && state.trigger && !gun.spec.waitForAim);
      const isReloaded = gun.loadedAt > now - TICK_ROUNDING && this.#mayFire(gun);
      state.isAlert ||= isStirred;
      if (state.isAlert || isFreed || ((state.isPending || isPlayers || isReloaded) && gun.isLoaded(now)))
        this.#act(gun, now);
    }
  }

  /** Runs the guns from one time to a later one, with no tick in between. */
  advance(from: number, until: number, onArrival: () => void): void {
    const reloads = this.#reloads;
    const queue = (gun: Gun, after: number): void => {
      const { loadedAt } = gun;
      const isBetween = loadedAt > after + TICK_ROUNDING && loadedAt < until - TICK_ROUNDING;
      if (isBetween && this.#mayFire(gun)) reloads.push(instantOf(loadedAt), gun.id, gun);
    };
    for (const gun of this.guns) queue(gun, from);
    while (reloads.size > 0) {
      const gun = reloads.pop();
      const now = gun.loadedAt;
      this.#act(gun, now);
      queue(gun, now);
    }
    onArrival();
    this.#settle(until);

    const tick = tickAt(until);
    const isTick = tick > tickAt(from);
    for (const gun of this.guns) {
      const { state } = gun;
      this.isDue = (tick + STAGGER * gun.id) % ROUND === 0;
      this.mayDoze = this.guns.length > MANY_GUNS && (tick + gun.id) % DOZE !== 0;
      if (!this.#isActive(gun, until)) continue;
      if (isTick && this.isDue) state.forgetRemoved();
      if (this.#hasWork(gun, isTick, until)) {
        if (isTick || state.orderedPoint) state.isPending = this.#crew.attend(gun, until, isTick ? this : undefined);
        else this.#crew.show(gun, until);
      }
      gun.turnedAt = until;
    }
    if (isTick) this.searches = 0;
  }

  /** Drops the clicks that found a gun unloaded for the whole step. */
  endStep(now: number): void {
    this.forgetScores();
    for (const gun of this.guns) gun.state.clicked &&= Math.abs(gun.loadedAt - now) <= TICK_ROUNDING;
  }

  #act(gun: Gun, now: number): void {
    this.#settle(now);
    this.isDue = this.mayDoze = false;
    if (this.#isActive(gun, now)) this.#crew.act(gun, now, this);
  }

  #settle(time: number): void {
    this.#agenda.settle(time);
    if (this.#agenda.events.length > 0) this.forgetScores();
  }

  #isActive(gun: Gun, now: number): boolean {
    if (gun.isActive) return true;
    if (!gun.state.isAlert || gun.state.clicked || gun.state.target) gun.state.standDown();
    gun.turnedAt = now;
    return false;
  }

  #mayFire({ state }: Gun): boolean {
    return state.plan.isFollowed || state.clicked || state.burstLeft > 0;
  }

  /** A gun in a crowd that has no shot, and is not on its way to rest, costs nothing until its turn. */
  #hasWork({ state, spec }: Gun, isTick: boolean, now: number): boolean {
    const { plan, barrel } = state;
    if (isTick && (!state.isCrowded || this.isDue || state.needsSearch || plan.body?.inPlay === false)) return true;
    if (state.resumesFrom) return true;
    const isAtRest = barrel.angle === spec.rest.angle && barrel.elevation === spec.rest.elevation;
    return plan.isFollowed || (plan.verdict <= OUT_OF_RANGE && now > state.restsAt && !isAtRest);
  }
}
