/** How many inputs may wait in the queue, to ride out jitter. */
const JITTER_BUFFER = 2;
/** The most ticks that a player can make up after a gap. */
const MAX_CREDIT = 10;

/** Allows a player one input a tick, so that sending more does not make a tank faster. */
export class InputLimiter {
  /** Ticks that had no input, and can still be made up. */
  #credit = MAX_CREDIT;

  /** The inputs to apply in this tick. A backlog is used to make up missed ticks, and any more is thrown away. */
  *take<Input>(inputs: { size: number; next(): Input | undefined }): Generator<Input> {
    while (inputs.size > JITTER_BUFFER + 1 + this.#credit) inputs.next();
    const count = Math.min(inputs.size, inputs.size > JITTER_BUFFER + 1 ? 2 : 1);
    this.#credit = Math.min(MAX_CREDIT, this.#credit + 1 - count);
    for (let taken = 0; taken < count; taken++) {
      const input = inputs.next();
      if (input) yield input;
    }
  }
}
