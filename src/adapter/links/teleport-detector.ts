import { dot } from "../poses.js";

/** A move may be this many times quicker than those before it, and still be travel. */
const SUDDENNESS = 8;
/** Seconds in which the memory of a speed halves. It bridges the frames between the ticks of a slower clock. */
const HALF_LIFE = 0.1;
/** Seconds within which one long move is the sequel of another. */
const SEQUEL = 0.25;

/**
 * Tells travel from a leap, such as a wrap round the screen or a pooled sprite's next life, which no engine announces.
 * A leap is longer than the node itself, and far quicker than it has been moving.
 */
export class TeleportDetector<Vector extends object> {
  #speed = 0;
  #stillFor = 0;
  /** The last move, if it was long and sudden. Another in the same direction shows that both were travel. */
  #sudden: Vector | undefined;
  /** With no past to go by, the first move is believed. */
  #isNew = true;

  implicitMount(seconds: number): void {
    this.#stillFor += seconds;
    this.#isNew = false;
  }

  /** `size` is asked only of a sudden move. */
  isTeleport(move: Vector, seconds: number, size: () => number): boolean {
    const length = Math.sqrt(dot(move, move));
    const remembered = this.#speed * 0.5 ** (this.#stillFor / HALF_LIFE);
    const isSequel = this.#sudden !== undefined && this.#stillFor < SEQUEL && dot(this.#sudden, move) > 0;
    const isSudden = length > SUDDENNESS * remembered * seconds && !isSequel && length > size();
    const isTeleport = isSudden && !this.#isNew;
    this.#speed = isSudden ? remembered : Math.max(remembered * 0.5 ** (seconds / HALF_LIFE), length / seconds);
    this.#sudden = isSudden ? move : undefined;
    this.#stillFor = 0;
    this.#isNew = false;
    return isTeleport;
  }
}
