import type { Collider } from "../bodies/collider.js";
import type { View } from "../bodies/view.js";
import { Placement } from "../collision/placement.js";
import { Future } from "../forecast/future.js";
import { Vec, ZERO } from "../math/vec.js";
import { markOf } from "./mark.js";
import type { Battlefield, Shooter } from "./shooter.js";
import { Aim } from "./traverse.js";

/** A forecast and the flight time depend on each other. They agree to this many seconds after a few rounds. */
const AGREED = 1e-3;
const MOST_ROUNDS = 6;

/** A body as one shooter sees it at one moment. */
export class Target {
  body!: Collider;
  /** The rest of its whole is in the way. */
  isSingledOut = false;
  isLob = false;
  /** Its forecast, as a steady motion. */
  readonly placement = new Placement();
  /** The middle of its bounds now, or for a shell that overflies a point of it, and the aim that meets it if any does. */
  readonly centre = new Vec();
  readonly aim = new Aim();
  isReachable = false;
  /** How near a shell must come: its fuse for an enemy, otherwise its radius. */
  reach = 0;
  /** The other bodies as a shell on its way to this one will find them. */
  view!: View;
  readonly #future: Future;
  readonly #point = new Vec();

  constructor({ scene, forecaster }: Battlefield) {
    this.#future = new Future(scene, forecaster);
  }

  see(shooter: Shooter, body: Collider, isLob: boolean, isSingledOut = false): this {
    const { weapon, source, present, pivot, now } = shooter;
    const { forecaster } = shooter.field;
    const { start, velocity } = present.place(body, this.placement);
    this.body = body;
    this.isLob = isLob;
    this.isSingledOut = isSingledOut;
    this.reach = source.isEnemy(body) ? weapon.shell.reach : weapon.shell.radius;
    const needsMark = weapon.shell.overfly && !body.convex;
    start.toWorld(this.centre.copy(needsMark ? markOf(body, shooter.field.space.up) : body.geometry.centre));
    const distance = this.centre.distanceTo(pivot);

    if (weapon.lead && !forecaster.isSteady(body, now)) this.#forecast(shooter, distance);
    else if (weapon.lead) forecaster.presentVelocity(body, velocity);
    this.isReachable = this.solve(shooter, this.centre, 0, this.aim);
    const isTimed = this.isReachable && this.aim.time > 0 && !shooter.isStraight;
    const speed = isTimed ? distance / this.aim.time : weapon.speed;
    this.view = shooter.isInstant ? present : this.#future.set(now, pivot, speed || weapon.speed);
    return this;
  }

  /** The aim that meets a point which moves with it. */
  solve(shooter: Shooter, point: Vec, sideways: number, out: Aim): boolean {
    return shooter.solve(point, this.placement.velocity, sideways, this.isLob, out);
  }

  /** Whether a shell must not touch this body on its way here. */
  isBehind(shooter: Shooter, other: Collider): boolean {
    if (other === this.body) return false;
    const isOfItsWhole = this.isSingledOut && other.whole === this.body.whole && !shooter.weapon.shell.overfly;
    return isOfItsWhole ? shooter.source.canHit(shooter.weapon.shell, other) : shooter.isObstacle(other);
  }

  /** Kinds of body that take in all which it can be behind. */
  obstacles(shooter: Shooter): number {
    return shooter.obstacles | (this.isSingledOut ? shooter.source.teams.kindOf(this.body.team) : 0);
  }

  #forecast(shooter: Shooter, distance: number): void {
    const { body, centre, aim } = this;
    const { start, velocity } = this.placement;
    const { weapon, now, pivot } = shooter;
    const { forecaster } = shooter.field;
    const flight = this.solve(shooter, centre, 0, aim) ? aim.time : distance / weapon.speed;
    if (weapon.lead === "learn" && forecaster.habitOf(body, start.position, now, pivot, flight, velocity)) return;
    // The secant method, on how much longer than `time` a shell takes to where the body will be after `time`.
    for (let round = 0, time = flight, lastTime = 0, lastExcess = 0; round < MOST_ROUNDS; round++) {
      forecaster.velocityOf(body, start.position, now, time, velocity, flight);
      if (!shooter.solve(this.#point.copy(centre).addScaled(velocity, time), ZERO, 0, this.isLob, aim)) return;
      const excess = aim.time - time;
      if (Math.abs(excess) < AGREED) return;
      const slope = round > 0 ? (lastExcess - excess) / (time - lastTime) : 1;
      [lastTime, lastExcess] = [time, excess];
      time = Math.max(time / 4, time + excess / Math.max(slope, 0.25));
    }
  }
}
