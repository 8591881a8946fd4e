/** Runs a game's own functions, and keeps them from changing the world that called them. */
export class Callbacks {
  /** Once a step cannot be undone, it keeps the first error for the end and goes on. */
  deferring = false;
  failure: { readonly error: unknown } | undefined;
  /** The name of the one that is running. */
  #running: string | undefined;

  /** Gives `undefined` if it throws while errors are deferred. */
  run<Result>(name: string, call: () => Result): Result | undefined {
    const outer = this.#running;
    this.#running = name;
    try {
      return call();
    } catch (error) {
      if (!this.deferring) throw error;
      this.failure ??= { error };
      return undefined;
    } finally {
      this.#running = outer;
    }
  }

  /** Every call that changes the world begins with this. */
  checkIdle(call: string): void {
    if (this.#running) throw new TypeError(`${call}: a ${this.#running} function may read the world but not change it`);
  }
}
