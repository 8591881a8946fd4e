import { atan2, Phase } from "../math/trig.js";
import { Vec } from "../math/vec.js";

/** How a body is supposed to go on. */
export type MotionKind = "still" | "straight" | "accelerating" | "turning";

const phase = new Phase();
const older = new Vec();

/** A forecast path: a point, a line, a parabola or a circle. */
export class Curve {
  /** The time at which it has the position and the velocity. */
  time = 0;
  readonly position = new Vec();
  readonly velocity = new Vec();
  /** On a circle, it turns along with the velocity. */
  readonly acceleration = new Vec();
  turnRate = 0;

  positionAt(time: number, out: Vec): Vec {
    const age = time - this.time;
    const { turnRate } = this;
    out.copy(this.position);
    if (turnRate === 0) return out.addScaled(this.velocity, age).addScaled(this.acceleration, (age * age) / 2);
    // With the half angle, 1 − cos loses no digits in a slow turn.
    const { sin, cos } = phase.set((turnRate * age) / 2);
    const chord = (2 * sin) / turnRate;
    return out.addScaled(this.velocity, chord * cos).addScaled(this.acceleration, (chord * chord) / 2);
  }

  /** Fits it to a body's mean positions over three spans, each `width` long, of which the newest ends at `end`. */
  fitMeans(motionKind: MotionKind, oldest: Vec, middle: Vec, newest: Vec, width: number, end: number): this {
    const { position, velocity, acceleration } = this;
    this.turnRate = 0;
    this.time = end - width;
    acceleration.set(0, 0, 0);
    velocity.copy(newest).subtract(middle);
    position.copy(middle).addScaled(velocity, 0.5);
    velocity.scale(1 / width);
    if (motionKind === "still") {
      position.copy(newest);
      velocity.set(0, 0, 0);
    } else if (motionKind !== "straight") {
      older.copy(middle).subtract(oldest);
      const half = (this.#bend(motionKind, older.scale(1 / width), width) * width) / 2;
      // On a circle a mean lies inside by sinc(half), and a chord is shorter than its arc by as much again.
      const { sin, cos } = phase.set(half);
      const sinc = half > 0 ? sin / half : 1;
      const inward = half > 1e-3 ? (1 - sinc * cos) / (4 * half * half) : 1 / 6;
      velocity.scale(1 / (sinc * sinc));
      position.addScaled(acceleration.scale(1 / (sinc * sinc)), -inward * width * width);
    }
    return this;
  }

  /** Fits it to a position and a velocity at a time, and the velocity `width` before. */
  fitVelocities(motionKind: MotionKind, position: Vec, velocity: Vec, earlier: Vec, width: number, time: number): this {
    this.time = time;
    this.turnRate = 0;
    this.position.copy(position);
    this.velocity.copy(velocity);
    this.acceleration.set(0, 0, 0);
    if (motionKind !== "straight") this.#bend(motionKind, earlier, width);
    return this;
  }

  /** Sets the acceleration that led from an earlier velocity to the present one. Returns the turn rate. */
  #bend(motionKind: MotionKind, earlier: Vec, width: number): number {
    const { velocity, acceleration } = this;
    acceleration.copy(velocity).subtract(earlier);
    if (motionKind === "accelerating") {
      acceleration.scale(1 / width);
      return 0;
    }
    const speed = velocity.length();
    const aside = acceleration.addScaled(velocity, -acceleration.dot(velocity) / (speed * speed || 1)).length();
    if (aside > 0 && speed > 0) this.turnRate = atan2(aside * speed, earlier.dot(velocity)) / width;
    acceleration.scale((this.turnRate * speed) / (aside || 1));
    return this.turnRate;
  }
}
