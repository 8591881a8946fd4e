import { angleDelta, degToRad, turnToward } from "gunnery";
import { MathUtils } from "three";
import { ahead, bearingTo, distanceBetween, type Place } from "./chart.js";
import { type Island, seaRoom } from "./land.js";
import type { Sailing } from "./sailing.js";

/** What a captain knows when choosing a course. */
export interface Lookout {
  islands: readonly Island[];
  /** The other ships, of either side. */
  traffic: readonly Sailing[];
  quarry: Place;
  /** Whether no land lies between the ship and its quarry. */
  inSight: boolean;
}

const COURSES = 24;
/** Each course is sounded this many times, as often as the ship can turn through this many radians. */
const SOUNDINGS = 7;
const SOUNDING_TURN = 0.4;

/** Closes to a fighting range, keeps the broadside bearing, weaves, and stays clear of land and other hulls. */
export class Captain {
  readonly #ship: Sailing;
  readonly #range: number;
  #course: number;

  constructor(ship: Sailing, fightingRange: number) {
    this.#ship = ship;
    this.#range = fightingRange;
    this.#course = ship.heading;
  }

  /** Chooses a course. A few times a second is enough. */
  plan(lookout: Lookout, time: number): void {
    const wish = this.#wishedCourse(lookout, time);
    let best = -Infinity;
    let chosen = wish;
    for (let index = 0; index < COURSES; index++) {
      const course = wish + (index * 2 * Math.PI) / COURSES;
      // Favouring the present heading makes a ship hold to one way round an island.
      const swing = Math.abs(angleDelta(this.#ship.heading, course));
      const merit = -Math.abs(angleDelta(wish, course)) - 0.7 * swing - 9 * this.#danger(course, lookout);
      if (merit > best) [best, chosen] = [merit, course];
    }
    this.#course = chosen;
    this.#ship.helm.throttle = this.#danger(chosen, lookout) > 2 ? 0.5 : 1;
  }

  /** Works the rudder toward the chosen course, but eases it when aground, so that the ship swings off. */
  steer(): void {
    const { helm, heading, touching } = this.#ship;
    helm.rudder = touching === "shore" ? 0 : MathUtils.clamp(-3 * angleDelta(heading, this.#course), -1, 1);
  }

  #wishedCourse({ quarry, inSight }: Lookout, time: number): number {
    const ship = this.#ship;
    const bearing = bearingTo(ship, quarry);
    if (!inSight) return bearing;
    // Beam on at the fighting range; nearer the bow when too far, nearer the stern when too close.
    const excess = distanceBetween(ship, quarry) / this.#range - 1;
    const offset = degToRad(MathUtils.clamp(88 - 110 * excess, 20, 130));
    const side = angleDelta(bearing, ship.heading) < 0 ? -1 : 1;
    const weave = degToRad(22) * Math.sin(time / 2.8 + this.#range);
    return bearing + side * offset + weave;
  }

  /** Sounds the track that turning onto a course would make. 0 is open water; nearer shoals count for more. */
  #danger(course: number, { islands, traffic }: Lookout): number {
    const { length, topSpeed, turnRate } = this.#ship.handling;
    const margin = 35 + length * 0.35;
    // The slower a ship turns, the farther ahead it must look.
    const interval = SOUNDING_TURN / turnRate;
    let point: Place = this.#ship;
    let { heading } = this.#ship;
    let danger = 0;
    for (let sounding = 1; sounding <= SOUNDINGS; sounding++) {
      point = ahead(point, heading, topSpeed * interval);
      heading = turnToward(heading, course, SOUNDING_TURN);
      let room = seaRoom(islands, point);
      for (const other of traffic) {
        const then = ahead(other, other.heading, other.speed * interval * sounding);
        room = Math.min(room, distanceBetween(point, then) - other.handling.length / 2);
      }
      danger += MathUtils.clamp(1 - room / margin, 0, 3) / Math.sqrt(sounding);
    }
    return danger;
  }
}
