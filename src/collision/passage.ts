import { Vec } from "../math/vec.js";
import type { Figure } from "./figure.js";
import type { Stretch } from "./flight.js";

/** Rounding error, as a share of the sizes of the numbers that go into a position. */
export const ROUNDING = 16 * Number.EPSILON;

/** A stretch of flight as seen from a body's origin, before any turning. Times count from the stretch's start. */
export class Passage {
  readonly offset = new Vec();
  readonly velocity = new Vec();
  readonly gravity = new Vec();
  /** The times between which it is within reach of the body. */
  enters = 0;
  leaves = 0;
  slack = 0;
  /** A bound on its acceleration in the body's own frame, which is what bends it there. */
  bend = 0;

  /** Returns false if it never comes within reach. This is the gate that keeps far shells out of the exact sweep. */
  measure(stretch: Stretch, figure: Figure): boolean {
    const { origin, velocity: launch, gravity } = stretch.flight;
    const { position } = figure.start;
    const drift = figure.velocity;
    const { from } = stretch;
    const time = stretch.clock + from;
    const { x: gx, y: gy, z: gz } = gravity;
    const x = origin.x + (launch.x + (gx * from) / 2) * from - (position.x + drift.x * time);
    const y = origin.y + (launch.y + (gy * from) / 2) * from - (position.y + drift.y * time);
    const z = origin.z + (launch.z + (gz * from) / 2) * from - (position.z + drift.z * time);
    const vx = launch.x + gx * from - drift.x;
    const vy = launch.y + gy * from - drift.y;
    const vz = launch.z + gz * from - drift.z;
    const pull = Math.abs(gx) + Math.abs(gy) + Math.abs(gz);
    const reach = figure.reach + stretch.radius;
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

    // The chord of the whole stretch, against a ball widened by the most that the parabola strays from it.
    const duration = stretch.until - from;
    const chordX = vx + (gx * duration) / 2;
    const chordY = vy + (gy * duration) / 2;
    const chordZ = vz + (gz * duration) / 2;
    const speedSquared = chordX * chordX + chordY * chordY + chordZ * chordZ;
    const foot = speedSquared > 0 ? -(x * chordX + y * chordY + z * chordZ) / speedSquared : 0;
    const missX = x + chordX * foot;
    const missY = y + chordY * foot;
    const missZ = z + chordZ * foot;
    const gate = reach * 1.001 + (pull * duration * duration) / 8 + 1e-12 * magnitude + 1e-9;
    const depthSquared = gate * gate - (missX * missX + missY * missY + missZ * missZ);
    if (depthSquared < 0) return false;
    const halfTime = Math.sqrt(depthSquared / speedSquared);
    const enters = Math.max(0, foot - halfTime);
    const leaves = Math.min(duration, foot + halfTime);
    if (!(enters <= leaves)) return false;

    this.offset.x = x;
    this.offset.y = y;
    this.offset.z = z;
    this.velocity.x = vx;
    this.velocity.y = vy;
    this.velocity.z = vz;
    this.gravity.copy(gravity);
    this.enters = enters;
    this.leaves = leaves;
    this.slack = ROUNDING * (magnitude + pull * (from + leaves) * (from + leaves));
    this.bend = pull;
    if (figure.turnRate > 0 && !figure.round) {
      // A turning frame adds the Coriolis and centrifugal terms, 2ωv and ω²r.
      const speed = Math.sqrt(vx * vx + vy * vy + vz * vz) + pull * leaves;
      const distance = Math.min(Math.sqrt(x * x + y * y + z * z) + speed * leaves, 2 * gate);
      this.bend += figure.turnRate * (2 * speed + figure.turnRate * distance);
    }
    return true;
  }
}
