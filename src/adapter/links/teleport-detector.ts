import { Vec } from "../../math/vec.js";
import { ROUNDING } from "../poses.js";
import { allocateNumbers } from "./number-pool.js";

/** A move may be this many times quicker than those before it, and still be travel. */
const MAX_SPEED_RATIO = 8;
/** A remembered speed fades to 1/e in this many seconds. It bridges the frames between the ticks of a slower clock. */
const SPEED_MEMORY = 0.15;
/** A second sudden move is travel if it comes within this many seconds of the first, and in the same direction. */
const FOLLOW_UP_SECONDS = 0.25;
/** The cosine of the widest angle between moves in the same direction: 30°. A wrap in x and a wrap in y are not. */
const SAME_DIRECTION = Math.sqrt(3) / 2;

// Where each value is among a detector's numbers.
const SPEED = 0;
const STILL_FOR = 1;
const LAST_MOVE = 2;
const NUMBER_COUNT = 5;

const scratch = new Vec();

/**
 * Tells travel from a teleport, such as a wrap round the screen or the reuse of a pooled sprite, which no engine
 * announces. A teleport is longer than the body is wide, and far quicker than the body has been moving.
 */
export abstract class TeleportDetector {
  readonly #numbers: Float64Array;
  readonly #at: number;
  /** The last move was long and sudden, and there is still time for a second. */
  #wasSudden = false;
  /** Without a history to compare it with, the first move is taken for travel. */
  #hasHistory = false;

  constructor() {
    [this.#numbers, this.#at] = allocateNumbers(NUMBER_COUNT);
  }

  /** It is asked only about a move that is sudden, because a body's width is costly to find. */
  protected abstract isNarrowerThan(length: number): boolean;

  /** True once every move has faded, so that `noteStill` would change nothing. */
  protected get hasSettled(): boolean {
    return this.#numbers[this.#at + SPEED] === 0 && !this.#wasSudden && this.#hasHistory;
  }

  /** The next call overwrites the result. */
  protected lastMove(): Vec {
    return scratch.read(this.#numbers, this.#at + LAST_MOVE);
  }

  protected forgetMoves(): void {
    this.#numbers[this.#at + SPEED] = 0;
    this.#wasSudden = this.#hasHistory = false;
  }

  protected noteStill(seconds: number): void {
    const numbers = this.#numbers;
    const at = this.#at;
    const speed = faded(numbers[at + SPEED], seconds);
    numbers[at + SPEED] = speed < ROUNDING ? 0 : speed;
    numbers[at + STILL_FOR] += seconds;
    if (numbers[at + STILL_FOR] >= FOLLOW_UP_SECONDS) this.#wasSudden = false;
    this.#hasHistory = true;
  }

  /** Returns true if the move is a teleport. */
  protected noteMove(move: Vec, seconds: number): boolean {
    const numbers = this.#numbers;
    const at = this.#at;
    const speed = numbers[at + SPEED];
    const length = Math.sqrt(move.dot(move));
    const isSudden =
      length > MAX_SPEED_RATIO * speed * seconds && !this.#followsUp(move) && this.isNarrowerThan(length);
    const isTeleport = isSudden && this.#hasHistory;
    if (!isSudden) numbers[at + SPEED] = Math.max(faded(speed, seconds), length / seconds);
    numbers[at + STILL_FOR] = 0;
    move.write(numbers, at + LAST_MOVE);
    this.#wasSudden = isSudden;
    this.#hasHistory = true;
    return isTeleport;
  }

  #followsUp(move: Vec): boolean {
    if (!this.#wasSudden) return false;
    const before = this.lastMove();
    return before.dot(move) > SAME_DIRECTION * Math.sqrt(move.dot(move) * before.dot(before));
  }
}

/** One implicit Euler step of exponential decay, which needs no `Math.exp`. */
function faded(speed: number, seconds: number): number {
  return speed / (1 + seconds / SPEED_MEMORY);
}
