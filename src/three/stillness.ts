let spell: object | undefined;

/** Runs an action during which no object moves. */
export function whileStill(action: () => void): void {
  spell = {};
  try {
    action();
  } finally {
    spell = undefined;
  }
}

/** Tells whether a reading of the scene must be taken again, which it need not be within one `whileStill`. */
export class Freshness {
  #takenIn: object | undefined;

  /** The caller takes the reading if it returns true. */
  isDue(): boolean {
    if (spell && spell === this.#takenIn) return false;
    this.#takenIn = spell;
    return true;
  }
}
