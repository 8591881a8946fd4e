import { distance } from "../../common/vectors.js";
import { Driver, HALT } from "./driver.js";
import { drive } from "./driving.js";
import type { Router } from "./router.js";
import type { BattleWorld, Unit } from "./unit.js";

/** A parked tank starts its engine when the player comes this close, or when it is hit. */
const EARSHOT = 470;
/** A tank with a clear shot comes no closer than this. */
const STAND_OFF = 230;

/** Commands the enemy's tanks. The emplacements need no orders: they find their own shots. */
export class Garrison {
  #world: BattleWorld;
  #router: Router;
  #hunters = new Map<Unit, Driver>();

  constructor(world: BattleWorld, router: Router) {
    this.#world = world;
    this.#router = router;
  }

  command(enemies: Unit[], player: Unit, seconds: number): void {
    for (const enemy of enemies) if (enemy.kind === "tank") this.#hunt(enemy, player, seconds);
  }

  #hunt(tank: Unit, player: Unit, seconds: number): void {
    const gap = distance(tank.position, player.position);
    if (!this.#hunters.has(tank) && (gap < EARSHOT || tank.health < tank.blueprint.health)) {
      this.#hunters.set(tank, new Driver(this.#world, this.#router, tank));
    }
    const driver = this.#hunters.get(tank);
    if (!driver) return;
    const orders = !player.isAlive || (tank.hasShot && gap < STAND_OFF) ? HALT : driver.toward([player.position]);
    drive(this.#world, tank, orders.move, seconds);
    tank.layGun(orders);
  }
}
