import type { HitEvent, Vector, WorldEvent } from "gunnery/2d";
import { distance } from "../../common/vectors.js";
import { HALT } from "./driver.js";
import { drive, squeezeTo } from "./driving.js";
import { Garrison } from "./garrison.js";
import { STOPS_SHELLS, WALL } from "./layers.js";
import type { Level } from "./level.js";
import { Magazine } from "./magazine.js";
import { FUEL_BLAST, type Round } from "./rounds.js";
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
    this.#town = new Town(world, level);
    for (const spawn of level.spawns) {
      const { kind, x, y } = spawn;
      if (kind === "repairs" || kind === "ammunition") this.crates.push({ kind, position: { x, y } });
      else this.units.push(new Unit(world, { ...spawn, kind }, level.veterans || kind === "player"));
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
      this.magazine.load(player, obeyed.aim);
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
    const round = event.data;
    if (!round) return;
    if (event.type === "hit") this.#strike(event, round);
    else if (event.type === "expire" && round.splash > 0) this.#blast(event.position, round);
    else if (event.type === "fire" && event.turret === this.player.gun) {
      this.magazine.spend();
      this.tally.shots++;
    }
  }

  #strike({ body, localPoint, part, outcome }: HitEvent<Unit, Round>, round: Round): void {
    if (body.data) this.#damage(body.data, round.damage * body.data.weakness(localPoint));
    else if (body.layer === WALL && outcome === "stop" && round.name !== "light") this.#breach(part);
  }

  #blast(position: Vector, { damage, splash }: Pick<Round, "damage" | "splash">): void {
    const reached = this.world.blast({ position, radius: splash, mask: STOPS_SHELLS });
    for (const tile of this.#town.wallsNear(position, splash * 0.8)) this.#breach(tile);
    for (const { body, distance, covered } of reached) {
      if (body.data && !covered) this.#damage(body.data, damage * (1 - distance / splash / 2));
    }
  }

  #breach(tile: number): void {
    if (this.#town.breach(tile)) this.#report({ type: "breached", tile });
  }

  #damage(unit: Unit, damage: number): void {
    if (!unit.isAlive || (this.outcome && unit === this.player)) return;
    const amount = Math.min(unit.health, Math.round(damage), unit === this.player ? WORST_BLOW : Infinity);
    unit.health -= amount;
    if (unit === this.player) this.tally.damageTaken += amount;
    this.#report({ type: "damaged", unit, amount });
    if (unit.isAlive) return;
    unit.wreck();
    this.#report({ type: "destroyed", unit });
    if (unit === this.player || this.enemies.length === 0) {
      this.outcome ??= { won: this.player.isAlive, time: this.world.time };
    }
    if (unit.kind === "fuel") this.#blast(unit.position, FUEL_BLAST);
  }

  #collect(crate: Crate): void {
    const { player } = this;
    if (crate.kind === "ammunition") this.magazine.restock();
    else if (player.health === player.blueprint.health) return;
    else player.health = Math.min(player.blueprint.health, player.health + REPAIR);
    this.crates = this.crates.filter((other) => other !== crate);
    this.#report({ type: "collected", crate });
  }
}
