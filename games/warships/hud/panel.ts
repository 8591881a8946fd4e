import { Meter } from "../../common/meter.js";
import type { Battle } from "../rules/battle.js";
import { CHART_RADIUS } from "../rules/chart.js";
import { engineOrder } from "../rules/telegraph.js";

/** The ship's health and engine order, and the count of enemies. */
export class Panel {
  readonly #hull = new Meter("Hull", "var(--good)");
  readonly #throttle = new Meter("Engine", "var(--accent)");
  readonly #enemies = new Meter("Enemy", "var(--bad)");

  constructor(panel: HTMLElement) {
    panel.append(this.#hull.element, this.#throttle.element, this.#enemies.element);
  }

  update(battle: Battle): void {
    const { condition, sailing } = battle.player;
    const state = condition.repairing ? "Repairing" : condition.fires.length > 0 ? "On fire" : "";
    this.#hull.set(condition.share, `${state} ${Math.ceil(100 * condition.share)}%`);
    if (sailing) {
      const { throttle } = sailing.helm;
      const atEdge = Math.hypot(sailing.x, sailing.z) > CHART_RADIUS - sailing.handling.length;
      const order = atEdge ? "Turn back" : engineOrder(sailing);
      this.#throttle.set(Math.abs(throttle), order);
    }
    const left = battle.enemiesOf(battle.player).length;
    this.#enemies.set(left / battle.units.filter(({ team }) => team === "red").length, `${left} left`);
  }
}
