import type { Parabola } from "../collision/parabola.js";
import { clamp } from "../math/angles.js";
import type { Dimensions } from "../math/space.js";
import { atan2, Phase } from "../math/trig.js";
import { Vec } from "../math/vec.js";
import { Lead } from "./lead.js";
import type { ShellSpec } from "./shell-spec.js";

/** The share of its velocity that drag may change along one parabola. The flight then errs by about 0.02%. */
const DRAG_STEP = 0.03;
/** Radians that a homing shell should turn along one parabola, and the most that it may. */
const USUAL_TURN = 0.25;
const WIDEST_TURN = 1;
/** Turning circles of room that a homing shell gains before it comes round again. */
const ROOM_TO_TURN = 1.2;
/** Seconds between two corrections of a homing shell. */
const SHORTEST_TICK = 1 / 240;
const LONGEST_TICK = 1 / 20;

/** What shells fly through. */
export class Air {
  readonly gravity = new Vec();
  readonly wind = new Vec();
}

/** Where a homing shell's target is, and its forecast. */
export class Quarry {
  readonly position = new Vec();
  readonly velocity = new Vec();
}

/** Decides each parabola of a flight. Real shells, previews and trial shots all fly by it. */
export class Course {
  readonly air: Air;
  readonly #dimensions: Dimensions;
  readonly #lead = new Lead();
  readonly #phase = new Phase();
  readonly #airspeed = new Vec();
  readonly #start = new Vec();
  readonly #aside = new Vec();

  constructor(air: Air, dimensions: Dimensions) {
    this.air = air;
    this.#dimensions = dimensions;
  }

  /** Gives a parabola that has its origin and velocity an acceleration, and the age at which to decide again. */
  bend(parabola: Parabola, spec: ShellSpec, quarry?: Quarry, isSliding = false): void {
    const { acceleration } = parabola;
    const { gravity } = this.air;
    acceleration.x = gravity.x * spec.gravityScale;
    acceleration.y = gravity.y * spec.gravityScale;
    acceleration.z = gravity.z * spec.gravityScale;
    parabola.duration = quarry ? clamp(USUAL_TURN / spec.turnRate, SHORTEST_TICK, LONGEST_TICK) : Infinity;
    if (quarry) this.#lead.gravity.copy(acceleration);
    if (spec.drag > 0) this.#drag(parabola, spec.drag, isSliding || quarry !== undefined);
    if (quarry) this.#steer(parabola, spec.turnRate, quarry);
  }

  /** The midpoint rule: the whole parabola has the drag of its middle. `isHeld`: it may never reach terminal velocity. */
  #drag(parabola: Parabola, drag: number, isHeld: boolean): void {
    const { acceleration, velocity } = parabola;
    const airspeed = this.#airspeed.copy(velocity).subtract(this.air.wind);
    const speed = airspeed.length();
    const rate = drag * speed + Math.sqrt(drag * acceleration.length());
    const atStart = this.#start.copy(acceleration).addScaled(airspeed, -drag * speed);
    // At its terminal velocity nothing changes any more.
    if (atStart.length() <= 1e-6 * speed * rate) {
      acceleration.set(0, 0, 0);
      return;
    }
    if (isHeld && DRAG_STEP / rate < SHORTEST_TICK / 4) {
      // Ever shorter parabolas would have no end, so this one has the drag of its end, which is stable at any length.
      parabola.duration = SHORTEST_TICK;
      const end = this.#start.copy(airspeed).addScaled(acceleration, SHORTEST_TICK);
      end.scale(2 / (1 + Math.sqrt(1 + 4 * drag * SHORTEST_TICK * end.length())));
      acceleration
        .copy(end)
        .subtract(airspeed)
        .scale(1 / SHORTEST_TICK);
      return;
    }
    parabola.duration = Math.min(parabola.duration, DRAG_STEP / rate);
    airspeed.addScaled(atStart, parabola.duration / 2);
    acceleration.addScaled(airspeed, -drag * airspeed.length());
  }

  /** Adds the acceleration that turns the velocity toward the shot which meets the quarry, at no cost in speed. */
  #steer({ origin, velocity, acceleration, duration }: Parabola, turnRate: number, quarry: Quarry): void {
    const lead = this.#lead;
    const speed = velocity.length();
    if (speed === 0) return;
    lead.offset.copy(quarry.position).subtract(origin);
    lead.velocity.copy(quarry.velocity);
    lead.speed = speed;
    if (this.#wouldOrbit(lead.offset, velocity, speed / turnRate)) return;
    const wanted = lead.solve() ? lead.line : lead.offset;
    const along = wanted.dot(velocity) / speed;
    const aside = this.#aside.copy(wanted).addScaled(velocity, -along / speed);
    let off = aside.length();
    if (along < 0 && off <= 1e-9 * -along) {
      // Dead astern, either way round will do.
      const { x, y, z } = velocity;
      const isUpright = this.#dimensions === 2 || (x === 0 && z === 0);
      off = aside.set(isUpright ? -y : z, isUpright ? x : 0, isUpright ? 0 : -x).length();
    }
    if (off === 0) return;
    const { sin, cos } = this.#phase.set(Math.min(atan2(off, along), turnRate * duration, WIDEST_TURN));
    acceleration.addScaled(velocity, (cos - 1) / duration).addScaled(aside, (speed * sin) / off / duration);
  }

  /** Whether it has passed a quarry that is inside its turning circle, and so must first fly on to gain room. */
  #wouldOrbit(offset: Vec, velocity: Vec, radius: number): boolean {
    const along = offset.dot(velocity);
    if (along > 0) return false;
    const aside = this.#aside.copy(offset).addScaled(velocity, -along / velocity.dot(velocity));
    return offset.dot(offset) < 2 * ROOM_TO_TURN * radius * aside.length();
  }
}
