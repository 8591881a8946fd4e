const NONE = -1;

/** Finds a shell's slot from its id. A `Map` would cost a third as much again as the shells themselves. */
export class IdIndex {
  /** For each slot, the next whose id has the same remainder. After them, the first slot for each remainder. */
  readonly #links: Int32Array;
  /** Slots from this one up do not fit. */
  readonly capacity: number;

  constructor(slots: number) {
    this.capacity = 1 << (32 - Math.clz32(slots + 16));
    this.#links = new Int32Array(1.5 * this.capacity).fill(NONE);
  }

  add(id: number, slot: number): void {
    this.#links[slot] = this.#links[this.#head(id)];
    this.#links[this.#head(id)] = slot;
  }

  delete(id: number, slot: number): void {
    let before = this.#head(id);
    while (this.#links[before] !== slot) before = this.#links[before];
    this.#links[before] = this.#links[slot];
  }

  /** The slot for which `holdsIt` is true, among the few that the id may be in. */
  find(id: number, holdsIt: (slot: number) => boolean): number | undefined {
    for (let slot = this.#links[this.#head(id)]; slot !== NONE; slot = this.#links[slot])
      if (holdsIt(slot)) return slot;
    return undefined;
  }

  #head(id: number): number {
    return this.capacity + (id & (this.capacity / 2 - 1));
  }
}
