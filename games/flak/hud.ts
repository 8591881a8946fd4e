import { element, setText } from "../common/dom.js";
import { Meter } from "../common/meter.js";
import { distance } from "../common/vectors.js";
import type { FlakPage } from "./controls.js";
import { TIPS } from "./guide.js";
import type { Viewpoint } from "./rules/battlefield.js";
import { PLAYER_ROUNDS } from "./rules/magazine.js";
import type { Unit } from "./rules/unit.js";

/** A crate is explained once the player is this many units from it, and a gun this far outside its range. */
const NEAR = 240;

/** The panel of meters and rounds, and a tip for each special round and crate when it is first met. */
export class Hud {
  #page: FlakPage;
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

  show({ player, magazine, enemies, units, crates }: Viewpoint): void {
    const garrison = units.filter(({ side }) => side === "garrison");
    const loading = player.gun && player.isAlive ? player.gun.reloadLeft / player.gun.reload : 1;
    this.#armour.set(player.health / player.blueprint.health, String(Math.ceil(player.health)));
    this.#enemies.set(enemies.length / garrison.length, String(enemies.length));
    this.#gun.set(1 - loading, loading > 0 ? "Loading" : "Ready");
    for (const { round, count, row } of this.#rounds) {
      const left = magazine.stock[round];
      setText(count, left === Infinity ? "∞" : String(left));
      row.classList.toggle("selected", round === magazine.selected);
      row.classList.toggle("empty", left === 0);
    }
    if (this.#page.state !== "playing") return;
    const { notices } = this.#page;
    // It comes as the player nears the gun's reach, so there is time to read it.
    const isNearBankShots = ({ gun, position }: Unit): boolean =>
      !!gun?.indirect && distance(position, player.position) < gun.range + NEAR;
    if (enemies.some(isNearBankShots)) notices.tip(TIPS.bankShot);
    if (magazine.selected !== "explosive") notices.tip(TIPS[magazine.selected]);
    for (const { kind, position } of crates) if (distance(position, player.position) < NEAR) notices.tip(TIPS[kind]);
  }
}
