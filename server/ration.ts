/** So many inputs may wait, to ride out jitter. */
const SLACK = 2;
/** The most ticks that a player can make up after a gap. */
const MOST_OWED = 10;

/** Gives a player one input a tick, so that sending more makes no tank faster. */
export class Ration {
  #owed = MOST_OWED;

  /** The inputs to obey in this tick. A backlog makes up for ticks that had none, and beyond that is thrown away. */
  *take<Input>(inputs: { size: number; next(): Input | undefined }): Generator<Input> {
    while (inputs.size > SLACK + 1 + this.#owed) inputs.next();
    const count = Math.min(inputs.size, inputs.size > SLACK + 1 ? 2 : 1);
    this.#owed = Math.min(MOST_OWED, this.#owed + 1 - count);
    for (let taken = 0; taken < count; taken++) {
      const input = inputs.next();
      if (input) yield input;
    }
  }
}
