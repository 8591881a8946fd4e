/**
 * Tells whether a list of values is the same as it was last time, without allocating. Engines announce few edits, so
 * the adapters poll: each round notes the same values in the same order, and ends with `finish`.
 */
export class ChangeDetector {
  // Numbers are kept apart from references, so that V8 stores them unboxed.
  readonly #numbers: number[] = [];
  readonly #references: unknown[] = [];
  #numberCount = 0;
  #referenceCount = 0;
  #hasChanged = false;

  number(value: number): void {
    const index = this.#numberCount++;
    if (index < this.#numbers.length && this.#numbers[index] === value) return;
    this.#numbers[index] = value;
    this.#hasChanged = true;
  }

  /** Notes an object, a string or a flag, which is compared by identity. */
  reference(value: unknown): void {
    const index = this.#referenceCount++;
    if (index < this.#references.length && this.#references[index] === value) return;
    this.#references[index] = value;
    this.#hasChanged = true;
  }

  /** Counts this round as changed, for something that has no cheap values to compare. */
  assumeChanged(): void {
    this.#hasChanged = true;
  }

  /** Ends a round. Returns true if its values differ from those of the round before. */
  finish(): boolean {
    const isShorter = this.#numberCount < this.#numbers.length || this.#referenceCount < this.#references.length;
    if (isShorter) {
      this.#numbers.length = this.#numberCount;
      this.#references.length = this.#referenceCount;
    }
    const hasChanged = this.#hasChanged || isShorter;
    this.#numberCount = this.#referenceCount = 0;
    this.#hasChanged = false;
    return hasChanged;
  }
}
