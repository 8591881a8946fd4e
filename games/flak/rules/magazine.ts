import type { Vector } from "gunnery/2d";
import type { Level } from "./level.js";
import { EXPLOSIVE, PLAYER_BOMB, RICOCHET } from "./rounds.js";
import type { Unit } from "./unit.js";

export const PLAYER_ROUNDS = ["explosive", "ricochet", "mortar"] as const;
export type PlayerRound = (typeof PLAYER_ROUNDS)[number];

/** The player's rounds: how many are left of each, and which is in the breech. */
export class Magazine {
  readonly stock: Record<PlayerRound, number>;
  #selected: PlayerRound = "explosive";
  #issue: Level["stock"];

  constructor(issue: Level["stock"]) {
    this.#issue = issue;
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

  load(tank: Unit, aim: Vector | undefined): void {
    if (this.#selected === "mortar" && aim) tank.loadBomb(PLAYER_BOMB, aim);
    else if (tank.gun) tank.gun.shell = this.#selected === "ricochet" ? RICOCHET : EXPLOSIVE;
  }

  spend(): void {
    this.stock[this.#selected]--;
    if (this.stock[this.#selected] === 0) this.#selected = "explosive";
  }

  /** A crate holds half of what the level began with. */
  restock(): void {
    this.stock.ricochet += Math.ceil(this.#issue.ricochet / 2);
    this.stock.mortar += Math.ceil(this.#issue.mortar / 2);
  }
}
