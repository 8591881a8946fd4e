import { positiveRoots } from "../math/roots.js";
import { Vec } from "../math/vec.js";

/**
 * Finds the shot that meets a point moving at a steady velocity.
 *
 * Seen from a frame that falls with the shell, the shell flies straight and is barrel + speed·t from the pivot,
 * while the point is at offset + velocity·t − gravity·t²/2. Setting the two distances equal gives a quartic in t,
 * or a quadratic without gravity.
 */
export class Lead {
  /** From the pivot to the point, now. */
  readonly offset = new Vec();
  /** The point's, less any that the shell inherits. */
  readonly velocity = new Vec();
  readonly gravity = new Vec();
  speed = 0;
  barrelLength = 0;
  /** How far the barrel is to one side of the pivot. */
  sideways = 0;
  lob = false;

  /** The result: seconds of flight, and where the point then is in the falling frame, from the pivot. */
  time = 0;
  readonly line = new Vec();

  /** Returns false if no shot comes within `miss` of the point. */
  solve(miss = 0): boolean {
    const { offset, velocity, gravity, speed, sideways } = this;
    const barrelLength = this.barrelLength + miss;
    const constant = offset.dot(offset) - barrelLength * barrelLength - sideways * sideways;
    const linear = 2 * (offset.dot(velocity) - barrelLength * speed);
    const square = velocity.dot(velocity) - gravity.dot(offset) - speed * speed;
    const falls = !gravity.isZero();
    const high = falls && this.lob;
    const times = positiveRoots(
      falls ? [constant, linear, square, -gravity.dot(velocity), gravity.dot(gravity) / 4] : [constant, linear, square],
    );
    // What is nearer than the muzzle is shot point-blank.
    if (constant <= 0) times.unshift(0);
    if (times.length === 0) return false;
    const time = times[high ? times.length - 1 : 0];
    this.time = time;
    this.line
      .copy(velocity)
      .addScaled(gravity, -time / 2)
      .scale(time)
      .add(offset);
    return true;
  }
}
