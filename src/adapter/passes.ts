/** Numbers each stretch of time in which no node moves, so that a node need be read only once in it. */
class Passes {
  /** 0 between passes, when nothing that was read can be trusted. */
  current = 0;
  #last = 0;

  /** Runs an action during which the game moves nothing. */
  whileStill<Result>(action: () => Result): Result {
    if (this.current !== 0) return action();
    this.#start();
    try {
      return action();
    } finally {
      this.current = 0;
    }
  }

  /** True if what was read in this pass still holds. */
  isCurrent(pass: number): boolean {
    return pass === this.current && pass !== 0;
  }

  /** Forgets what has been read, after the adapter has moved a node. */
  noteMoved(): void {
    if (this.current !== 0) this.#start();
  }

  /** The numbers wrap round, so that V8 can keep them as small integers. */
  #start(): void {
    this.current = this.#last = (this.#last % 2 ** 29) + 1;
  }
}

/** All scenes share one count, so that a geometry which several of them draw can be cached by the pass too. */
export const passes = new Passes();
