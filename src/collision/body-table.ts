// A row of the table. A pose is a position, an orientation and, in 2D, the angle as the game gave it.
export const POSITION = 0;
export const ORIENTATION = 3;
export const ANGLE = 7;
export const POSE_SIZE = 8;
/** Its movement in the running step. */
export const VELOCITY = 8;
export const TURN_RATE = 11;
/** Copies of its geometry's measurements. */
export const MIN = 12;
export const MAX = 15;
export const REACH = 18;
export const GRAIN = 19;
/** The velocity that turrets lead it by in the running step, and the same for the step before. */
export const DRIFT = 20;
export const LAST_DRIFT = 23;
export const AXIS = 26;
/** The pose and the velocity of the last `moveTo`. */
export const GOAL = 29;
export const GOAL_VELOCITY = 37;
export const ROW_SIZE = 40;

/**
 * The numbers of every body, side by side. As fields of objects each number would sit in a box of its own, and
 * waiting for those to arrive from memory would take longer than the sweep.
 */
export class BodyTable {
  numbers = new Float64Array(ROW_SIZE);
  /** The body in each row. */
  readonly owners: (object | undefined)[] = [];
  readonly #spare: number[] = [];

  /** Returns where the new row starts. It is all zeros. */
  add(owner: object): number {
    const row = this.#spare.pop() ?? this.owners.length;
    this.owners[row] = owner;
    if (row * ROW_SIZE === this.numbers.length) {
      const larger = new Float64Array(2 * this.numbers.length);
      larger.set(this.numbers);
      this.numbers = larger;
    }
    return row * ROW_SIZE;
  }

  /** Frees a row, and returns a table of just that row, so that a removed body can still be read. */
  detach(at: number): BodyTable {
    const own = new BodyTable();
    own.numbers.set(this.numbers.subarray(at, at + ROW_SIZE));
    this.numbers.fill(0, at, at + ROW_SIZE);
    this.owners[at / ROW_SIZE] = undefined;
    this.#spare.push(at / ROW_SIZE);
    return own;
  }
}
