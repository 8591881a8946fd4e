import type { Collider } from "../bodies/collider.js";
import type { Environment } from "../flight/environment.js";
import { lifetimeOf } from "../flight/lifetime.js";
import { clamp, wrapAngle } from "../math/angles.js";
import { assign } from "../math/assign.js";
import { GOLDEN_STEP } from "../math/random.js";
import { Allies } from "./allies.js";
import type { GunSpec } from "./gun-spec.js";
import { Muzzle } from "./muzzle.js";
import { OwnShip } from "./own-ship.js";
import { OPEN, type Plan, TrialResult } from "./plan.js";
import type { Shooter } from "./shooter.js";
import { ShotSimulator } from "./shot-simulator.js";
import { hasAlliesToSpare } from "./spread-cone.js";
import type { Target } from "./target.js";
import { Trajectory } from "./trajectory.js";
import type { Trial } from "./trial.js";
import { Aim } from "./turn-limits.js";

/** A round has this many flights spread evenly over the free aims, and then some more round the nearest miss. */
const SPREAD_FLIGHTS = 32;
const REFINING_FLIGHTS = { 2: 10, 3: 24 };
/** Flights that are spent on moving a good aim toward the middle of its window, or on finding it again once it has moved. */
const POLISHING_FLIGHTS = 10;
/** Radians. The first step of the polishing flights. */
const POLISHING_STRIDE = 0.008;
/** Irrational steps, whose multiples fill 0 to 1 evenly: the golden ratio, and those of the plastic number. */
const STEPS = [GOLDEN_STEP, 0.7548776662466927, 0.5698402909980532];

/** How far a gun has got in flying shells over its free aims. */
export class AimSearchState {
  /** The enemy that this round is for. */
  body: Collider | undefined;
  /** The id of the last enemy that got a round by its turn, and not by being the nearest. */
  cursor = 0;
  round = 0;
  /** How many shells it has flown in this round. */
  flights = 0;
  /** The best aim of this round, and its miss distance. A hit scores below 0, and a more central hit scores lower. */
  best = new Aim();
  miss = Infinity;
  /** Radians to the next aim round the best, and how many at that stride have been no better. */
  stride = 0;
  failures = 0;

  clone(): AimSearchState {
    return Object.assign(new AimSearchState(), this, { best: this.best.clone() });
  }
}

/** Whether a gun has aims that no formula gives: a missile's launch, its power, or rebounds and splash. */
export function needsAimSearch({ indirect, shell }: GunSpec): boolean {
  return indirect || shell.homing !== undefined || shell.minSpeed !== undefined;
}

/** The last resort: flies real shells over the aims that a gun is free to choose, and refines round the nearest miss. */
export class AimSearch {
  /** What became of the last shell that it flew, and the aim of that. */
  readonly simulator: ShotSimulator;
  readonly lastAim = new Aim();
  readonly #trial: Trial;
  readonly #allies: Allies;
  readonly #result: TrialResult;
  readonly #trajectory = new Trajectory();
  readonly #muzzle = new Muzzle();
  readonly #ownShip = new OwnShip();
  readonly #aim = new Aim();

  constructor(env: Environment, trial: Trial) {
    this.simulator = new ShotSimulator(env);
    this.#trial = trial;
    this.#allies = new Allies(env);
    this.#result = env.scratch.add(new TrialResult());
  }

  /** Flies the next shell of a round. Returns true if it found a shot. Clears `state.body` when the round is over. */
  advance(shooter: Shooter, target: Target, state: AimSearchState, plan: Plan): boolean {
    const { dimensions } = shooter.env.space;
    if (state.flights === 0) assign(state, { miss: Infinity, stride: Math.PI / SPREAD_FLIGHTS, failures: 0 });
    if (state.flights++ >= SPREAD_FLIGHTS) this.#refine(shooter, target, state);
    else this.#offer(shooter, target, state, this.#spreadAim(shooter, target, state));
    const isFound = state.miss < 0 && this.#finish(shooter, target, state, plan);
    const isOver = state.flights >= SPREAD_FLIGHTS + (state.miss < Infinity ? REFINING_FLIGHTS[dimensions] : 0);
    if (isFound || isOver) assign(state, { body: undefined, round: state.round + 1, flights: 0 });
    return isFound;
  }

  /** Tries an aim that worked a moment ago, and then aims close to it. Returns true if one gives a shot. */
  retry(shooter: Shooter, target: Target, aim: Aim, plan: Plan): boolean {
    if (this.check(shooter, target, aim, plan)) return true;
    if (!needsAimSearch(shooter.weapon)) return false;
    const state = assign(new AimSearchState(), { stride: POLISHING_STRIDE });
    this.#offer(shooter, target, state, aim);
    for (let flight = 0; flight < POLISHING_FLIGHTS && state.miss >= 0; flight++) this.#refine(shooter, target, state);
    return state.miss < 0 && this.#finish(shooter, target, state, plan);
  }

  /** Fills in the plan and returns true if a shot along `aim` hits the target and is safe to fire. */
  check(shooter: Shooter, target: Target, aim: Aim, plan: Plan): boolean {
    const { weapon, volley } = shooter;
    const { simulator } = this;
    const result = this.#result;
    if (!shooter.source.canHit(weapon.shell, target.body)) return false;
    if (this.#trial.fire(shooter, target, aim, result) === OPEN) {
      plan.openAlong(aim, result);
      return true;
    }
    if (!weapon.indirect || !weapon.limits.allows(aim) || !this.#hits(shooter, target, aim, shooter.sideways))
      return false;
    const arrival = { time: simulator.time, position: simulator.position.clone() };
    const isSafe = [shooter.sideways, ...volley].every((sideways, index) => {
      if (index > 0 && !this.#hits(shooter, target, aim, sideways)) return false;
      const muzzle = this.#trajectory.launch.origin;
      return (
        weapon.spread === 0 || !hasAlliesToSpare(shooter) || !this.#allies.inRebounds({ shooter, target, aim, muzzle })
      );
    });
    // A shell that bursts or lands by its timer was checked with the time that the aim has.
    if (weapon.shell.airburst || weapon.shell.overfly) arrival.time = aim.time;
    if (isSafe) plan.openAlong(aim, arrival);
    return isSafe;
  }

  /** Polishes the best aim, which is a hit, and checks it in full. One that fails leaves the round with no best. */
  #finish(shooter: Shooter, target: Target, state: AimSearchState, plan: Plan): boolean {
    const first = state.best.clone();
    assign(state, { stride: Math.min(state.stride, POLISHING_STRIDE), failures: 0 });
    for (let flight = 0; flight < POLISHING_FLIGHTS; flight++) this.#refine(shooter, target, state);
    state.miss = Infinity;
    return this.check(shooter, target, state.best, plan) || this.check(shooter, target, first, plan);
  }

  /**
   * In 2D a round goes right round the arc. In 3D most windows lie on a level ring, as bank shots do, or on the upright
   * fan through the target, as throws do. So the rounds take turns: ring, fan, ring, and anywhere.
   */
  #spreadAim(shooter: Shooter, target: Target, { round, flights }: AimSearchState): Aim {
    const { limits } = shooter.weapon;
    const { lowest, highest } = limits;
    const along = (flights - fraction(round * STEPS[0])) / SPREAD_FLIGHTS;
    const [second, third] = [1, 2].map((index) => fraction((round * SPREAD_FLIGHTS + flights) * STEPS[index]));
    const direct = target.isReachable ? target.aim : shooter.aimForDistance(target.centre, this.#aim);
    const power = shooter.leastPower + (1 - shooter.leastPower) * third;
    const angle = wrapAngle(limits.from + limits.span * along);
    if (shooter.env.space.dimensions === 2) return this.#aim.set(angle, 0, direct.time, power);
    const falls = !shooter.gravity.isZero();
    if (round % 4 === 1 && (falls || shooter.weapon.shell.homing)) {
      return this.#aim.set(direct.angle, lowest + (highest - lowest) * along, direct.time, power);
    }
    // A shot that goes the long way round must rise more if it falls, and less if it does not.
    const ringElevation = direct.elevation * (falls ? 1 + 1.5 * second : 1 - 0.7 * second);
    return this.#aim.set(
      angle,
      round % 4 === 3 ? lowest + (highest - lowest) * second : ringElevation,
      direct.time,
      power,
    );
  }

  /** A compass search: it steps each way along each free axis, and halves its stride when none of them is better. */
  #refine(shooter: Shooter, target: Target, state: AimSearchState): void {
    const axes: ("angle" | "elevation" | "power")[] = ["angle"];
    if (shooter.env.space.dimensions === 3) axes.push("elevation");
    if (shooter.leastPower < 1) axes.push("power");
    const aim = this.#aim.copy(state.best);
    aim[axes[(state.failures >> 1) % axes.length]] += state.failures & 1 ? -state.stride : state.stride;
    aim.angle = wrapAngle(aim.angle);
    aim.power = clamp(aim.power, shooter.leastPower, 1);
    if (this.#offer(shooter, target, state, aim) || ++state.failures < 2 * axes.length) return;
    state.stride /= 2;
    state.failures = 0;
  }

  /** Flies an aim, and keeps it if it is the best so far. */
  #offer(shooter: Shooter, target: Target, state: AimSearchState, aim: Aim): boolean {
    shooter.weapon.limits.confine(aim, aim);
    const hits = this.#hits(shooter, target, aim, shooter.sideways);
    const { miss, casualty } = this.simulator;
    const score = hits ? -1 / (1 + miss) : casualty ? Infinity : miss;
    if (score >= state.miss) return false;
    state.best.copy(aim);
    state.miss = score;
    return true;
  }

  /**
   * Whether one barrel's shell hurts the target within range and hurts no ally. Only `indirect` allows rebounds or
   * splash.
   */
  #hits(shooter: Shooter, target: Target, aim: Aim, sideways: number): boolean {
    const { weapon, range, pivot, inherited } = shooter;
    const trajectory = this.#trajectory;
    const { launch } = trajectory;
    this.#muzzle.launch(shooter, this.lastAim.copy(aim), launch, sideways);
    const armingAge = trajectory.begin(shooter, target).armingAge();
    const shot = {
      shooter,
      launch,
      body: target.body,
      arrival: aim.time,
      armingAge,
      lifetime: lifetimeOf(weapon.shell, 0),
    };
    const { hurtsTarget, isDirect, casualty, position, time } = this.simulator.fly(shot, target, weapon.indirect);
    if (!hurtsTarget || casualty || !(isDirect || weapon.indirect)) return false;
    const distance = position.distanceTo(pivot.clone().addScaled(inherited, time));
    return (
      distance <= range &&
      distance >= weapon.minRange &&
      !this.#ownShip.blocker(shooter, trajectory, shooter.lifetime(aim))
    );
  }
}

function fraction(value: number): number {
  return value - Math.floor(value);
}
