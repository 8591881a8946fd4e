import { arcLength } from "../math/arc-length.js";
import { Vec } from "../math/vec.js";

/** A path of steady acceleration, as a formula of its age in seconds. Every flight is a chain of these. */
export class Parabola {
  readonly origin = new Vec();
  readonly velocity = new Vec();
  readonly acceleration = new Vec();
  /** The age at which the next of the chain takes over. */
  duration = Infinity;
  /** The age that `locate` works at. A field, as an argument would be boxed on the way. */
  age = 0;

  copy(other: Parabola): this {
    this.origin.copy(other.origin);
    this.velocity.copy(other.velocity);
    this.acceleration.copy(other.acceleration);
    this.duration = other.duration;
    return this;
  }

  /** Fills in where it is at `age`, and how fast it goes there. The two may be its own origin and velocity. */
  locate(position: Vec, motion: Vec): void {
    const { origin, velocity, acceleration, age } = this;
    position.x = origin.x + (velocity.x + (acceleration.x * age) / 2) * age;
    position.y = origin.y + (velocity.y + (acceleration.y * age) / 2) * age;
    position.z = origin.z + (velocity.z + (acceleration.z * age) / 2) * age;
    motion.x = velocity.x + acceleration.x * age;
    motion.y = velocity.y + acceleration.y * age;
    motion.z = velocity.z + acceleration.z * age;
  }

  positionAt(age: number, out: Vec): Vec {
    this.age = age;
    this.locate(out, unwanted);
    return out;
  }

  velocityAt(age: number, out: Vec): Vec {
    this.age = age;
    this.locate(unwanted, out);
    return out;
  }

  /** The length of the path up to an age. */
  lengthAt(age: number): number {
    return arcLength(this.velocity, this.acceleration, age);
  }

  /** Starts afresh from where it is at an age. */
  advance(age: number): this {
    this.age = age;
    this.locate(this.origin, this.velocity);
    return this;
  }
}

const unwanted = new Vec();

/** A wall that a shell has pierced: the id of its body, and the edge or triangle that was struck. */
export interface PiercedWall {
  readonly id: number;
  readonly face: number;
}

export const NO_WALLS: readonly PiercedWall[] = [];

/** A ball that follows a stretch of a parabola. */
export class SweptBall {
  readonly parabola = new Parabola();
  /** The ages at which it begins and ends. */
  from = 0;
  until = 0;
  radius = 0;
  /** The time along a body's motion at which the parabola's age is 0. */
  clock = 0;
  /** It may rebound, so it must stop a hair short of the surface and stay on its own side. */
  bouncy = false;
  /** It has rebounded: see `Path.leaving`. */
  leaving = false;
  /** The walls that it passes until it has come out of them, and the age before which it is known to. */
  pierced = NO_WALLS;
  piercedAge = 0;

  /** Becomes a straight line, with ages running from 0 to 1. */
  line(from: Vec, to: Vec): this {
    this.parabola.origin.copy(from);
    this.parabola.velocity.copy(to).subtract(from);
    this.from = 0;
    this.until = 1;
    return this;
  }
}
