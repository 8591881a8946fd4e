import { Contact, Path } from "../collision/contact.js";
import { Geometry } from "../collision/geometry.js";
import { BaseShape, type ShapeDescription } from "../collision/shape.js";
import { TileData, type TileVersion } from "../collision/tile-data.js";
import { checkList, checkOptions, checkPositive, checkWhole, refuse } from "../input/checks.js";
import { LARGEST_LENGTH, MOST_TILES } from "../input/limits.js";
import { Vec } from "../math/vec.js";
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

/** Four tiles to a hexadecimal digit, the first in its lowest bit. */
function toDigits(solid: Uint8Array): string {
  const digit = (at: number): number => solid[at] | (solid[at + 1] << 1) | (solid[at + 2] << 2) | (solid[at + 3] << 3);
  return Array.from({ length: Math.ceil(solid.length / 4) }, (_, index) => digit(4 * index).toString(16)).join("");
}

/** Makes a tile map from its description in a save. */
export function tilesFromDescription({ kind: _, solid: digits, ...size }: ShapeDescription): Tiles {
  const count = checkWhole("tiles: columns × rows", Number(size.columns) * Number(size.rows), 1, MOST_TILES);
  if (typeof digits !== "string" || digits.length !== Math.ceil(count / 4) || /[^0-9a-f]/.test(digits)) {
    refuse("tiles: solid", `${Math.ceil(count / 4)} hexadecimal digits`, digits);
  }
  const solid = new Uint8Array(count).map((_, index) => (Number.parseInt(digits[index >> 2], 16) >> (index & 3)) & 1);
  return tiles({ ...(size as unknown as TilesOptions), solid });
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
  readonly #cells: TileData;
  #drawn: { readonly version: TileVersion; readonly lines: Vector[][] } | undefined;

  /** @internal */
  constructor(grid: TileGrid) {
    const corner = new Vec().set(grid.columns * grid.tileWidth, grid.rows * grid.tileHeight, 0);
    const { columns, rows, tileWidth, tileHeight, solid } = grid;
    const cells = new TileData(solid);
    const geometry = new Geometry(grid, new Vec(), corner, { tiles: cells, primitives: solid.length });
    super("tiles", geometry, () => ({ kind: "tiles", columns, rows, tileWidth, tileHeight, solid: toDigits(solid) }));
    this.#cells = cells;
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

  /** Builds or knocks down a tile, for every body that has this shape, in every world. */
  setSolid(column: number, row: number, solid: boolean | number): void {
    const index = this.#indexOf("setSolid", column, row);
    if (!isSolidity(solid)) refuseSolidity("setSolid: solid", solid);
    this.#cells.callbacks?.checkIdle("setSolid");
    this.#cells.edit(index, solid ? 1 : 0);
  }

  /** The sides of solid tiles that face empty ones, for drawing. */
  outlines(): readonly (readonly Vector[])[] {
    const { version } = this.#cells;
    if (this.#drawn?.version === version) return this.#drawn.lines;
    const lines: Vector[][] = [];
    const everywhere = new Path();
    everywhere.radius = this.geometry.reach;
    this.#grid.visitEdges(everywhere, new Contact(), (_path, { a, b }) => {
      lines.push([a, b].map(({ x, y }) => ({ x, y })));
      return false;
    });
    this.#drawn = { version, lines };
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
