import { Contact, Path } from "../collision/contact.js";
import { Geometry } from "../collision/geometry.js";
import { checkList, checkOptions, checkPositive, checkWhole, refuse } from "../input/checks.js";
import { LARGEST_LENGTH, MOST_TILES } from "../input/limits.js";
import { Vec } from "../math/vec.js";
import { BaseShape } from "../world/shape.js";
import { TileGrid } from "./tile-grid.js";
import type { Shape, Vector } from "./types.js";

/** The options of `tiles`. */
export interface TilesOptions {
  /** Tiles along x. */
  columns: number;
  /** Tiles along y. */
  rows: number;
  /** In the game's unit of length. */
  tileWidth: number;
  /** In the game's unit of length. */
  tileHeight: number;
  /** One for each tile, in row order: true or a number above 0 is solid. */
  solid: ArrayLike<boolean | number>;
}

function isSolidity(value: unknown): boolean {
  return typeof value === "boolean" || (typeof value === "number" && value >= 0 && value < Infinity);
}

function refuseSolidity(name: string, value: unknown): never {
  refuse(name, "true, false or a number of 0 or more", value);
}

/** A grid of solid and empty tiles, with its corner at the body's origin. */
export class Tiles extends BaseShape<"tiles"> implements Shape {
  /** Always 2. */
  readonly dimensions = 2;
  /** Tiles along x. */
  readonly columns: number;
  /** Tiles along y. */
  readonly rows: number;
  /** In the game's unit of length. */
  readonly tileWidth: number;
  /** In the game's unit of length. */
  readonly tileHeight: number;
  readonly #grid: TileGrid;
  #lines: Vector[][] | undefined;

  /** @internal */
  constructor(grid: TileGrid) {
    const corner = new Vec().set(grid.columns * grid.tileWidth, grid.rows * grid.tileHeight, 0);
    super("tiles", new Geometry(grid, new Vec(), corner, { editable: true, parts: grid.solid.length }));
    this.columns = grid.columns;
    this.rows = grid.rows;
    this.tileWidth = grid.tileWidth;
    this.tileHeight = grid.tileHeight;
    this.#grid = grid;
  }

  /** Whether that tile stops shells. */
  isSolid(column: number, row: number): boolean {
    return this.#grid.solid[this.#indexOf("isSolid", column, row)] > 0;
  }

  /** Builds or knocks down a tile, for every body that has this shape. */
  setSolid(column: number, row: number, solid: boolean | number): void {
    const index = this.#indexOf("setSolid", column, row);
    if (!isSolidity(solid)) refuseSolidity("setSolid: solid", solid);
    this.#grid.solid[index] = solid ? 1 : 0;
    this.#lines = undefined;
  }

  /** The sides of solid tiles that face empty ones, for drawing. */
  outlines(): readonly (readonly Vector[])[] {
    if (this.#lines) return this.#lines;
    const lines: Vector[][] = [];
    const everywhere = new Path();
    everywhere.radius = this.geometry.reach;
    this.#grid.visitEdges(everywhere, new Contact(), (_path, { a, b }) => {
      lines.push([a, b].map(({ x, y }) => ({ x, y })));
      return false;
    });
    this.#lines = lines;
    return lines;
  }

  #indexOf(call: string, column: number, row: number): number {
    return (
      checkWhole(`${call}: column`, column, 0, this.columns - 1) +
      this.columns * checkWhole(`${call}: row`, row, 0, this.rows - 1)
    );
  }
}

/** A grid of tiles, with its corner at the body's origin. Tiles that touch, even at a corner, leave no gap. */
export function tiles(options: TilesOptions): Tiles {
  checkOptions("tiles", options, ["columns", "rows", "tileWidth", "tileHeight", "solid"]);
  const columns = checkWhole("tiles: columns", options.columns, 1, MOST_TILES);
  const rows = checkWhole("tiles: rows", options.rows, 1, MOST_TILES);
  const count = checkWhole("tiles: columns × rows", columns * rows, 1, MOST_TILES);
  const tileWidth = checkPositive("tiles: tileWidth", options.tileWidth, LARGEST_LENGTH / columns);
  const tileHeight = checkPositive("tiles: tileHeight", options.tileHeight, LARGEST_LENGTH / rows);
  const given = checkList("tiles: solid", options.solid, count, count);
  const solid = new Uint8Array(count);
  for (let index = 0; index < count; index++) {
    if (!isSolidity(given[index])) refuseSolidity(`tiles: solid[${index}]`, given[index]);
    solid[index] = given[index] ? 1 : 0;
  }
  return new Tiles(new TileGrid(columns, rows, tileWidth, tileHeight, solid));
}
