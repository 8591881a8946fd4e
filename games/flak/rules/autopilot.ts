import { bearing, distance, heading } from "../../common/vectors.js";
import type { Battlefield } from "./battlefield.js";
import { Driver } from "./driver.js";
import type { Router } from "./router.js";
import type { Orders, Unit } from "./unit.js";

/** Seconds that it drives one way before it jinks back, to spoil the enemy's lead. */
const JINK = 0.8;
const WANTS_REPAIRS_BELOW = 60;

/** Plays a player's tank, with the player's gun and armour and only the plain round. */
export class Autopilot {
  #field: Battlefield;
  #tank: Unit;
  #driver: Driver;

  constructor(field: Battlefield, router: Router, tank: Unit) {
    this.#field = field;
    this.#tank = tank;
    this.#driver = new Driver(field.world, router, tank);
  }

  orders(): Orders {
    const { crates, world } = this.#field;
    const player = this.#tank;
    const enemies = this.#field.enemiesOf(player);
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
