import { angleDelta, turnToward } from "gunnery";
import { MathUtils } from "three";
import { ahead, type Place } from "./chart.js";
import { easeClear, soundHull, type Touch, type Waters } from "./clearance.js";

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
/** In seconds: short enough that a hull is stopped before it is far into anything. */
const LONGEST_MOVE = 1 / 20;
/** Metres by which a hull may press into its clearance, so that it can slide along an uneven shore. */
const GIVE = 2;
/** Each second, a hull that scrapes loses its way at the first rate, and the way that it cannot make at the second. */
const SCRAPING = 0.6;
const CHECKING = 4;
/** Metres a second lost each second by a hull whose rudder holds it on the shore: more than any engine makes up. */
const GROUNDING = 20;

/** A hull's way through the water. */
export class Sailing implements Place {
  x: number;
  z: number;
  heading: number;
  speed: number;
  /** Where the rudder is, which trails the order. */
  rudder = 0;
  /** What it is against, or so nearly that it would touch on and off. */
  touching: "shore" | "hull" | undefined;
  readonly helm: Helm = { throttle: 0.5, rudder: 0 };
  readonly handling: Handling;

  constructor(handling: Handling, start: Place, heading: number) {
    this.handling = handling;
    this.x = start.x;
    this.z = start.z;
    this.heading = heading;
    this.speed = handling.topSpeed * this.helm.throttle;
  }

  advance(seconds: number, waters: Waters): void {
    const moves = Math.ceil(seconds / LONGEST_MOVE);
    for (let move = 0; move < moves; move++) this.#move(seconds / moves, waters);
  }

  #move(seconds: number, waters: Waters): void {
    const { topSpeed, turnRate } = this.handling;
    this.rudder = MathUtils.damp(this.rudder, this.helm.rudder, 1 / RUDDER_LAG, seconds);
    const wanted = topSpeed * this.helm.throttle * (1 - 0.15 * Math.abs(this.rudder));
    this.speed = MathUtils.damp(this.speed, wanted, 1 / ENGINE_LAG, seconds);
    // Some bite remains at rest, as if from the screws, so that a ship is never stuck facing a beach.
    const bite = Math.min(1, 0.3 + Math.abs(this.speed) / topSpeed);
    const heading = angleDelta(0, this.heading - this.rudder * turnRate * bite * seconds);
    const goal = { ...ahead(this, heading, this.speed * seconds), heading };
    const touch = soundHull(this.handling, goal, waters);
    this.touching = touch.depth < -GIVE ? undefined : touch.isShore ? "shore" : "hull";
    if (touch.depth > 0) this.#scrape(heading, touch, seconds, waters);
    else Object.assign(this, goal);
  }

  /**
   * A hull that touches slows, slides and swings toward open water, unless it is steered on, when it grounds. It takes
   * a pose only after sounding it, so that clearing one shore cannot put it on another: it is wedged, and stops.
   */
  #scrape(heading: number, { away, along, isShore }: Touch, seconds: number, waters: Waters): void {
    const { length, turnRate } = this.handling;
    const isLeadingEnd = along * this.speed > 0;
    const isSteeredOn = isShore && isLeadingEnd && this.rudder * along * Math.sin(away - this.heading) > 0;
    const hold = isSteeredOn ? Math.abs(this.rudder) : 0;
    this.speed -= MathUtils.clamp(this.speed, -GROUNDING * hold * seconds, GROUNDING * hold * seconds);
    // Held fast, it does not sidle along the shore either.
    if (isSteeredOn && this.speed === 0) return;

    const swing = isLeadingEnd ? (1 - hold) * turnRate * seconds : 0;
    const swung = turnToward(heading, along < 0 ? away + Math.PI : away, swing);
    // As far as its way or its rudder could have moved any part of it.
    const reach = Math.max(Math.abs(this.speed), (turnRate * length) / 2) * seconds;
    const goal = { ...ahead(this, swung, this.speed * seconds), heading: swung };
    const pose = easeClear(this.handling, goal, waters, reach);
    const allowed = Math.max(GIVE, soundHull(this.handling, this, waters).depth);
    if (soundHull(this.handling, pose, waters).depth > allowed) {
      this.speed = 0;
      return;
    }
    const made = ((pose.x - this.x) * Math.cos(this.heading) - (pose.z - this.z) * Math.sin(this.heading)) / seconds;
    if (made / this.speed < 1) this.speed = MathUtils.damp(this.speed, made, CHECKING, seconds);
    this.speed = MathUtils.damp(this.speed, 0, SCRAPING, seconds);
    Object.assign(this, pose);
  }
}
