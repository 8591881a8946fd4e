import type { Shooter } from "../aiming/shooter.js";
import { Vec } from "../math/vec.js";

const ROOT_THREE = Math.sqrt(3);

/** Rules out the boxes that a gun's shells cannot get to. */
export class Reach {
  /** The greatest pace of what is in the box that is asked about, and afterwards how far that box is from the pivot. */
  pace = 0;
  distance = 0;
  readonly #pivot = new Vec();
  readonly #gravity = new Vec();
  #range = 0;
  #speed = 0;
  #pull = 0;
  #drift = 0;
  /** How much nearer than a box a shell may touch what is in it. */
  #size = 0;
  #isParabola = false;
  /** A low shot takes at most `#slowness` seconds a unit, and any other at most `#longest` in all. */
  #slowness = 0;
  #longest = 0;

  of({ weapon, range, gravity, pivot, inherited, sideways }: Shooter): void {
    const { speed, shell } = weapon;
    const pull = gravity.length();
    this.#pivot.copy(pivot);
    this.#gravity.copy(gravity);
    this.#range = range;
    this.#speed = speed;
    this.#pull = pull;
    this.#drift = inherited.length();
    this.#size = shell.reach + weapon.barrelLength + Math.abs(sideways);
    this.#isParabola = shell.drag === 0 && shell.turnRate === 0;
    // A low shot takes at most twice as long as a straight one, and a lob as long as one thrown straight up.
    const isLow = this.#isParabola && (pull === 0 || weapon.lob === false);
    this.#slowness = isLow ? (pull > 0 ? 2 : 1) / speed : 0;
    this.#longest = isLow ? 0 : this.#isParabola ? (3 * speed) / pull : weapon.lifetimeFor(0);
  }

  /** False only if nothing in a box can be met in range, however it closes in while the shell flies. */
  takesIn(boxes: Float64Array, at: number): boolean {
    const pivot = this.#pivot;
    const x = Math.max(boxes[at] - pivot.x, 0, pivot.x - boxes[at + 3]);
    const y = Math.max(boxes[at + 1] - pivot.y, 0, pivot.y - boxes[at + 4]);
    const z = Math.max(boxes[at + 2] - pivot.z, 0, pivot.z - boxes[at + 5]);
    const closing = ROOT_THREE * this.pace + this.#drift;
    this.distance = Math.sqrt(x * x + y * y + z * z);
    const met = (this.distance - this.#size - closing * this.#longest) / (1 + closing * this.#slowness);
    if (met > this.#range) return false;
    if (this.#pull === 0 || !this.#isParabola || 2 * closing > this.#speed) return true;
    // No shell gets where distance plus height is more than speed² / gravity.
    const gravity = this.#gravity;
    const drop =
      gravity.x * (boxes[at + (gravity.x > 0 ? 3 : 0)] - pivot.x) +
      gravity.y * (boxes[at + (gravity.y > 0 ? 4 : 1)] - pivot.y) +
      gravity.z * (boxes[at + (gravity.z > 0 ? 5 : 2)] - pivot.z);
    return (2 * met - this.distance) * this.#pull - drop <= this.#speed * this.#speed;
  }
}
