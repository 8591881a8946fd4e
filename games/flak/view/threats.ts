import type { Vector } from "gunnery/2d";
import type { Viewpoint } from "../rules/battlefield.js";
import type { Unit } from "../rules/unit.js";

/** Seconds for which a gun still counts, so that its last shell lands first and the view does not pump. */
const MEMORY = 2.5;

/** Keeps track of the guns that can hit the player, or lately could. */
export class Threats {
  #lastAt = new Map<Unit, number>();

  /** Call it every frame. */
  positions({ enemies, world }: Viewpoint): Vector[] {
    for (const enemy of enemies) if (enemy.hasShot) this.#lastAt.set(enemy, world.time);
    for (const [enemy, time] of this.#lastAt) if (world.time - time >= MEMORY) this.#lastAt.delete(enemy);
    return [...this.#lastAt.keys()].map(({ position }) => position);
  }
}
