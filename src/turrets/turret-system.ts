import { AimSolver } from "../aiming/aim-solver.js";
import type { OpeningSearch } from "../aiming/opening-search.js";
import { OPEN } from "../aiming/plan.js";
import type { Collider } from "../bodies/collider.js";
import type { Environment } from "../flight/environment.js";
import { instantOf, TICK_ROUNDING, tickAt } from "../math/clock.js";
import { Heap } from "../math/heap.js";
import type { ContactQueue } from "../shells/contact-queue.js";
import type { ShellSystem } from "../shells/shell-system.js";
import type { Occlusion } from "../visibility/occlusion-query.js";
import { Visibility } from "../visibility/visibility.js";
import { Firing } from "./firing.js";
import type { Gun } from "./gun.js";
import { placeShooter } from "./mounting.js";
import { scoreOf } from "./priorities.js";
import { TargetSelector } from "./target-selector.js";
import type { Tracking } from "./tracking.js";
import { isStill, TurretController } from "./turret-controller.js";

/** Decides when each gun turns, looks and fires. */
export class TurretSystem {
  /** By id. The engine sets them as a step starts. */
  guns: readonly Gun[] = [];
  readonly controller: TurretController;

  readonly #env: Environment;
  readonly #selector: TargetSelector;

  readonly #queue: ContactQueue;
  readonly #reloads = new Heap<Gun>();

  constructor(env: Environment, rules: AimingRules, shellSystem: ShellSystem) {
    const solver = new AimSolver(env, rules.createOpeningSearch(env));
    const tracking = rules.createTracking(env, solver);
    this.#env = env;
    this.#queue = shellSystem.queue;
    const visibility = new Visibility(env, rules.createOcclusion(env));
    this.#selector = new TargetSelector(env, solver, tracking, visibility);
    this.controller = new TurretController(env, tracking, this.#selector, new Firing(env, shellSystem));
    env.scratch.add(this.#reloads);
  }

  /** Asks each `priority` about a gun's few enemies before the step changes anything, so that one that throws stops it. */
  prepare(): void {
    const { scene } = this.#env;
    for (const gun of this.guns) {
      const { spec, state } = gun;
      gun.turnedAt = scene.start;
      if (!spec.priority || !gun.isActive || gun.team === undefined || state.search.isCrowd) continue;
      if (state.orderedPoint || state.orderedTarget?.inPlay) continue;
      for (const root of this.#few(gun, scene.start)) scoreOf(gun, root, scene.callbacks);
    }
  }

  /**
   * Lets the guns act that are about to fire, or that have new orders or options. A shot that falls due just as a step
   * ends is fired here, at the start of the next step, when the bodies' new motions are known.
   */
  begin(now: number): void {
    for (const gun of this.guns) {
      const { state } = gun;
      if (state.orderedTarget?.removed) state.orderedTarget = undefined;
      if (!this.#isActive(gun, now)) continue;
      state.hasNews ||= this.#noticesEdit(gun, now);
      const isPlayers = state.clicked || (state.orderedPoint !== undefined && state.trigger && !gun.spec.waitForAim);
      const isJustReady = gun.readyAt > now - TICK_ROUNDING && wakesWhenReady(gun);
      if (state.hasNews || ((state.isPending || isPlayers || isJustReady) && gun.isReady(now))) this.#act(gun, now);
    }
  }

  /** Runs the guns from one time to a later one, with no tick in between. */
  advance(from: number, until: number, onArrival: () => void): void {
    const reloads = this.#reloads;
    const queue = (gun: Gun, after: number): void => {
      const { readyAt } = gun;
      const isBetween = readyAt > after + TICK_ROUNDING && readyAt < until - TICK_ROUNDING;
      if (isBetween && wakesWhenReady(gun)) reloads.push(instantOf(readyAt), gun.id, gun);
    };
    for (const gun of this.guns) queue(gun, from);
    while (reloads.size > 0) {
      const gun = reloads.pop();
      const now = gun.readyAt;
      this.#act(gun, now);
      queue(gun, now);
    }

    onArrival();
    this.#queue.settle(until);
    const tick = tickAt(until) > tickAt(from) ? tickAt(until) : undefined;
    for (const gun of this.guns) {
      const { state } = gun;
      if (!this.#isActive(gun, until)) continue;
      // A player's gun follows its point at every step, but only a tick may decide to fire, whatever the frame rate.
      if (tick !== undefined || state.orderedPoint)
        state.isPending = this.controller.look(gun, until, tick) && tick !== undefined;
      else if (!isStill(gun, until)) this.controller.turnForDisplay(gun, until);
      gun.turnedAt = until;
    }
  }

  /** Drops the clicks that found a gun unready for the whole step. */
  endStep(now: number): void {
    for (const gun of this.guns) gun.state.clicked &&= Math.abs(gun.readyAt - now) <= TICK_ROUNDING;
  }

  #act(gun: Gun, now: number): void {
    this.#queue.settle(now);
    if (this.#isActive(gun, now)) this.controller.act(gun, now);
  }

  #isActive(gun: Gun, now: number): boolean {
    if (gun.isActive) return true;
    if (!gun.state.hasNews || gun.state.clicked || gun.state.target) gun.standDown();
    gun.turnedAt = now;
    return false;
  }

  /** For a gun with few enemies and no shot: whether the game has just added or edited an enemy or the blocker. */
  #noticesEdit(gun: Gun, now: number): boolean {
    const { plan, search, orderedPoint, orderedTarget } = gun.state;
    if (plan.verdict === OPEN || search.isCrowd || orderedPoint) return false;
    const isEdited = (body: Collider): boolean => body.changedAt === now && body.kind === "body";
    if (plan.blocker && isEdited(plan.blocker)) return true;
    if (orderedTarget?.inPlay) return orderedTarget.members().some(isEdited);
    return (
      this.#env.scene.teamBodyEditedAt === now && this.#few(gun, now).some((root) => root.members().some(isEdited))
    );
  }

  #few(gun: Gun, now: number): Collider[] {
    return gun.team === undefined ? [] : (this.#selector.few(placeShooter(gun, now, this.controller.shooter)) ?? []);
  }
}

/** Whether a gun acts at the very instant that it is ready. One with nothing to fire at waits for the next tick. */
function wakesWhenReady({ state }: Gun): boolean {
  return state.plan.tracking !== "none" || state.clicked || state.reloader.burstLeft > 0;
}

/** How the guns of a 2D or a 3D world find openings, what they can see, and how their barrels follow. */
export interface AimingRules {
  createOpeningSearch(env: Environment): OpeningSearch;
  createOcclusion(env: Environment): Occlusion;
  createTracking(env: Environment, solver: AimSolver): Tracking;
}
