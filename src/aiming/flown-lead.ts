import { Parabola } from "../collision/parabola.js";
import type { Environment } from "../flight/environment.js";
import { DEFAULT_LIFETIME } from "../flight/lifetime.js";
import { clamp } from "../math/angles.js";
import { Phase } from "../math/trig.js";
import { Vec } from "../math/vec.js";
import type { GunSpec } from "./gun-spec.js";
import type { Aim } from "./turn-limits.js";

const MOST_ROUNDS = 16;
/** Rounds in a row that may fall short before the point counts as out of reach. */
const MOST_SHORTFALLS = 3;
/** A rocket's lob that gets this much longer in each round is heading straight up, and never comes down. */
const RUNAWAY = 1.25;
const MOST_PARABOLAS = 2000;
/** Radians. After a correction this small, what is left is several times smaller. */
const CLOSE_ENOUGH = 2e-5;

/** A missile steers, so its launch needs only to be roughly right. */
const CLOSE_ENOUGH_TO_STEER = 0.1;

/** A point to be met, which moves at a steady velocity. */
export interface Goal {
  readonly point: Vec;
  readonly velocity: Vec;
  readonly isLob: boolean;
  /** How far the barrel that is aimed is to the right of the pivot. Default 0. */
  readonly sideways?: number;
  /** Default 1. */
  readonly power?: number;
  /** How far short of the point the shell may fall. Default 0. */
  readonly miss?: number;
  /** An aim that is known to be close, which saves some flights. */
  readonly guess?: Aim | undefined;
}

/** What `FlownLead` needs of a `Shooter`. */
interface Barrel {
  readonly env: Environment;
  readonly weapon: GunSpec;
  readonly gravity: Vec;
  readonly canLob: boolean;
  readonly leastPower: number;
  direction(aim: Aim, out: Vec): Vec;
  launch(aim: Aim, out: Parabola, sideways: number): Parabola;
  aimAlong(line: Vec, sideways: number, out: Aim): Aim;
}

/**
 * Corrects an aim for drag, wind, thrust and curve, by flying it.
 *
 * Drag and thrust scale a shell's velocity, and a curve turns it. So along a flight the shell's position is the
 * direction of the barrel, scaled and turned by a `throw`, plus a drift that gravity and wind make. Both change little
 * with that direction. The point is met when it is as far from the drift as the throw is long, and the line between
 * them, turned back, is the next direction to try.
 */
export class FlownLead {
  readonly #barrel: Barrel;
  readonly #shell = new Parabola();
  /**
   * The throw. Its x is along the barrel and its y is sideways, where a curve acts. Its z is the same with no curve.
   */
  readonly #throw = new Parabola();
  readonly #phase = new Phase();
  readonly #direction = new Vec();
  readonly #line = new Vec();
  readonly #best = new Vec();
  readonly #thrown = new Vec();
  readonly #turned = new Vec();
  readonly #point = new Vec();
  readonly #velocity = new Vec();
  /** The shell's age at the start of the present parabola, and the length of the throw at the last look. */
  #age = 0;
  #length = 0;
  #miss = 0;

  constructor(barrel: Barrel) {
    this.#barrel = barrel;
  }

  /** `aim` holds a first guess, and the power. */
  solve(goal: Goal, aim: Aim): boolean {
    const isLob = goal.isLob && this.#barrel.canLob;
    const { homing, thrust } = this.#barrel.weapon.shell;
    let shortfalls = 0;
    for (let round = 0; round < MOST_ROUNDS && shortfalls < MOST_SHORTFALLS; round++) {
      const lastTime = aim.time;
      this.#launch(goal, aim);
      shortfalls = this.#flyToMeet(isLob, aim) ? 0 : shortfalls + 1;
      if (isLob && round > 1 && aim.time > RUNAWAY * lastTime && thrust) return false;
      const correction = this.#correct(aim);
      if (homing ? correction < CLOSE_ENOUGH_TO_STEER && shortfalls === 0 : correction < CLOSE_ENOUGH) break;
    }
    return shortfalls === 0;
  }

  /** `aim` holds a first guess, and the time of flight. This corrects its power too. */
  solveTimed(goal: Goal, aim: Aim): void {
    const {
      weapon: { barrelLength },
      leastPower,
    } = this.#barrel;
    for (
      let round = 0, lastPower = 0, lastShort = 0;
      round < MOST_ROUNDS && aim.power > leastPower / 2 && aim.power < 2;
      round++
    ) {
      this.#launch(goal, aim);
      for (let count = 0; this.#age + this.#bend() < aim.time && count < MOST_PARABOLAS; count++) this.#advance();
      // The throw grows in step with the power, unless drag or thrust blunts that. Then the secant method measures it.
      const short = this.#shortfall(aim.time - this.#age);
      const plain = (this.#length - barrelLength) / aim.power;
      const slope =
        round > 0 ? clamp((lastShort - short) / (aim.power - lastPower) || plain, plain / 16, plain) : plain;
      const gain = short / (this.#length - barrelLength);
      [lastPower, lastShort] = [aim.power, short];
      aim.power += short / slope;
      this.#best.copy(this.#line);
      if (this.#correct(aim) + Math.abs(gain) < CLOSE_ENOUGH) break;
    }
  }

  #launch({ point, velocity, sideways = 0, miss = 0 }: Goal, aim: Aim): void {
    const barrel = this.#barrel;
    const { barrelLength, speed } = barrel.weapon;
    barrel.direction(aim, this.#direction);
    barrel.launch(aim, this.#shell, sideways);
    this.#throw.origin.set(barrelLength, 0, barrelLength);
    this.#throw.velocity.set(speed * aim.power, 0, speed * aim.power);
    this.#point.copy(point);
    this.#velocity.copy(velocity);
    this.#miss = miss;
    this.#age = 0;
  }

  /** Turns the aim along the best line, and returns how far that was. */
  #correct(aim: Aim): number {
    this.#barrel.aimAlong(this.#best.normalize(), 0, aim);
    return this.#best.distanceTo(this.#direction);
  }

  /** Sets the aim's time, and the best line: where the point is met, or else where it is most nearly met. */
  #flyToMeet(isLob: boolean, aim: Aim): boolean {
    const { weapon, gravity, env } = this.#barrel;
    const lifetime = weapon.shell.lifetime ?? (gravity.isZero() ? DEFAULT_LIFETIME : Infinity);
    let before = this.#shortfall(0);
    this.#best.copy(this.#line);
    for (let count = 0; count < MOST_PARABOLAS && this.#age < lifetime; count++) {
      const duration = this.#bend();
      const after = this.#shortfall(duration);
      if (isLob ? before <= 0 && after > 0 : after <= 0) {
        aim.time = this.#age + this.#refine(before, after, duration);
        this.#best.copy(this.#line);
        return true;
      }
      // A shell that is losing ground will go on losing it, unless it is still speeding up.
      if (after > before && after > 0 && count > 0 && env.flightModel.growth <= 0) return false;
      if (after <= before || after <= 0) this.#best.copy(this.#line);
      before = after;
      this.#advance();
    }
    return false;
  }

  /** Decides the next parabola of the shell and of the throw, and returns its duration. */
  #bend(): number {
    const { env, weapon } = this.#barrel;
    const { velocity, acceleration } = this.#throw;
    const { curve } = weapon.shell;
    env.work++;
    env.flightModel.bend(this.#shell, weapon.shell);
    const duration = Math.min(this.#shell.duration, Math.max(1, this.#age));
    const { growth, growthAge } = env.flightModel;
    // The velocity that `growth` is a share of is the one that the shell has at `growthAge`.
    const gain = (growth * velocity.z) / Math.max(1 - growth * growthAge, 1e-9);
    acceleration.set(gain, 0, gain);
    if (curve !== 0) {
      const { sin, cos } = this.#phase.set(curve * (this.#age + duration));
      const speed = velocity.z + gain * duration;
      acceleration.set((speed * cos - velocity.x) / duration, (speed * sin - velocity.y) / duration, gain);
    }
    this.#throw.duration = duration;
    return duration;
  }

  #advance(): void {
    const { duration } = this.#throw;
    this.#age += duration;
    this.#shell.advance(duration);
    this.#throw.advance(duration);
  }

  /** The age along the present parabola at which the shortfall is 0, by false position. */
  #refine(before: number, after: number, duration: number): number {
    let [low, high, atLow, atHigh, age] = [0, duration, before, after, 0];
    for (let round = 0; round < 40 && atLow !== atHigh; round++) {
      this.#barrel.env.work++;
      age = low + ((high - low) * atLow) / (atLow - atHigh);
      const value = this.#shortfall(age);
      if (Math.abs(value) <= 1e-9 * this.#length) break;
      // Halving the end that stays keeps the search from creeping up on the root from one side.
      if (value > 0 === atLow > 0) [low, atLow, atHigh] = [age, value, round > 1 ? atHigh / 2 : atHigh];
      else [high, atHigh, atLow] = [age, value, round > 1 ? atLow / 2 : atLow];
    }
    return age;
  }

  /** The goal's distance from the drift, less the throw's length, at an age along the present parabola. */
  #shortfall(age: number): number {
    const { x, y, z } = this.#throw.positionAt(age, this.#thrown);
    const line = this.#shell.positionAt(age, this.#line).negate().add(this.#point);
    line.addScaled(this.#velocity, this.#age + age);
    this.#length = y === 0 ? x : Math.sqrt(x * x + y * y);
    if (y !== 0) {
      const { flightModel, space } = this.#barrel.env;
      flightModel.turn(line, { cos: x / this.#length, sin: -y / this.#length });
      line.add(this.#turned.copy(space.up).scale(line.dot(space.up) * (this.#length / z - 1)));
    }
    return line.addScaled(this.#direction, this.#length).length() - this.#length - this.#miss;
  }
}
