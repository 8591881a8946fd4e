import type { HitQuery, Ruling, WorldEvent } from "gunnery/2d";
import { armour } from "./armour.js";
import { Battlefield, type News, type Viewpoint } from "./battlefield.js";
import { HALT } from "./driver.js";
import { drive, squeezeTo } from "./driving.js";
import { Garrison } from "./garrison.js";
import type { Level } from "./level.js";
import { Magazine, restock } from "./magazine.js";
import type { Round } from "./rounds.js";
import { Router } from "./router.js";
import type { BattleWorld, Orders, Unit } from "./unit.js";

/** No one blow takes more than this from the player, so a stray shell in the fuel is not the end. */
const WORST_BLOW = 40;

/** One level, played alone. Call `advance` before each step of the world, and `resolve` with each of its events. */
export class Battle extends Battlefield implements Viewpoint {
  readonly player: Unit;
  readonly magazine: Magazine;
  readonly router: Router;
  readonly tally = { shots: 0, damageTaken: 0 };
  /** Settled by the first side to fall, with the time of it. Shells still in the air change nothing. */
  outcome: { won: boolean; time: number } | undefined;
  #garrison: Garrison;
  #listener: (news: News) => void;

  constructor(world: BattleWorld, level: Level, listener: (news: News) => void = () => {}) {
    super(world, level);
    this.#listener = listener;
    world.resolveHit = (hit) => this.#resolveHit(hit);
    [this.player] = this.units.filter(({ kind }) => kind === "player");
    this.magazine = new Magazine(level.stock);
    this.router = new Router(world, level);
    this.#garrison = new Garrison(world, this.router);
  }

  get enemies(): Unit[] {
    return this.enemiesOf(this.player);
  }

  advance(seconds: number, orders: Orders): void {
    const { world, player, magazine } = this;
    if (player.isAlive) {
      const obeyed = this.outcome ? HALT : orders;
      drive(world, player, obeyed.move, seconds);
      magazine.load(player);
      player.layGun(obeyed);
      this.collectCrates(player, () => restock(magazine.stock, this.level.stock));
    }
    this.#garrison.command(this.enemies, player, seconds);
    // A wrecked tank has no body, so it blocks no street: the living shove it aside.
    for (const unit of this.units)
      if (!unit.isAlive && unit.blueprint.engine) squeezeTo(world, unit, unit.position, unit.angle);
  }

  override resolve(event: WorldEvent<Unit, Round>): void {
    super.resolve(event);
    if (event.type !== "fire" || event.turret !== this.player.gun) return;
    this.magazine.spend();
    this.tally.shots++;
  }

  /** No one blow takes too much off the player, and none lands once the battle is decided. */
  #resolveHit(hit: HitQuery<Unit, Round>): Ruling | undefined {
    const ruling = armour(hit);
    if (hit.body !== this.player.body) return ruling;
    return { damage: this.outcome ? 0 : Math.min(ruling?.damage ?? hit.damage, WORST_BLOW) };
  }

  protected override report(news: News): void {
    if (news.type === "damaged" && news.unit === this.player) {
      this.tally.damageTaken += Math.max(0, news.amount + Math.min(0, news.unit.body.health));
    }
    this.#listener(news);
    if (news.type === "destroyed" && (news.unit === this.player || this.enemies.length === 0)) {
      this.outcome ??= { won: this.player.isAlive, time: this.world.time };
    }
  }
}
