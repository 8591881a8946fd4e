import { Vec } from "../math/vec.js";
import { Parabola, type SweptBall } from "./parabola.js";
import type { Placement } from "./placement.js";

/** Rounding error, as a share of the sizes of the numbers that go into a position. */
export const ROUNDING = 16 * Number.EPSILON;

/** A swept ball as seen from a body's origin, before any turning. Times count from the ball's start. */
export class RelativeMotion {
  readonly parabola = new Parabola();
  /** The times between which it is within reach of the body. */
  enters = 0;
  leaves = 0;
  slack = 0;
  /** A bound on its acceleration in the body's own frame, which is what bends it there. */
  bend = 0;
  readonly #down = new Vec();
  readonly #offset = new Vec();
  readonly #drift = new Vec();

  /** Returns false if it never comes within reach. This is the gate that keeps far shells out of the exact sweep. */
  measure(ball: SweptBall, placement: Placement): boolean {
    const { origin, acceleration } = ball.parabola;
    const { origin: offset, velocity } = this.parabola;
    const { position } = placement.start;
    const { from } = ball;
    const time = ball.clock + from;
    ball.parabola.age = from;
    ball.parabola.locate(offset, velocity);
    const { x: gx, y: gy, z: gz } = acceleration;
    const x = offset.x - (position.x + placement.velocity.x * time);
    const y = offset.y - (position.y + placement.velocity.y * time);
    const z = offset.z - (position.z + placement.velocity.z * time);
    const vx = velocity.x - placement.velocity.x;
    const vy = velocity.y - placement.velocity.y;
    const vz = velocity.z - placement.velocity.z;
    const pull = Math.abs(gx) + Math.abs(gy) + Math.abs(gz);
    const reach = placement.reach + placement.maxDeviation + ball.radius;
    const magnitude =
      Math.abs(origin.x) +
      Math.abs(origin.y) +
      Math.abs(origin.z) +
      Math.abs(position.x) +
      Math.abs(position.y) +
      Math.abs(position.z) +
      Math.abs(x) +
      Math.abs(y) +
      Math.abs(z) +
      (reach < Infinity ? reach : 0);

    // The chord of the whole sweep, against a ball widened by the most that the parabola strays from it.
    const duration = ball.until - from;
    const chordX = vx + (gx * duration) / 2;
    const chordY = vy + (gy * duration) / 2;
    const chordZ = vz + (gz * duration) / 2;
    const speedSquared = chordX * chordX + chordY * chordY + chordZ * chordZ;
    const foot = speedSquared > 0 ? -(x * chordX + y * chordY + z * chordZ) / speedSquared : 0;
    const missX = x + chordX * foot;
    const missY = y + chordY * foot;
    const missZ = z + chordZ * foot;
    const sag = (pull * duration * duration) / 8;
    const gate = reach * 1.001 + sag + 1e-12 * magnitude + 1e-9;
    const depthSquared = gate * gate - (missX * missX + missY * missY + missZ * missZ);
    if (depthSquared < 0) return false;
    const halfTime = Math.sqrt(depthSquared / speedSquared);
    const enters = Math.max(0, foot - halfTime);
    const leaves = Math.min(duration, foot + halfTime);
    if (!(enters <= leaves)) return false;

    offset.x = x;
    offset.y = y;
    offset.z = z;
    velocity.x = vx;
    velocity.y = vy;
    velocity.z = vz;
    this.parabola.acceleration.copy(acceleration);
    this.enters = enters;
    this.leaves = leaves;
    if (sag > reach && !this.#clipToColumn(gate - sag + 1e-9 * sag)) return false;
    this.slack = ROUNDING * (magnitude + pull * (from + leaves) * (from + leaves));
    this.bend = pull + placement.maxAcceleration;
    if (placement.spins) {
      // A turning frame adds the Coriolis and centrifugal terms, 2ωv and ω²r. Turns about two axes add up to ω²r/2 more.
      const { turnRate, maxAcceleration, maxDeviation } = placement;
      const speed =
        Math.sqrt(vx * vx + vy * vy + vz * vz) + pull * leaves + Math.sqrt(2 * maxAcceleration * maxDeviation);
      const distance = Math.min(Math.sqrt(x * x + y * y + z * z) + speed * leaves + maxDeviation, 2 * gate);
      this.bend += turnRate * (2 * speed + (placement.motionChain ? 1.5 : 1) * turnRate * distance);
    }
    return true;
  }

  /**
   * Narrows the times for a high arc, whose chord says little. Seen along its acceleration the path is straight, so it
   * is in the column over the body for a short while, and may be above or below the body for all of that.
   */
  #clipToColumn(radius: number): boolean {
    const { origin, velocity, acceleration } = this.parabola;
    const pull = acceleration.length();
    const down = this.#down.copy(acceleration).scale(1 / pull);
    const offset = this.#offset.copy(origin).flatten(down);
    const drift = this.#drift.copy(velocity).flatten(down);
    const speedSquared = drift.dot(drift);
    const foot = speedSquared > 0 ? -offset.dot(drift) / speedSquared : 0;
    const miss = offset.addScaled(drift, foot).length();
    if (miss > radius) return false;
    const halfTime = speedSquared > 0 ? Math.sqrt((radius * radius - miss * miss) / speedSquared) : Infinity;
    const enters = Math.max(foot - halfTime, this.enters);
    const leaves = Math.min(foot + halfTime, this.leaves);
    const [depth, fall] = [origin.dot(down), velocity.dot(down)];
    const first = depth + enters * (fall + (pull * enters) / 2);
    const last = depth + leaves * (fall + (pull * leaves) / 2);
    const highest = Math.min(first, last) - (pull * (leaves - enters) * (leaves - enters)) / 8;
    this.enters = enters;
    this.leaves = leaves;
    return enters <= leaves && highest <= radius && Math.max(first, last) >= -radius;
  }
}
