import { box, circle, polyline, type Tiles, tiles, type Vector, type WorldEvent } from "gunnery/2d";
import { BUILDING, LOW, WALL } from "./layers.js";
import type { Level } from "./level.js";
import type { Round } from "./rounds.js";
import type { BattleWorld, Unit } from "./unit.js";

/** A burst brings down the walls within this share of its splash. */
const BREACH = 0.5;

export function tileCentre({ columns, tileSize }: Level, tile: number): Vector {
  return { x: ((tile % columns) + 0.5) * tileSize, y: (Math.floor(tile / columns) + 0.5) * tileSize };
}

/** A level's scenery as bodies in the world. Of these, only the brick walls can be shot away. */
export class Town {
  #world: BattleWorld;
  #level: Level;
  #walls: Tiles;

  constructor(world: BattleWorld, level: Level) {
    this.#world = world;
    this.#level = level;
    const { columns, rows, tileSize, width, height } = level;
    const grid = { columns, rows, tileWidth: tileSize, tileHeight: tileSize };
    this.#walls = tiles({ ...grid, solid: level.walls });
    world.addBody({ shape: this.#walls, layer: WALL });
    world.addBody({ shape: tiles({ ...grid, solid: level.ground.map((ground) => ground === "water") }), layer: LOW });
    const corner = { x: 0, y: 0 };
    const edge = polyline([corner, { x: width, y: 0 }, { x: width, y: height }, { x: 0, y: height }, corner]);
    world.addBody({ shape: edge, layer: LOW });
    for (const structure of level.structures) {
      const shape = structure.isRound ? circle(structure.width / 2) : box(structure.width, structure.height);
      world.addBody({ shape, position: structure, rotation: structure.angle, layer: BUILDING });
    }
  }

  /** Knocks down the walls that a shell's hit or burst breaks, and returns their tiles. */
  batter(event: WorldEvent<Unit, Round>): number[] {
    return this.#wallsStruck(event).filter((tile) => this.breach(tile));
  }

  isStanding(tile: number): boolean {
    return this.#walls.isSolid(...this.#cellOf(tile));
  }

  /** Knocks down one tile of wall, and says whether it was standing. */
  breach(tile: number): boolean {
    if (!this.isStanding(tile)) return false;
    this.#walls.setSolid(...this.#cellOf(tile), false);
    return true;
  }

  #cellOf(tile: number): [column: number, row: number] {
    return [tile % this.#level.columns, Math.floor(tile / this.#level.columns)];
  }

  #wallsStruck(event: WorldEvent<Unit, Round>): number[] {
    const { position, data } = event;
    if (event.type === "fire" || data.name === "light") return [];
    if (event.splash) {
      return this.#world.overlap({ position, radius: BREACH * data.splash, mask: WALL }).map(({ part }) => part);
    }
    return event.type === "hit" && event.outcome === "stop" && event.body.layer === WALL ? [event.part] : [];
  }
}
