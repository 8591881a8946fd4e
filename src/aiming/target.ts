import type { Collider } from "../bodies/collider.js";
import type { BodyView } from "../bodies/view.js";
import { Placement } from "../collision/placement.js";
import type { Environment } from "../flight/environment.js";
import { ForecastView } from "../forecast/forecast-view.js";
import { Vec, ZERO } from "../math/vec.js";
import { dropPointOf } from "./drop-point.js";
import type { Shooter } from "./shooter.js";
import { Aim } from "./turn-limits.js";

/** A forecast and the flight time depend on each other. They agree to this many seconds after a few rounds. */
const AGREED = 1e-3;
const MOST_ROUNDS = 6;

/** How a gun is to aim at a body. */
export interface Approach {
  readonly isLob: boolean;
  /** The gun was ordered at this one part, so the rest of the body's assembly blocks the shot. */
  readonly isSingledOut?: boolean | undefined;
  /** The point of the body's frame to aim at in place of its centre, with the next barrel alone. */
  readonly spot?: Vec | undefined;
  /** An aim that is known to be close. */
  readonly guess?: Aim | undefined;
  /** For a gun that chooses its power: the seconds that the shell is to take. */
  readonly time?: number | undefined;
}

/** A body as one shooter sees it at one moment. */
export class Target {
  body!: Collider;
  isSingledOut = false;
  isLob = false;
  /** A straight, steady motion that has the body where it will be as the shell arrives. Aims are worked out on this. */
  readonly placement = new Placement();
  /** The body's forecast motion, which trial shots are swept against. It is `placement` unless the body turns. */
  motion = this.placement;
  /**
   * The point to aim at, and the aim that meets it if `isReachable`. The point is the middle of the body's bounds, or
   * `dropPointOf` for a shell that overflies.
   */
  readonly centre = new Vec();
  readonly aim = new Aim();
  isReachable = false;
  /** How near a shell must come: its fuse for an enemy, otherwise its radius. */
  reach = 0;
  /** The other bodies as a shell on its way to this one will find them. */
  view!: BodyView;

  readonly #forecast: ForecastView;
  readonly #turning = new Placement();
  readonly #point = new Vec();
  #sideways = 0;

  constructor({ scene, forecaster, scratch }: Environment) {
    this.#forecast = new ForecastView(scene, forecaster);
    scratch.add(this);
  }

  see(shooter: Shooter, body: Collider, { isLob, isSingledOut = false, spot: chosen, guess, time }: Approach): this {
    const { weapon, source, present, pivot, now, leads } = shooter;
    const { forecaster, space } = shooter.env;
    const { start, velocity } = present.place(body, this.placement);
    const spot = chosen ?? (weapon.shell.overfly && !body.convex ? dropPointOf(body, space.up) : body.geometry.centre);
    this.#sideways = chosen ? shooter.sideways : 0;
    this.body = body;
    this.isLob = isLob;
    this.isSingledOut = isSingledOut;
    this.reach = source.isEnemy(body) ? weapon.shell.hitRadius : weapon.shell.radius;
    this.motion = this.placement;
    const distance = start.toWorld(this.centre.copy(spot)).distanceTo(pivot);

    if (leads && forecaster.isSteady(body, now)) forecaster.presentVelocity(body, velocity);
    else if (leads && time !== undefined) forecaster.velocityOf(body, start.position, now, time, velocity);
    else if (leads) guess = this.#forecastPath(shooter, distance, guess);
    this.#solveCentre(shooter, guess, time);
    if (leads && body.isSpinForecast) this.#forecastTurn(shooter, spot, distance, time);
    const isTimed = this.isReachable && this.aim.time > 0 && (!shooter.isStraight || time !== undefined);
    this.view = shooter.foresee(this.#forecast, (isTimed && distance / this.aim.time) || weapon.speed);
    return this;
  }

  clear(): void {
    Object.assign(this, { body: undefined });
  }

  /** The aim that meets a point which moves with it. */
  solve(shooter: Shooter, point: Vec, sideways: number, out: Aim): boolean {
    const guess = this.isReachable ? this.aim : undefined;
    return shooter.solve({ point, velocity: this.placement.velocity, sideways, isLob: this.isLob, guess }, out);
  }

  /** Whether a shell must not touch this body on its way here. */
  isBehind(shooter: Shooter, other: Collider): boolean {
    if (other === this.body) return false;
    const isOfItsAssembly = this.isSingledOut && other.assembly === this.body.assembly && !shooter.weapon.shell.overfly;
    return isOfItsAssembly ? shooter.source.canHit(shooter.weapon.shell, other) : shooter.isObstacle(other);
  }

  /** The bits of every kind of body that can block a shot at this target. */
  obstacles(shooter: Shooter): number {
    return shooter.obstacles | (this.isSingledOut ? shooter.source.teams.kindOf(this.body.team) : 0);
  }

  /** An age before which no shell can have touched it. */
  soonest({ weapon, pivot, gravity, inherited, sideways, env }: Shooter): number {
    const size = this.body.geometry.radius + this.reach + weapon.barrelLength + Math.abs(sideways);
    const drift = this.placement.velocity.length() + inherited.length() + env.flightModel.air.wind.length();
    const gap = this.centre.distanceTo(pivot) - size;
    const speed = weapon.topSpeed + drift;
    // The gap is closed at no more than speed·t + gravity·t²/2.
    return gap > 0 && !this.motion.spins
      ? (2 * gap) / (speed + Math.sqrt(speed * speed + 2 * gravity.length() * gap))
      : 0;
  }

  #solveCentre(shooter: Shooter, guess: Aim | undefined, time: number | undefined): void {
    const goal = {
      point: this.centre,
      velocity: this.placement.velocity,
      isLob: this.isLob,
      sideways: this.#sideways,
      guess,
    };
    this.isReachable = time === undefined ? shooter.solve(goal, this.aim) : shooter.solveTimed(goal, time, this.aim);
  }

  /** Sets the velocity that takes it to where it will be when a shell gets there. Returns the last aim that met it. */
  #forecastPath(shooter: Shooter, distance: number, guess: Aim | undefined): Aim | undefined {
    const { body, centre, aim, isLob } = this;
    const { start, velocity } = this.placement;
    const { weapon, now, pivot } = shooter;
    const { forecaster } = shooter.env;
    const isMet = shooter.solve({ point: centre, velocity, isLob, guess }, aim);
    const flight = isMet ? aim.time : distance / weapon.speed;
    let last = isMet ? aim : undefined;
    if (weapon.lead === "learn" && forecaster.habitOf(body, start.position, now, pivot, flight, velocity)) return last;
    // The secant method, on how much longer than `time` a shell takes to where the body will be after `time`.
    for (let round = 0, time = flight, lastTime = 0, lastExcess = 0; round < MOST_ROUNDS; round++) {
      forecaster.velocityOf(body, start.position, now, time, velocity, flight);
      const point = this.#point.copy(centre).addScaled(velocity, time);
      last = shooter.solve({ point, velocity: ZERO, isLob, guess: last }, aim) ? aim : undefined;
      const excess = aim.time - time;
      if (!last || Math.abs(excess) < AGREED) break;
      const slope = round > 0 ? (lastExcess - excess) / (time - lastTime) : 1;
      [lastTime, lastExcess] = [time, excess];
      time = Math.max(time / 4, time + excess / Math.max(slope, 0.25));
    }
    return last;
  }

  /** Poses the body as it will have turned when the shell arrives. That changes the time of flight, so it iterates. */
  #forecastTurn(shooter: Shooter, spot: Vec, distance: number, time: number | undefined): void {
    const { body, placement, aim } = this;
    const forecast = this.#forecast.set(shooter.now, shooter.pivot, shooter.weapon.speed);
    // A lone body keeps the velocity that has been found for it, which may come of its habits.
    const velocity = body.parent ? undefined : placement.velocity.clone();
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const flight = this.isReachable ? aim.time : distance / shooter.weapon.speed;
      this.motion = forecast.placeTurning(body, flight, this.#turning);
      if (velocity) this.motion.velocity.copy(velocity);
      placement.copy(this.motion).motionChain = this.motion.motionChain;
      placement.straighten(flight, spot).start.toWorld(this.centre.copy(spot));
      this.#solveCentre(shooter, this.isReachable ? aim : undefined, time);
      if (!this.isReachable || Math.abs(aim.time - flight) < AGREED / 10) return;
    }
  }
}
