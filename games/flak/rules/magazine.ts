import type { Level } from "./level.js";
import { EXPLOSIVE, PLAYER_BOMB, RICOCHET, type Shell } from "./rounds.js";
import type { Unit } from "./unit.js";

export const PLAYER_ROUNDS = ["explosive", "ricochet", "mortar"] as const;
export type PlayerRound = (typeof PLAYER_ROUNDS)[number];

export const PLAYER_SHELLS: Record<PlayerRound, Shell> = {
  explosive: EXPLOSIVE,
  ricochet: RICOCHET,
  mortar: PLAYER_BOMB,
};

/** The player's rounds: how many are left of each, and which is in the breech. */
export class Magazine {
  readonly stock: Record<PlayerRound, number>;
  #selected: PlayerRound = "explosive";

  constructor(issue: Level["stock"]) {
    this.stock = { explosive: Infinity, ...issue };
  }

  get selected(): PlayerRound {
    return this.#selected;
  }

  /** Does nothing if there are none left. */
  select(round: PlayerRound): void {
    if (this.stock[round] > 0) this.#selected = round;
  }

  selectNext(): void {
    const later = PLAYER_ROUNDS.slice(PLAYER_ROUNDS.indexOf(this.#selected) + 1);
    this.#selected = later.find((round) => this.stock[round] > 0) ?? "explosive";
  }

  load({ gun }: Unit): void {
    if (gun && gun.shell.data?.name !== this.#selected) gun.shell = PLAYER_SHELLS[this.#selected];
  }

  spend(): void {
    this.stock[this.#selected]--;
    if (this.stock[this.#selected] === 0) this.#selected = "explosive";
  }

  /** Online, the stock is counted elsewhere. */
  setStock({ ricochet, mortar }: Level["stock"]): void {
    Object.assign(this.stock, { ricochet, mortar });
    if (this.stock[this.#selected] === 0) this.#selected = "explosive";
  }
}

/** A crate holds half of what the level began with. */
export function restock(stock: Level["stock"], issue: Level["stock"]): void {
  stock.ricochet += Math.ceil(issue.ricochet / 2);
  stock.mortar += Math.ceil(issue.mortar / 2);
}
