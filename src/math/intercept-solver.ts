import { Roots } from "./roots.js";
import { Vec } from "./vec.js";

/**
 * Finds the shot that meets a point moving at a steady velocity.
 *
 * Seen from a frame that falls with the shell, the shell flies straight and is barrel + speed·t from the pivot,
 * while the point is at offset + velocity·t − gravity·t²/2. Setting the two distances equal gives a quartic in t,
 * or a quadratic without gravity.
 */
export class InterceptSolver {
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

  readonly #roots = new Roots();

  /** Returns false if no shot comes within `miss` of the point. */
  solve(miss = 0): boolean {
    const { offset, velocity, gravity, speed, sideways } = this;
    const { coefficients, values } = this.#roots;
    const barrelLength = this.barrelLength + miss;
    coefficients[0] = offset.dot(offset) - barrelLength * barrelLength - sideways * sideways;
    coefficients[1] = 2 * (offset.dot(velocity) - barrelLength * speed);
    coefficients[2] = velocity.dot(velocity) - gravity.dot(offset) - speed * speed;
    coefficients[3] = -gravity.dot(velocity);
    coefficients[4] = gravity.dot(gravity) / 4;
    const high = this.lob && !gravity.isZero();
    const count = this.#findQuickly(high) ? 1 : this.#roots.find(high ? 4 : 1);
    // What is nearer than the muzzle is shot point-blank.
    const isPointBlank = coefficients[0] <= 0 && !(high && count > 0);
    if (count === 0 && !isPointBlank) return false;
    const time = isPointBlank ? 0 : values[high ? count - 1 : 0];
    this.time = time;
    this.lineAt(time);
    return true;
  }

  /**
   * Newton's method finds the usual shot under gravity. A root is the first if the quartic is concave up to it, and the
   * last if all its derivatives are positive there. Returns false for any other, which needs the full search.
   */
  #findQuickly(isLast: boolean): boolean {
    const { coefficients, values } = this.#roots;
    const [c0, c1, c2, c3, c4] = [coefficients[0], coefficients[1], coefficients[2], coefficients[3], coefficients[4]];
    if (!(c4 > 0 && c0 > 0 && c2 < 0)) return false;
    let t = isLast ? Math.sqrt(-c2 / c4) - c3 / (2 * c4) : (c1 + Math.sqrt(c1 * c1 - 4 * c2 * c0)) / (-2 * c2);
    for (let round = 0; round < 8; round++) {
      const slope = c1 + t * (2 * c2 + t * (3 * c3 + t * 4 * c4));
      const step = (c0 + t * (c1 + t * (c2 + t * (c3 + t * c4)))) / slope;
      t -= step;
      // Each round doubles the digits, so a step this small leaves only rounding.
      if (!(Math.abs(step) < 1e-9 * t)) continue;
      const bend = c2 + t * (3 * c3 + t * 6 * c4);
      values[0] = t;
      return isLast ? slope > 0 && bend > 0 && c3 + 4 * c4 * t > 0 : bend < 0;
    }
    return false;
  }

  /** Sets `line` to where the point is after so many seconds. */
  lineAt(time: number): Vec {
    this.line.copy(this.velocity).addScaled(this.gravity, -time / 2);
    return this.line.scale(time).add(this.offset);
  }
}
