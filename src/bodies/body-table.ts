import { withRoom } from "../math/arrays.js";

// A row of the table. A pose is a position, an orientation and, in 2D, the angle as the game gave it.
export const POSITION = 0;
export const ORIENTATION = 3;
export const ANGLE = 7;
/** Its movement while a step runs: see `Placement`. */
export const VELOCITY = 8;
export const TURN_RATE = 11;
/** Copies of its geometry's measurements. */
export const MIN = 12;
export const MAX = 15;
export const REACH = 18;
export const DETAIL_SIZE = 19;
export const MAX_DEVIATION = 20;
export const MAX_ACCELERATION = 21;
export const AXIS = 22;
/** Its velocity as guns are told it, in the running step and in the last. */
export const LEAD_VELOCITY = 25;
export const LAST_VELOCITY = 28;
/** The fastest, along any axis, that guns suppose it to go. */
export const MAX_SPEED = 31;
/** The pose of the last `moveTo`. */
export const GOAL = 32;
/** Its own turning, as an axis times radians a second. For a part, the axis is in its parent's frame. */
export const SPIN = 40;
/** The velocity of the last `moveTo`. */
export const GOAL_VELOCITY = 43;
/** The sample of its track that is being taken: position times seconds, and the seconds. */
export const SAMPLE_SUM = 46;
export const SAMPLE_SECONDS = 49;
/** For a part: its pose in its parent's frame. */
export const LOCAL = 50;
export const ROW_SIZE = 58;

/**
 * The numbers of every body, side by side. As fields of objects each number would sit in a box of its own, and
 * waiting for those to arrive from memory would take longer than the sweep.
 */
export class BodyTable<Owner = unknown> {
  numbers = new Float64Array(ROW_SIZE);
  /** The body in each row. */
  owners: (Owner | undefined)[] = [];
  #spare: number[] = [];

  /** Returns where the new row starts. It is all zeros. */
  add(owner: Owner): number {
    const row = this.#spare.pop() ?? this.owners.length;
    this.owners[row] = owner;
    this.numbers = withRoom(this.numbers, (row + 1) * ROW_SIZE);
    return row * ROW_SIZE;
  }

  free(at: number): void {
    this.numbers.fill(0, at, at + ROW_SIZE);
    this.owners[at / ROW_SIZE] = undefined;
    this.#spare.push(at / ROW_SIZE);
  }

  copy(other: BodyTable<Owner>): this {
    if (this.numbers.length === other.numbers.length) this.numbers.set(other.numbers);
    else this.numbers = other.numbers.slice();
    this.owners = other.owners.slice();
    this.#spare = other.#spare.slice();
    return this;
  }
}
