import { needsAimSearch } from "../aiming/aim-search.js";
import { standInFor } from "../aiming/aim-solver.js";
import { QUICK } from "../aiming/opening-search.js";
import { Plan } from "../aiming/plan.js";
import type { Shooter } from "../aiming/shooter.js";
import { Target } from "../aiming/target.js";
import type { Collider } from "../bodies/collider.js";
import { isDoomed } from "../bodies/health.js";
import type { Environment } from "../flight/environment.js";
import { BarrelLine } from "./barrel-line.js";
import type { EnemyQuery } from "./enemy-query.js";
import type { Engagement } from "./engagement.js";
import type { Gun } from "./gun.js";
import { FEW } from "./search-state.js";

/** A gun with an `AimSearch` counts up to this many enemies. */
export const MOST_COUNTED = 256;
/** The trial shells that it takes to find most 1° windows. One sweep flies them in 1.3 s, plus 0.05 s an enemy. */
const FLIGHTS_A_SWEEP = 960;
const TICKS_A_SWEEP = 78;
const TICKS_AN_ENEMY = 3;
/** A gun that is not in a hurry flies this many whenever its budget allows. */
const UNHURRIED_FLIGHTS = 4;
/**
 * The most work in one tick. A grenade that slides to rest is costly to fly, but with its splash few flights are
 * needed.
 */
const MOST_WORK = 1500;

/** What a gun tries when it has no shot at any enemy: the way that its barrel points now, and then the aims it is free to choose. */
export class LastResort {
  readonly #engagement: Engagement;
  readonly #enemies: EnemyQuery;
  readonly #target: Target;
  readonly #barrelLine: BarrelLine;
  readonly #followed: Plan;

  constructor(env: Environment, engagement: Engagement, enemies: EnemyQuery) {
    this.#engagement = engagement;
    this.#enemies = enemies;
    this.#target = new Target(env);
    this.#barrelLine = new BarrelLine(env);
    this.#followed = env.scratch.add(new Plan());
  }

  /** It runs the `AimSearch`, for bank shots and the like, only if it is given the number of the tick. */
  run(gun: Gun, shooter: Shooter, tick: number | undefined): void {
    const { spec, state } = gun;
    const engagement = this.#engagement;
    // An exact search of a few enemies has tried the barrel's own bearing, and a missile's flight depends on its target.
    const isCovered = spec.shell.homing || (!state.search.isCrowd && engagement.solver.isQuickComplete(shooter));
    if (!isCovered && gun.isLoaded(shooter.now)) this.#tryBarrel(gun, shooter);
    if (tick === undefined || engagement.isEngaged || !needsAimSearch(spec)) return;

    const { isHurried } = gun;
    const before = shooter.env.work;
    const rate = FLIGHTS_A_SWEEP / (TICKS_A_SWEEP + TICKS_AN_ENEMY * state.search.enemies);
    this.#searchAims(
      gun,
      shooter,
      isHurried ? Math.floor(rate * (tick + gun.id + 1)) - Math.floor(rate * (tick + gun.id)) : UNHURRIED_FLIGHTS,
    );
    if (!isHurried) state.search.pay(shooter.env.work - before, false, shooter.env.space.dimensions);
  }

  #tryBarrel(gun: Gun, shooter: Shooter): void {
    const engagement = this.#engagement;
    const { solver, order } = engagement;
    const body = this.#barrelLine.firstEnemy(gun, shooter, engagement);
    if (!body) return;
    engagement.tryWith(order ?? body, (plan) => {
      if (!solver.aimSearch.check(shooter, this.#see(shooter, body), shooter.barrel, plan.reset(body))) return false;
      // A gun that can follow the enemy does, and one that cannot holds its aim.
      if (solver.plan(shooter, order ?? body.root, this.#followed, QUICK)) plan.copy(this.#followed);
      return true;
    });
  }

  #searchAims(gun: Gun, shooter: Shooter, flights: number): void {
    const { aimSearch: state } = gun.state;
    const { env, source, weapon } = shooter;
    const engagement = this.#engagement;
    const { aimSearch } = engagement.solver;
    const stopAt = env.work + MOST_WORK;
    let target: Target | undefined;
    for (let flight = 0; flight < flights && env.work < stopAt; flight++) {
      if (!state.body || (!target && !engagement.wants(engagement.order ?? state.body))) this.#startRound(gun, shooter);
      const { body } = state;
      if (!body) return;
      const seen = target?.body === body ? target : this.#see(shooter, body);
      target = seen;
      if (engagement.tryWith(engagement.order ?? body, (plan) => aimSearch.advance(shooter, seen, state, plan))) return;
      if (isDoomed(body) && !engagement.order) state.body = undefined;
      // A shell that was meant for one enemy may have found another.
      const other = aimSearch.simulator.otherEnemy;
      if (!other || !source.canPick(weapon.shell, other)) continue;
      const aim = aimSearch.lastAim.clone();
      target = undefined;
      if (engagement.tryWith(other, (plan) => aimSearch.check(shooter, this.#see(shooter, other), aim, plan))) return;
    }
  }

  /** Picks the enemy for the next round: the nearest for four rounds, then the others in order of id for four. */
  #startRound({ state: { aimSearch } }: Gun, shooter: Shooter): void {
    const engagement = this.#engagement;
    const isWanted = (body: Collider | undefined): boolean => !!body && !isDoomed(body) && engagement.wants(body);
    const isForNearest = (aimSearch.round >> 2) % 2 === 0;
    let body = engagement.order ?? (isForNearest ? this.#enemies.begin(shooter).next()?.root : undefined);
    if (!engagement.order && !isWanted(body)) {
      const next = this.#enemies.rootsAfter(shooter, aimSearch.cursor, FEW);
      body = next.find(isWanted);
      aimSearch.cursor = (body ?? next.at(-1))?.id ?? 0;
    }
    aimSearch.body = body && standInFor(body);
    aimSearch.flights = 0;
  }

  #see(shooter: Shooter, body: Collider): Target {
    const isSingledOut = body === this.#engagement.order && body.root !== body;
    return this.#target.see(shooter, body, { isLob: false, isSingledOut });
  }
}
