import { loadNumber, saveNumber } from "./saved.js";

export const MOST_STARS = 3;

/** The most stars that the player has earned on each level of a game; 0 for one that is not yet won. */
export class Stars {
  #keys: string[];
  /** Also kept here, for browsers that store nothing. */
  #earned: number[];

  constructor(title: string, levels: number) {
    this.#keys = Array.from({ length: levels }, (_, level) => `${title}.stars.${level}`);
    this.#earned = this.#keys.map(() => 0);
  }

  get best(): number[] {
    return this.#keys.map((key, level) => Math.max(this.#earned[level], loadNumber(key)));
  }

  award(level: number, stars: number): void {
    this.#earned[level] = Math.max(stars, this.best[level]);
    saveNumber(this.#keys[level], this.#earned[level]);
  }
}
