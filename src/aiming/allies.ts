import { Caster } from "../bodies/caster.js";
import type { Collider } from "../bodies/collider.js";
import { EVERYTHING } from "../bodies/teams.js";
import { FrozenView } from "../bodies/view.js";
import { SweptBall } from "../collision/parabola.js";
import type { Environment } from "../flight/environment.js";
import { castWork } from "../flight/work.js";
import { Vec } from "../math/vec.js";
import type { TrialResult } from "./plan.js";
import type { Shooter } from "./shooter.js";
import { ShotSimulator } from "./shot-simulator.js";
import { type AimedShot, hasAlliesToSpare, type Risk, ROUGH_SAG, SpreadCone, wideningOf } from "./spread-cone.js";
import type { Target } from "./target.js";
import type { Trajectory } from "./trajectory.js";
import type { Aim } from "./turn-limits.js";

/** The one shot of a gun with no spread. */
const AIMED = [[0, 0]];

/** Looks for an ally that a stray, piercing or bursting shell could hurt. */
export class Allies {
  readonly cone = new SpreadCone();
  readonly #simulator: ShotSimulator;
  readonly #caster = new Caster();
  readonly #frozen = new FrozenView();
  readonly #blast = new SweptBall();
  readonly #burst = new Vec();

  constructor(env: Environment) {
    this.#simulator = new ShotSimulator(env, true);
    this.#caster.sweep.tolerance = ROUGH_SAG;
  }

  endangered(
    shooter: Shooter,
    target: Target,
    aim: Aim,
    flight: Trajectory,
    result: TrialResult,
  ): Collider | undefined {
    const { spread, shell } = shooter.weapon;
    const { pierces } = result;
    const isSteered = shell.homing !== undefined;
    const mayStray = spread > 0 || pierces || shooter.volley.length > 0;
    const bursts = shell.splash > 0 || shell.overfly;
    if ((!mayStray && !bursts) || !hasAlliesToSpare(shooter)) return undefined;

    const lifetime = shell.airburst ? Math.max(aim.time, result.time) : shooter.lifetime(aim);
    const risk = { shooter, target, aim, muzzle: flight.launch.origin, pierces, lifetime };
    // A target that stops the whole cone shields all that is behind it.
    const stoppedAt = spread > 0 && !shell.overfly ? this.cone.lastHit(risk, 0, 0, 1, 2 * result.time) : Infinity;
    // Missiles that get past the target may turn any way, so their cone ends there and only a simulation follows them.
    const getsPast = isSteered && (pierces || (spread > 0 && stoppedAt === Infinity));
    risk.lifetime = Math.min(lifetime, isSteered && stoppedAt === Infinity ? result.time : stoppedAt);
    const ally =
      (shell.splash > 0 ? this.#inSplash(risk, result) : undefined) ??
      (mayStray ? this.cone.firstAlly(risk, flight) : undefined);
    if (ally || !(bursts || getsPast)) return ally;
    if (spread === 0) return this.#simulate(risk, AIMED, false);
    return getsPast || this.#mayBurstNearAlly(risk, flight)
      ? this.#simulate(risk, shooter.env.space.strays, false)
      : undefined;
  }

  /** Flies shells from across the spread through their rebounds, and returns the first ally that one of them hurts. */
  inRebounds(shot: AimedShot): Collider | undefined {
    return this.#simulate(shot, shot.shooter.env.space.strays, true);
  }

  #simulate(aimed: AimedShot, strays: readonly number[][], followsRebounds: boolean): Collider | undefined {
    const { shooter, target, aim } = aimed;
    const { spread } = shooter.weapon;
    const { launch } = this.cone.stray;
    const shot = {
      shooter,
      launch,
      body: target.body,
      arrival: aim.time,
      armingAge: 0,
      lifetime: shooter.lifetime(aim),
    };
    for (const [toRight, upward] of strays) {
      this.cone.deflect(aimed, toRight * spread, upward * spread);
      shot.armingAge = this.cone.stray.armingAge();
      const { casualty } = this.#simulator.fly(shot, target, followsRebounds);
      if (casualty) return casualty;
    }
    return undefined;
  }

  /** An ally within splash of the planned burst. It counts even if a wall stands between the two. */
  #inSplash({ shooter, target, aim, pierces }: Risk, result: TrialResult): Collider | undefined {
    const { source, weapon } = shooter;
    const { shell } = weapon;
    if (pierces && !shell.airburst) return undefined;
    const burst = this.#burst.copy(result.position);
    if (shell.overfly) burst.copy(target.centre).addScaled(target.placement.velocity, aim.time);
    const blast = this.#blast.line(burst, burst);
    const then = this.#frozen.set(target.view, result.time);
    blast.radius = shell.splash + wideningOf(shooter, aim) * result.time;
    return this.#caster.cast(blast, then, source.teams.friendsOf(source.team), (body) =>
      isSplashable(shooter, target, body),
    );
  }

  /**
   * A shell bursts only where it touches something or expires. So it is safe if no stretch of its cone has both such
   * a place and an ally within its splash. This settles most shots with no simulation.
   */
  #mayBurstNearAlly(risk: Risk, flight: Trajectory): boolean {
    const { shooter, target, lifetime } = risk;
    const { source, weapon } = shooter;
    const { shell } = weapon;
    const { view } = target;
    const friends = source.teams.friendsOf(source.team);
    const isAlly = (body: Collider): boolean => isSplashable(shooter, target, body);
    // Whether it can touch an ally has been settled already, unless it comes down from overflying.
    const stops = (body: Collider): boolean => source.canHit(shell, body) && (shell.overfly || !source.isFriend(body));
    return this.cone.someStretch(risk, flight, (ball, width) => {
      shooter.env.work += castWork(ball, ball.until);
      ball.radius = width + shell.hitRadius + shell.splash;
      if (!this.#caster.cast(ball, view, friends, isAlly)) return false;
      ball.radius = width + shell.hitRadius;
      return ball.clock + ball.until >= lifetime * (1 - 1e-9) || !!this.#caster.cast(ball, view, EVERYTHING, stops);
    });
  }
}

function isSplashable({ source, weapon }: Shooter, target: Target, body: Collider): boolean {
  const isSolid = body.kind !== "shellBody" && (body.layer & weapon.shell.mask) !== 0;
  return isSolid && body !== target.body && source.isFriend(body);
}
