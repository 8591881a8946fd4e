/** Shared by all scenes, so that something which several scenes use can cache by the pass too. */
let lastPass = 0;

/** Numbers each stretch of time in which no node moves, so that a node need be read only once in it. */
export class Passes {
  /** 0 between passes, when nothing that was read can be trusted. */
  current = 0;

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
    this.current = lastPass = (lastPass % 2 ** 29) + 1;
  }
}
