import { type Body, type Tiles, tiles, type Vector, type World } from "../2d/index.js";
import { checkOptionalFunction, naming } from "../adapter/refusals.js";
import { checkOptions } from "../input/checks.js";
import { isNear, isSameMap, mapPoint } from "./affine.js";
import { centred, type Figure, mapFigure } from "./figure.js";
import { isSamePose, type Placement, placementOf, poseOf } from "./placement.js";
import { figuresOfTile, fillsCell, signatureOf, type Tile, type TileLayer } from "./tile-figures.js";
import type { CommonBodyOptions, Struck, TileLayerOptions } from "./types.js";

/** Phaser announces no edits, so we look for them, at this many cells a frame whatever the size of the map. */
const CELLS_PER_FRAME = 16_384;

/** The body for one figure of a tile that is not a plain full cell, and its place in the grid's frame. */
interface Piece<B> {
  readonly body: Body<B>;
  readonly offset: Vector;
}

/** Keeps bodies on a tile layer: one grid for all its plain tiles, and pieces for those with shapes of their own. */
export class TileLayerBody<B> {
  readonly body: Body<B>;
  readonly #world: Pick<World<B>, "addBody">;
  readonly #layer: TileLayer;
  readonly #filter: ((tile: Tile) => boolean) | undefined;
  readonly #register: (body: Body<B>, identify: (part: number) => Struck) => void;
  readonly #pieces = new Map<number, Piece<B>[]>();
  /** For each cell, the signature of the tile that it was built for, or 0 if it is open. */
  readonly #built: Float64Array;
  /** The cells most likely to be edited next. */
  readonly #justHit = new Set<number>();
  #placement: Placement;
  #grid: Tiles;
  #shared: CommonBodyOptions<B> | undefined;
  #nextCell = 0;
  #hasCollision = false;

  constructor(
    world: Pick<World<B>, "addBody">,
    layer: TileLayer,
    options: TileLayerOptions<B>,
    register: (body: Body<B>, identify: (part: number) => Struck) => void,
  ) {
    checkOptions("addTilemapLayer", options, ["team", "layer", "data", "filter"]);
    const { filter, ...bodyOptions } = options;
    checkOptionalFunction("addTilemapLayer: filter", filter);
    this.#world = world;
    this.#layer = layer;
    this.#filter = filter;
    this.#register = register;
    this.#placement = this.placement;
    this.#grid = this.#emptyGrid();
    this.#built = new Float64Array(layer.layer.width * layer.layer.height);
    const { position, rotation } = this.#placement;
    this.body = world.addBody({ ...bodyOptions, position, rotation, shape: this.#grid });
    register(this.body, (cell) => this.#identify(cell));
    try {
      this.#read(this.#built.length);
    } catch (error) {
      this.remove();
      throw error;
    }
  }

  /** Where the layer is now. Phaser draws it unturned, whatever its own rotation. */
  get placement(): Placement {
    // Phaser 3, which has pipelines, also draws it as if it were in no Container.
    const isLoose = "pipeline" in this.#layer;
    return placementOf(isLoose ? Object.create(this.#layer, { parentContainer: {} }) : this.#layer, 0);
  }

  follow(): void {
    this.#place("moveTo");
    this.#shareSettings();
    for (const cell of this.#justHit) this.#readCell(cell);
    this.#justHit.clear();
    this.#read(Math.min(CELLS_PER_FRAME, this.#built.length));
  }

  refresh(): void {
    this.#place("teleport");
    this.#read(this.#built.length);
  }

  remove(): void {
    for (const cell of this.#pieces.keys()) this.#clearPieces(cell);
    this.body.remove();
  }

  /** The game holds only the grid's body, so what it sets there must reach the pieces. */
  #shareSettings(): void {
    const { team, layer, data } = this.body;
    const shared = this.#shared;
    if (shared && shared.team === team && shared.layer === layer && shared.data === data) return;
    this.#shared = { team, layer, data };
    for (const { body } of [...this.#pieces.values()].flat()) Object.assign(body, this.#shared);
  }

  #identify(cell: number): Struck {
    const tile = this.#tileAt(cell);
    if (tile) this.#justHit.add(cell);
    return { object: this.#layer, tile };
  }

  #place(move: "moveTo" | "teleport"): void {
    const before = this.#placement;
    this.#placement = this.placement;
    const { position, rotation, stretch } = this.#placement;
    if (move === "teleport" || !isSamePose(before, this.#placement)) {
      this.body[move](position, rotation);
      for (const { body, offset } of [...this.#pieces.values()].flat()) body[move](this.#placeOf(offset), rotation);
    }
    if (isSameMap(before.stretch, stretch)) return;
    this.#grid = this.#emptyGrid();
    this.body.shape = this.#grid;
    this.#built.fill(Number.NaN);
    this.#read(this.#built.length);
  }

  /** A grid cannot be mirrored or sheared; in a layer that is, every tile is a piece. */
  get #isGridUsable(): boolean {
    const { a, b, c, d } = this.#placement.stretch;
    return a > 0 && d > 0 && isNear(b, 0) && isNear(c, 0);
  }

  #emptyGrid(): Tiles {
    const { width: columns, height: rows, tileWidth, tileHeight } = this.#layer.layer;
    const { a, d } = this.#isGridUsable ? this.#placement.stretch : { a: 1, d: 1 };
    const solid = new Uint8Array(columns * rows);
    return tiles({ columns, rows, tileWidth: tileWidth * a, tileHeight: tileHeight * d, solid });
  }

  #read(count: number): void {
    const hadCollision = this.#hasCollision;
    this.#hasCollision ||= this.#layer.layer.collideIndexes.length > 0;
    for (let left = count; left > 0; left--) {
      this.#readCell(this.#nextCell);
      this.#nextCell = (this.#nextCell + 1) % this.#built.length;
    }
    // The first sign of collision opens every tile that does not collide.
    if (this.#hasCollision !== hadCollision) this.#read(this.#built.length);
  }

  #readCell(cell: number): void {
    const tile = this.#tileAt(cell);
    const wall = tile && this.#isWall(tile) ? tile : undefined;
    const signature = wall ? signatureOf(wall) : 0;
    if (signature === this.#built[cell]) return;

    const figures = wall ? figuresOfTile(wall) : [];
    const isPlain = wall !== undefined && this.#isGridUsable && figures.some((figure) => fillsCell(figure, wall));
    const { columns } = this.#grid;
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    this.#clearPieces(cell);
    this.#grid.setSolid(column, row, isPlain);
    if (!isPlain && figures.length > 0) {
      naming(
        () => `tile (${column}, ${row}) of "${this.#layer.layer.name}"`,
        () => this.#addPieces(cell, figures),
      );
    }
    this.#built[cell] = signature;
  }

  #isWall(tile: Tile): boolean {
    if (this.#filter) return this.#filter(tile);
    this.#hasCollision ||= tile.collides;
    return tile.collides || !this.#hasCollision;
  }

  #tileAt(cell: number): Tile | undefined {
    const { data, width } = this.#layer.layer;
    const tile = data[Math.floor(cell / width)]?.[cell % width];
    return tile && tile.index >= 0 ? tile : undefined;
  }

  #addPieces(cell: number, figures: Figure[]): void {
    const { team, layer, data } = this.body;
    const { rotation, stretch } = this.#placement;
    const pieces: Piece<B>[] = [];
    this.#pieces.set(cell, pieces);
    for (const figure of figures) {
      const { position: offset, shape } = centred(mapFigure(stretch, figure));
      const body = this.#world.addBody({ team, layer, data, shape, rotation, position: this.#placeOf(offset) });
      this.#register(body, () => this.#identify(cell));
      pieces.push({ body, offset });
    }
  }

  #clearPieces(cell: number): void {
    for (const { body } of this.#pieces.get(cell) ?? []) body.remove();
    this.#pieces.delete(cell);
  }

  #placeOf(offset: Vector): Vector {
    return mapPoint(poseOf(this.#placement), offset);
  }
}
