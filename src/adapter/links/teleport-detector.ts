import { along, dot, ROUNDING } from "../poses.js";

/** A move may be this many times quicker than those before it, and still be travel. */
const MAX_SPEED_RATIO = 8;
/** A remembered speed fades to 1/e in this many seconds. It bridges the frames between the ticks of a slower clock. */
const SPEED_MEMORY = 0.15;
/** A second sudden move is travel if it comes within this many seconds of the first, and in the same direction. */
const FOLLOW_UP_SECONDS = 0.25;
/** The cosine of the widest angle between moves in the same direction: 30°. A wrap in x and a wrap in y are not. */
const SAME_DIRECTION = Math.sqrt(3) / 2;

/**
 * Tells travel from a teleport, such as a wrap round the screen or the reuse of a pooled sprite, which no engine
 * announces. A teleport is longer than the body is wide, and far quicker than the body has been moving.
 */
export class TeleportDetector<Vector extends object> {
  readonly #body: { isNarrowerThan(length: number): boolean };
  #speed = 0;
  #stillFor = 0;
  /** The last move, if it was long and sudden. */
  #suddenMove: Vector | undefined;
  /** Without a history to compare it with, the first move is taken for travel. */
  #hasHistory = false;

  /** `body` is asked only about a move that is sudden, because its width is costly to find. */
  constructor(body: { isNarrowerThan(length: number): boolean }) {
    this.#body = body;
  }

  /** True once it has forgotten every move, so that `noteStill` would change nothing. */
  get isAtRest(): boolean {
    return this.#speed === 0 && !this.#suddenMove && this.#hasHistory;
  }

  noteStill(seconds: number): void {
    this.#speed = faded(this.#speed, seconds);
    if (this.#speed < ROUNDING) this.#speed = 0;
    this.#stillFor += seconds;
    if (this.#stillFor >= FOLLOW_UP_SECONDS) this.#suddenMove = undefined;
    this.#hasHistory = true;
  }

  isTeleport(move: Vector, seconds: number): boolean {
    const length = Math.sqrt(dot(move, move));
    const isSudden =
      length > MAX_SPEED_RATIO * this.#speed * seconds &&
      !this.#followsUp(move, length) &&
      this.#body.isNarrowerThan(length);
    const isTeleport = isSudden && this.#hasHistory;
    if (!isSudden) this.#speed = Math.max(faded(this.#speed, seconds), length / seconds);
    this.#suddenMove = isSudden ? along(move, move, 0) : undefined;
    this.#stillFor = 0;
    this.#hasHistory = true;
    return isTeleport;
  }

  #followsUp(move: Vector, length: number): boolean {
    const before = this.#suddenMove;
    if (!before) return false;
    return dot(before, move) > SAME_DIRECTION * length * Math.sqrt(dot(before, before));
  }
}

/** One implicit Euler step of exponential decay, which needs no `Math.exp`. */
function faded(speed: number, seconds: number): number {
  return speed / (1 + seconds / SPEED_MEMORY);
}
