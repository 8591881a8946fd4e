/**
 * Tells whether a list of values is the same as it was last time, without allocating. Engines announce few edits, so
 * the adapters poll: each round notes the same values in the same order, and ends with `finish`.
 */
export class ChangeDetector {
  // Numbers are kept apart from references, so that V8 stores them unboxed.
  #numbers: number[] = [];
  #references: unknown[] = [];
  #numberCount = 0;
  #referenceCount = 0;
  #hasChanged = false;

  number(value: number): void {
    const index = this.#numberCount++;
    if (index < this.#numbers.length && this.#numbers[index] === value) return;
    this.#numbers[index] = value;
    this.#hasChanged = true;
  }

  vector(vector: { x: number; y: number; z: number }): void {
    const numbers = this.#numbers;
    const at = this.#numberCount;
    const { x, y, z } = vector;
    this.#numberCount = at + 3;
    if (at + 2 < numbers.length && numbers[at] === x && numbers[at + 1] === y && numbers[at + 2] === z) return;
    numbers[at] = x;
    numbers[at + 1] = y;
    numbers[at + 2] = z;
    this.#hasChanged = true;
  }

  /** Notes an object, a string or a flag, which is compared by identity. */
  reference(value: unknown): void {
    const index = this.#referenceCount++;
    if (index < this.#references.length && this.#references[index] === value) return;
    this.#references[index] = value;
    this.#hasChanged = true;
  }

  /**
   * For an engine that counts its edits. If `revision` is as it was, this passes over the next `count` numbers and
   * returns true. Otherwise the caller notes them. A new revision is no change in itself.
   */
  skips(revision: number, count: number): boolean {
    const index = this.#numberCount++;
    const isSame = index < this.#numbers.length && this.#numbers[index] === revision;
    if (isSame) this.#numberCount += count;
    else this.#numbers[index] = revision;
    return isSame;
  }

  /** Counts this round as changed, for something that has no cheap values to compare. */
  assumeChanged(): void {
    this.#hasChanged = true;
  }

  /** Returns true if a value has differed since this was last called, so that a round can be judged in sections. */
  takeChange(): boolean {
    const hasChanged = this.#hasChanged;
    this.#hasChanged = false;
    return hasChanged;
  }

  /** Ends a round. Returns true if its last section differs from that of the round before. */
  finish(): boolean {
    const isShorter = this.#numberCount < this.#numbers.length || this.#referenceCount < this.#references.length;
    if (isShorter) this.trim();
    this.#numberCount = this.#referenceCount = 0;
    return this.takeChange() || isShorter;
  }

  /** Frees all but what this round has noted. That also puts the two lists side by side in memory. */
  protected trim(): void {
    this.#numbers = this.#numbers.slice(0, this.#numberCount);
    this.#references = this.#references.slice(0, this.#referenceCount);
  }
}
