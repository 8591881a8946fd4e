import { Vec } from "../math/vec.js";

/** A parabola, as a formula of its age in seconds. */
export class Flight {
  readonly origin = new Vec();
  readonly velocity = new Vec();
  readonly gravity = new Vec();

  positionAt(age: number, out: Vec): Vec {
    return out
      .copy(this.velocity)
      .addScaled(this.gravity, age / 2)
      .scale(age)
      .add(this.origin);
  }

  velocityAt(age: number, out: Vec): Vec {
    return out.copy(this.velocity).addScaled(this.gravity, age);
  }
}

/** A ball that follows a stretch of a flight. */
export class Stretch {
  readonly flight = new Flight();
  /** The ages at which it begins and ends. */
  from = 0;
  until = 0;
  radius = 0;
  /** The time along a body's motion at which the flight's age is 0. */
  clock = 0;
  /** It may rebound, so it must stop a hair short of the surface and stay on its own side. */
  bouncy = false;
  /** It has rebounded: see `Path.leaving`. */
  leaving = false;

  /** Becomes a straight line, with ages running from 0 to 1. */
  line(from: Vec, to: Vec): this {
    this.flight.origin.copy(from);
    this.flight.velocity.copy(to).subtract(from);
    this.from = 0;
    this.until = 1;
    return this;
  }
}
