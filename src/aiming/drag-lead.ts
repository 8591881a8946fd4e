import { Parabola } from "../collision/parabola.js";
import type { Course } from "../flight/course.js";
import { Vec } from "../math/vec.js";
import type { Aim } from "./traverse.js";
import type { Weapon } from "./weapon.js";

const MOST_ROUNDS = 16;
/** Rounds in a row that may fall short before the point counts as out of reach. */
const MOST_SHORTFALLS = 3;
const MOST_PARABOLAS = 2000;
/** Radians. */
const CLOSE_ENOUGH = 1e-7;

/** What it needs of a `Shooter`. */
interface Barrel {
  readonly weapon: Weapon;
  readonly gravity: Vec;
  direction(aim: Aim, out: Vec): Vec;
  launch(aim: Aim, out: Parabola, sideways: number): Parabola;
  aimAlong(line: Vec, sideways: number, out: Aim): Aim;
}

/**
 * Corrects an aim for drag and wind, by flying it.
 *
 * Along a flight, the shell's position is `thrown` times the direction of the barrel, plus a rest that gravity and wind
 * make. Both change little with that direction. So the point is met when it is `thrown` from the rest, and the line
 * between them is the next direction to try.
 */
export class DragLead {
  readonly #barrel: Barrel;
  readonly #course: Course;
  readonly #parabola = new Parabola();
  readonly #direction = new Vec();
  readonly #line = new Vec();
  readonly #best = new Vec();
  readonly #point = new Vec();
  readonly #velocity = new Vec();
  /** At the start of the present parabola: the age, `thrown`, and how fast that grows, and that in turn. */
  #age = 0;
  #thrown = 0;
  #speed = 0;
  #slowing = 0;

  constructor(barrel: Barrel, course: Course) {
    this.#barrel = barrel;
    this.#course = course;
  }

  /** `aim` holds a first guess. */
  solve(point: Vec, velocity: Vec, sideways: number, isLob: boolean, aim: Aim): boolean {
    const barrel = this.#barrel;
    this.#point.copy(point);
    this.#velocity.copy(velocity);
    let shortfalls = 0;
    for (let round = 0; round < MOST_ROUNDS && shortfalls < MOST_SHORTFALLS; round++) {
      barrel.direction(aim, this.#direction);
      barrel.launch(aim, this.#parabola, sideways);
      shortfalls = this.#fly(isLob, aim) ? 0 : shortfalls + 1;
      barrel.aimAlong(this.#best.normalize(), 0, aim);
      if (this.#best.distanceTo(this.#direction) < CLOSE_ENOUGH) break;
    }
    return shortfalls === 0;
  }

  /** Sets the aim's time, and the next line to try: where the point is met, or else where it is most nearly met. */
  #fly(isLob: boolean, aim: Aim): boolean {
    const { weapon, gravity } = this.#barrel;
    const parabola = this.#parabola;
    const lifetime = weapon.lifetime ?? (gravity.isZero() ? weapon.lifetimeFor(0) : Infinity);
    this.#age = 0;
    this.#thrown = weapon.barrelLength;
    this.#speed = weapon.speed;
    let before = this.#shortfall(0);
    this.#best.copy(this.#line);
    for (let count = 0; count < MOST_PARABOLAS && this.#age < lifetime; count++) {
      this.#course.bend(parabola, weapon.shell);
      const duration = Math.min(parabola.duration, Math.max(1, this.#age));
      const drag = weapon.shell.drag * parabola.velocity.distanceTo(this.#course.air.wind);
      this.#slowing = (this.#speed * drag) / (1 + drag * duration);
      const after = this.#shortfall(duration);
      if (isLob ? before <= 0 && after > 0 : after <= 0) {
        aim.time = this.#age + this.#refine(before, after, duration);
        this.#best.copy(this.#line);
        return true;
      }
      if (after > before && after > 0 && count > 0) return false;
      this.#best.copy(this.#line);
      before = after;
      this.#age += duration;
      this.#thrown += (this.#speed - (this.#slowing * duration) / 2) * duration;
      this.#speed -= this.#slowing * duration;
      parabola.advance(duration);
    }
    return false;
  }

  /** The age along the present parabola at which the shortfall is 0, by false position. */
  #refine(before: number, after: number, duration: number): number {
    let [low, high, atLow, atHigh, age] = [0, duration, before, after, 0];
    for (let round = 0; round < 6 && atLow !== atHigh; round++) {
      age = low + ((high - low) * atLow) / (atLow - atHigh);
      const value = this.#shortfall(age);
      if (value > 0 === atLow > 0) [low, atLow] = [age, value];
      else [high, atHigh] = [age, value];
    }
    return age;
  }

  /** How much further than `thrown` the point is from the rest, at an age along the present parabola. */
  #shortfall(age: number): number {
    const thrown = this.#thrown + (this.#speed - (this.#slowing * age) / 2) * age;
    const line = this.#parabola.positionAt(age, this.#line).negate().add(this.#point);
    line.addScaled(this.#velocity, this.#age + age).addScaled(this.#direction, thrown);
    return line.length() - thrown;
  }
}
