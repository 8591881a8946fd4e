import { element, setText } from "../common/dom.js";
import { Meter } from "../common/meter.js";
import type { FlakPage } from "./controls.js";
import type { Battle } from "./rules/battle.js";
import { PLAYER_ROUNDS, type PlayerRound } from "./rules/magazine.js";

const TIPS: [PlayerRound, string][] = [
  ["ricochet", "Ricochet rounds hit hard, and bounce three times. Follow the dashes."],
  ["mortar", "Mortar bombs clear any roof, and burst where you aim."],
];

/** The panel of meters and rounds, and a tip for each special round when it is first loaded. */
export class Hud {
  #page: FlakPage;
  #tips = new Map(TIPS);
  #armour = new Meter("Armour", "var(--good)");
  #gun = new Meter("Gun", "var(--accent)");
  #enemies = new Meter("Enemies", "var(--bad)");
  #rounds = PLAYER_ROUNDS.map((round, index) => {
    const count = element("span", "");
    const name = element("span", "", element("kbd", "", String(index + 1)), round);
    return { round, count, row: element("div", "round meter-caption", name, count) };
  });

  constructor(page: FlakPage) {
    this.#page = page;
    const rounds = element("div", "rounds", ...this.#rounds.map(({ row }) => row));
    page.panel.append(this.#armour.element, this.#enemies.element, this.#gun.element, rounds);
  }

  show({ player, magazine, enemies, units }: Battle): void {
    const garrison = units.filter(({ blueprint }) => blueprint.team === "garrison");
    const loading = player.gun && player.isAlive ? player.gun.reloadLeft / player.gun.reload : 1;
    this.#armour.set(player.health / player.blueprint.health, String(player.health));
    this.#enemies.set(enemies.length / garrison.length, String(enemies.length));
    this.#gun.set(1 - loading, loading > 0 ? "Loading" : "Ready");
    for (const { round, count, row } of this.#rounds) {
      const left = magazine.stock[round];
      setText(count, left === Infinity ? "∞" : String(left));
      row.classList.toggle("selected", round === magazine.selected);
      row.classList.toggle("empty", left === 0);
    }
    const tip = this.#tips.get(magazine.selected);
    if (tip) this.#page.announce(tip);
    this.#tips.delete(magazine.selected);
  }
}
