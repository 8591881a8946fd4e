import type { Vector, WorldEvent } from "gunnery/2d";
import { distance } from "../../common/vectors.js";
import { armour } from "./armour.js";
import type { Side, UnitKind } from "./blueprints.js";
import type { Level, Placement } from "./level.js";
import type { Magazine } from "./magazine.js";
import type { Round } from "./rounds.js";
import { Town } from "./town.js";
import { type BattleWorld, Unit } from "./unit.js";

export interface Crate {
  kind: "repairs" | "ammunition";
  position: Vector;
}

/** What the rules made of a step, for whoever shows the battle. */
export type News =
  | { type: "damaged"; unit: Unit; amount: number }
  | { type: "destroyed"; unit: Unit; by?: Unit }
  | { type: "breached"; tile: number }
  | { type: "collected"; crate: Crate };

/** A battle as one player has it, alone or online: all that the view and the controls need. */
export interface Viewpoint extends Pick<Battlefield, "world" | "level" | "town" | "units" | "crates"> {
  readonly player: Unit;
  /** Those that are still fighting. */
  readonly enemies: Unit[];
  readonly magazine: Magazine;
  readonly tally: { shots: number };
}

const REPAIR = 40;
const PICKUP_REACH = 36;

export function unitsOf({ spawns }: Level): Placement<UnitKind>[] {
  return spawns.filter(
    (spawn): spawn is Placement<UnitKind> => spawn.kind !== "repairs" && spawn.kind !== "ammunition",
  );
}

/** A level's town, units and crates, and the rules for them that every kind of battle has. */
export class Battlefield {
  readonly world: BattleWorld;
  readonly level: Level;
  readonly town: Town;
  /** In the map's order. */
  readonly units: Unit[] = [];
  crates: Crate[];
  #sideOf: ((place: Vector) => Side) | undefined;

  /** Without `sideOf`, the player's tank stands alone against all else. */
  constructor(world: BattleWorld, level: Level, sideOf?: (place: Vector) => Side) {
    this.world = world;
    this.level = level;
    this.#sideOf = sideOf;
    world.resolveHit = armour;
    this.town = new Town(world, level);
    for (const index of unitsOf(level).keys()) this.replace(index);
    this.crates = level.spawns.flatMap(({ kind, x, y }) =>
      kind === "repairs" || kind === "ammunition" ? [{ kind, position: { x, y } }] : [],
    );
  }

  /** Those that are still fighting it. */
  enemiesOf({ side }: Unit): Unit[] {
    return this.units.filter((unit) => unit.isAlive && unit.side !== undefined && unit.side !== side);
  }

  /** Call it with each event of the world. */
  resolve(event: WorldEvent<Unit, Round>): void {
    if (event.type === "fire") return;
    for (const tile of this.town.batter(event)) this.report({ type: "breached", tile });
    for (const { body, damage } of event.type === "hit" ? [event] : (event.splash ?? [])) {
      const unit = body.data;
      if (!unit?.isAlive) continue;
      if (damage > 0) this.report({ type: "damaged", unit, amount: damage });
      if (unit.health === 0) this.destroy(unit, event.owner?.data);
    }
  }

  /** Puts a new unit where the map has that one. */
  protected replace(index: number): Unit {
    const placement = unitsOf(this.level)[index];
    const crew = placement.kind === "player" ? "veterans" : this.level.crews;
    const side = placement.kind === "fuel" ? undefined : this.#sideOf?.(placement);
    this.units[index] = new Unit(this.world, placement, crew, side);
    return this.units[index];
  }

  protected destroy(unit: Unit, by?: Unit): void {
    unit.wreck();
    this.report({ type: "destroyed", unit, by });
  }

  protected collectCrates(tank: Unit, restock: () => void): void {
    for (const crate of this.crates) {
      if (distance(crate.position, tank.position) >= PICKUP_REACH) continue;
      if (crate.kind === "ammunition") restock();
      else if (tank.health === tank.blueprint.health) continue;
      else tank.body.health = Math.min(tank.blueprint.health, tank.health + REPAIR);
      this.crates = this.crates.filter((other) => other !== crate);
      this.report({ type: "collected", crate });
    }
  }

  protected report(_news: News): void {}
}
