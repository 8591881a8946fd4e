import type { Vector, WorldEvent } from "gunnery/2d";
import { distance } from "../../common/vectors.js";
import { armour } from "./armour.js";
import { HALT } from "./driver.js";
import { drive, squeezeTo } from "./driving.js";
import { Garrison } from "./garrison.js";
import type { Level } from "./level.js";
import { Magazine } from "./magazine.js";
import type { Round } from "./rounds.js";
import { Router } from "./router.js";
import { Town } from "./town.js";
import { type BattleWorld, type Orders, Unit } from "./unit.js";

export interface Crate {
  kind: "repairs" | "ammunition";
  position: Vector;
}

/** What the rules made of a step, for whoever shows the battle. */
export type News =
  | { type: "damaged"; unit: Unit; amount: number }
  | { type: "destroyed"; unit: Unit }
  | { type: "breached"; tile: number }
  | { type: "collected"; crate: Crate };

/** No one blow takes more than this from the player, so a stray shell in the fuel is not the end. */
const WORST_BLOW = 40;
const REPAIR = 40;
const PICKUP_REACH = 36;

/** The rules of one level. Call `advance` before each step of the world, and `resolve` with each of its events. */
export class Battle {
  readonly world: BattleWorld;
  readonly level: Level;
  readonly units: Unit[] = [];
  readonly player: Unit;
  readonly magazine: Magazine;
  readonly router: Router;
  readonly tally = { shots: 0, damageTaken: 0 };
  crates: Crate[] = [];
  /** Settled by the first side to fall, with the time of it. Shells still in the air change nothing. */
  outcome: { won: boolean; time: number } | undefined;
  #town: Town;
  #garrison: Garrison;
  #report: (news: News) => void;

  constructor(world: BattleWorld, level: Level, report: (news: News) => void = () => {}) {
    this.world = world;
    this.level = level;
    this.#report = report;
    world.resolveHit = armour;
    this.#town = new Town(world, level);
    for (const spawn of level.spawns) {
      const { kind, x, y } = spawn;
      if (kind === "repairs" || kind === "ammunition") this.crates.push({ kind, position: { x, y } });
      else this.units.push(new Unit(world, { ...spawn, kind }, kind === "player" ? "veterans" : level.crews));
    }
    [this.player] = this.units.filter(({ kind }) => kind === "player");
    this.magazine = new Magazine(level.stock);
    this.router = new Router(world, level);
    this.#garrison = new Garrison(world, this.router);
  }

  /** Those that are still fighting. */
  get enemies(): Unit[] {
    return this.units.filter((unit) => unit.isAlive && unit.blueprint.team === "garrison");
  }

  advance(seconds: number, orders: Orders): void {
    const { world, player } = this;
    if (player.isAlive) {
      const obeyed = this.outcome ? HALT : orders;
      drive(world, player, obeyed.move, seconds);
      this.magazine.load(player);
      player.layGun(obeyed);
      for (const crate of this.crates)
        if (distance(crate.position, player.position) < PICKUP_REACH) this.#collect(crate);
    }
    this.#garrison.command(this.enemies, player, seconds);
    // A wrecked tank has no body, so it blocks no street: the living shove it aside.
    for (const unit of this.units)
      if (!unit.isAlive && unit.blueprint.engine) squeezeTo(world, unit, unit.position, unit.angle);
  }

  resolve(event: WorldEvent<Unit, Round>): void {
    if (event.type === "fire") {
      if (event.turret !== this.player.gun) return;
      this.magazine.spend();
      this.tally.shots++;
      return;
    }
    for (const tile of this.#town.batter(event)) this.#report({ type: "breached", tile });
    for (const { body, damage } of event.type === "hit" ? [event] : (event.splash ?? [])) {
      if (body.data?.isAlive) this.#noteBlow(body.data, damage);
    }
  }

  /** The world has taken the damage off already. */
  #noteBlow(unit: Unit, damage: number): void {
    let amount = damage;
    if (unit === this.player) {
      amount = this.outcome ? 0 : Math.min(damage, WORST_BLOW);
      unit.body.health += damage - amount;
      this.tally.damageTaken += Math.max(0, amount + Math.min(0, unit.body.health));
    }
    if (amount > 0) this.#report({ type: "damaged", unit, amount });
    if (unit.health > 0) return;
    unit.wreck();
    this.#report({ type: "destroyed", unit });
    if (unit === this.player || this.enemies.length === 0) {
      this.outcome ??= { won: this.player.isAlive, time: this.world.time };
    }
  }

  #collect(crate: Crate): void {
    const { player } = this;
    if (crate.kind === "ammunition") this.magazine.restock();
    else if (player.health === player.blueprint.health) return;
    else player.body.health = Math.min(player.blueprint.health, player.health + REPAIR);
    this.crates = this.crates.filter((other) => other !== crate);
    this.#report({ type: "collected", crate });
  }
}
