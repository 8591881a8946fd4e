import { ANGLE_ROUNDING, clamp, positiveTurn, wrapAngle } from "../math/angles.js";
import { FULL_TURN } from "../math/trig.js";

/** Where a barrel points, relative to its mount. */
export class Aim {
  angle = 0;
  elevation = 0;
  /** Seconds that a shot along it is meant to fly. */
  time = 0;
  /** The share of the gun's speed that it is fired with. It is under 1 only for a shell with a `minSpeed`. */
  power = 1;

  set(angle: number, elevation: number, time: number, power = 1): this {
    this.angle = angle;
    this.elevation = elevation;
    this.time = time;
    this.power = power;
    return this;
  }

  copy(other: Aim): this {
    this.angle = other.angle;
    this.elevation = other.elevation;
    this.time = other.time;
    this.power = other.power;
    return this;
  }

  clone(): Aim {
    return new Aim().copy(this);
  }
}

/** How a gun may turn: its arc, its elevation limits and its rates. */
export class TurnLimits {
  from = 0;
  /** The width of the arc, in the positive direction. */
  span = FULL_TURN;
  lowest = -Math.PI / 2;
  highest = Math.PI / 2;
  turnRate = Math.PI / 2;
  elevationRate = Math.PI / 2;

  allowsAngle(angle: number): boolean {
    if (this.span === FULL_TURN) return true;
    return Math.abs(wrapAngle(angle - this.from - this.span / 2)) <= this.span / 2 + ANGLE_ROUNDING;
  }

  allows({ angle, elevation }: Aim): boolean {
    const level = elevation >= this.lowest - ANGLE_ROUNDING && elevation <= this.highest + ANGLE_ROUNDING;
    return level && this.allowsAngle(angle);
  }

  /** The turn between two allowed angles: the short way, unless that leaves the arc. */
  travel(from: number, to: number): number {
    if (this.span === FULL_TURN) return wrapAngle(to - from);
    const middle = this.from + this.span / 2;
    return wrapAngle(to - middle) - wrapAngle(from - middle);
  }

  /** Seconds that the barrel needs to get from one allowed aim to another. */
  secondsBetween(from: Aim, to: Aim): number {
    const turn = Math.abs(this.travel(from.angle, to.angle));
    const rise = Math.abs(to.elevation - from.elevation);
    const [turning, rising] = [turn / this.turnRate, rise / this.elevationRate];
    return Math.max(turn > ANGLE_ROUNDING ? turning : 0, rise > ANGLE_ROUNDING ? rising : 0);
  }

  isLongWay(from: Aim, to: Aim): boolean {
    return Math.abs(this.travel(from.angle, to.angle)) > Math.PI;
  }

  /**
   * Brings `wanted` within the limits. Across the middle half of the dead zone it keeps to the stop that the barrel
   * is nearer, so that a point hovering behind does not swing it from stop to stop.
   */
  confine(wanted: Aim, barrel: Aim): void {
    wanted.elevation = clamp(wanted.elevation, this.lowest, this.highest);
    if (this.allowsAngle(wanted.angle)) return;
    const to = this.from + this.span;
    const depth = positiveTurn(to, wanted.angle) / (FULL_TURN - this.span);
    const nearsEnd = wrapAngle(barrel.angle - this.from - this.span / 2) > 0;
    const atStop = Math.abs(this.travel(barrel.angle, nearsEnd ? to : this.from)) < this.span / 4;
    const divide = atStop ? (nearsEnd ? 0.75 : 0.25) : 0.5;
    wanted.angle = wrapAngle(depth < divide ? to : this.from);
  }

  /** Moves the barrel toward an allowed aim for so many seconds. */
  turn(barrel: Aim, wanted: Aim, seconds: number): void {
    barrel.angle = wrapAngle(
      approach(barrel.angle, wanted.angle, this.travel(barrel.angle, wanted.angle), this.turnRate, seconds),
    );
    const rise = wanted.elevation - barrel.elevation;
    barrel.elevation = approach(barrel.elevation, wanted.elevation, rise, this.elevationRate, seconds);
    barrel.power = wanted.power;
  }
}

function approach(from: number, to: number, gap: number, rate: number, seconds: number): number {
  return rate === Infinity || Math.abs(gap) <= rate * seconds ? to : from + Math.sign(gap) * rate * seconds;
}
