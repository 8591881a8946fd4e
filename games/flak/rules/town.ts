import { box, circle, polyline, type Tiles, tiles, type Vector } from "gunnery/2d";
import { distance } from "../../common/vectors.js";
import { BUILDING, LOW, WALL } from "./layers.js";
import type { Level } from "./level.js";
import type { BattleWorld } from "./unit.js";

export function tileCentre({ columns, tileSize }: Level, tile: number): Vector {
  return { x: ((tile % columns) + 0.5) * tileSize, y: (Math.floor(tile / columns) + 0.5) * tileSize };
}

/** A level's scenery as bodies in the world. Of these, only the brick walls can be shot away. */
export class Town {
  #level: Level;
  #walls: Tiles;

  constructor(world: BattleWorld, level: Level) {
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

  /** Knocks down one tile of wall, and says whether it was standing. */
  breach(tile: number): boolean {
    const column = tile % this.#level.columns;
    const row = Math.floor(tile / this.#level.columns);
    if (!this.#walls.isSolid(column, row)) return false;
    this.#walls.setSolid(column, row, false);
    return true;
  }

  /** The tiles within `radius` of a point on which a wall was built. */
  wallsNear(point: Vector, radius: number): number[] {
    return this.#level.walls.flatMap((isWall, tile) =>
      isWall && distance(point, tileCentre(this.#level, tile)) < radius ? [tile] : [],
    );
  }
}
