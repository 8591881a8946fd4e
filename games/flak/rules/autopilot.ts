import { bearing, distance, heading } from "../../common/vectors.js";
import type { Battle } from "./battle.js";
import { Driver } from "./driver.js";
import type { Orders } from "./unit.js";

/** Seconds that it drives one way before it jinks back, to spoil the enemy's lead. */
const JINK = 0.8;
const WANTS_REPAIRS_BELOW = 60;

/** Plays the player's tank, with the player's gun and armour and only the plain round. */
export class Autopilot {
  #battle: Battle;
  #driver: Driver;

  constructor(battle: Battle) {
    this.#battle = battle;
    this.#driver = new Driver(battle.world, battle.router, battle.player);
  }

  orders(): Orders {
    const { player, enemies, crates, world } = this.#battle;
    const target = player.gun?.target;
    if (target && player.hasShot && distance(player.position, target.position) < 380) {
      const side = Math.floor(world.time / JINK) % 2 === 0 ? 1 : -1;
      return { move: heading(bearing(player.position, target.position) + (side * Math.PI) / 2) };
    }
    const repairs = crates.filter(({ kind }) => kind === "repairs");
    const goals = player.health < WANTS_REPAIRS_BELOW && repairs.length > 0 ? repairs : enemies;
    return this.#driver.toward(goals.map(({ position }) => position));
  }
}
