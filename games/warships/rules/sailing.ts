import { angleDelta, turnToward } from "gunnery";
import { MathUtils } from "three";
import { ahead, bearingTo, distanceBetween, type Place } from "./chart.js";
import { type Island, seaRoom } from "./land.js";

export interface Handling {
  length: number;
  beam: number;
  /** Metres a second. */
  topSpeed: number;
  /** Radians a second, at speed with the rudder hard over. */
  turnRate: number;
}

export interface Helm {
  /** From -0.5, astern, to 1, full ahead. */
  throttle: number;
  /** From -1, hard to port, to 1, hard to starboard. */
  rudder: number;
}

/** Seconds in which a ship makes up about two thirds of a change of throttle, and of rudder. */
const ENGINE_LAG = 3.2;
const RUDDER_LAG = 0.7;

/** A hull's way through the water. */
export class Sailing implements Place {
  x: number;
  z: number;
  heading: number;
  speed: number;
  /** Where the rudder is, which trails the order. */
  rudder = 0;
  aground = false;
  readonly helm: Helm = { throttle: 0.5, rudder: 0 };
  readonly handling: Handling;

  constructor(handling: Handling, start: Place, heading: number) {
    this.handling = handling;
    this.x = start.x;
    this.z = start.z;
    this.heading = heading;
    this.speed = handling.topSpeed * this.helm.throttle;
  }

  advance(seconds: number, islands: readonly Island[]): void {
    const { topSpeed, turnRate } = this.handling;
    this.rudder = MathUtils.damp(this.rudder, this.helm.rudder, 1 / RUDDER_LAG, seconds);
    const wanted = topSpeed * this.helm.throttle * (1 - 0.15 * Math.abs(this.rudder));
    this.speed = MathUtils.damp(this.speed, wanted, 1 / ENGINE_LAG, seconds);
    // Some bite remains at rest, as if from the screws, so that a ship is never stuck facing a beach.
    const bite = Math.min(1, 0.3 + Math.abs(this.speed) / topSpeed);
    this.heading = angleDelta(0, this.heading - this.rudder * turnRate * bite * seconds);
    this.#shift(this.heading, this.speed * seconds);
    this.#keepAfloat(seconds, islands);
  }

  /** Eases two hulls apart where they overlap, each taken as a row of circles. */
  fendOff(other: Sailing): void {
    if (distanceBetween(this, other) > (this.handling.length + other.handling.length) / 2) return;
    const reach = (this.handling.beam + other.handling.beam) * 0.7;
    for (const mine of this.#keel()) {
      for (const theirs of other.#keel()) {
        const overlap = reach - distanceBetween(mine, theirs);
        if (overlap <= 0) continue;
        this.#shift(bearingTo(theirs, mine), overlap / 4);
        other.#shift(bearingTo(mine, theirs), overlap / 4);
      }
    }
  }

  /** From stern to bow. */
  #keel(): Place[] {
    return [-0.42, -0.21, 0, 0.21, 0.42].map((along) => ahead(this, this.heading, along * this.handling.length));
  }

  #shift(bearing: number, distance: number): void {
    Object.assign(this, ahead(this, bearing, distance));
  }

  /** A hull that touches bottom slows, slides off, and swings toward open water. */
  #keepAfloat(seconds: number, islands: readonly Island[]): void {
    this.aground = false;
    for (const point of this.#keel()) {
      const room = seaRoom(islands, point);
      if (room >= this.handling.beam) continue;
      const east = seaRoom(islands, { x: point.x + 4, z: point.z }) - room;
      const north = seaRoom(islands, { x: point.x, z: point.z - 4 }) - room;
      const seaward = Math.atan2(north, east);
      this.#shift(seaward, this.handling.beam - room);
      if (!this.aground) this.heading = turnToward(this.heading, seaward, this.handling.turnRate * seconds);
      this.aground = true;
    }
    if (this.aground) this.speed = MathUtils.damp(this.speed, 0, 0.6, seconds);
  }
}
