import { type Flat, type Tiles, tiles } from "../2d/index.js";
import type { GeneratedPartSet, ShapeReader } from "../adapter/binding.js";
import type { Options } from "../adapter/core.js";
import { checkOptionalFunction, withErrorContext } from "../adapter/errors.js";
import type { FlatAccessor } from "../adapter/flat/accessor.js";
import { type Affine, IDENTITY, isNear, isSameMap, scale } from "../adapter/flat/affine.js";
import { centred, mapOutline } from "../adapter/flat/outline.js";
import type { FlatTransform } from "../adapter/flat/transform.js";
import type { ScenePose } from "../adapter/poses.js";
import type { PhaserObject } from "./scene-object.js";
import { fillsCell, oneWayOf, outlinesOfTile, signatureOf, type Tile, type TileLayer } from "./tile-outlines.js";
import { unmarkedWallsOf } from "./walls.js";

/** Phaser announces no edits, so we look for them, at this many cells a frame whatever the size of the map. */
const CELLS_PER_FRAME = 16_384;

/** A tile layer's walls: one grid for all its plain tiles, and generated parts for those that are shaped or one-way. */
export class TileLayerReader implements ShapeReader<Flat> {
  readonly #layer: TileLayer;
  readonly #accessor: FlatAccessor<PhaserObject>;
  readonly #filter: ((tile: Tile) => boolean) | undefined;
  readonly #isUnmarkedWall: (tile: Tile) => boolean;
  /** For each cell, the signature of the tile that it was built for, 0 if it is open, or NaN if that is not known. */
  readonly #built: Float64Array;
  /** By a tile's signature, whether the grid can stand for it. */
  readonly #isPlain = new Map<number, boolean>();
  /** The cells most likely to be edited next. */
  readonly #justHit = new Set<number>();
  #transform: FlatTransform;
  #stretch: Affine = IDENTITY;
  #ownScale: Affine = IDENTITY;
  #grid: Tiles | undefined;
  #nextCell = 0;
  #mustReadAll = true;
  #hasCollision = false;

  constructor(layer: TileLayer, accessor: FlatAccessor<PhaserObject>, { filter, shape }: Options) {
    if (shape !== undefined) throw new TypeError('there is no option "shape" for a tile layer');
    checkOptionalFunction("filter", filter);
    this.#layer = layer;
    this.#accessor = accessor;
    this.#filter = filter as ((tile: Tile) => boolean) | undefined;
    this.#isUnmarkedWall = unmarkedWallsOf(layer);
    this.#built = new Float64Array(layer.layer.width * layer.layer.height);
    this.#transform = accessor.read();
  }

  read(): FlatTransform {
    this.#transform = this.#accessor.read();
    return this.#transform;
  }

  put(pose: ScenePose<Flat>): void {
    this.#accessor.put(pose);
  }

  shape(): Tiles {
    const { stretch } = this.#transform;
    // The layer's own scale moves tiles whose tileset has an offset, even where it leaves the stretch as it was.
    const ownScale = scale(this.#layer.scaleX, this.#layer.scaleY);
    if (this.#grid && isSameMap(stretch, this.#stretch) && isSameMap(ownScale, this.#ownScale)) return this.#grid;
    this.#stretch = stretch;
    this.#ownScale = ownScale;
    this.#isPlain.clear();
    this.resync();
    const { width, height, tileWidth, tileHeight } = this.#layer.layer;
    // An infinite map's empty layer has no cells at all.
    const [columns, rows] = [width || 1, height || 1];
    const solid = new Uint8Array(columns * rows);
    this.#grid = tiles({ columns, rows, tileWidth: tileWidth * stretch.a, tileHeight: tileHeight * stretch.d, solid });
    return this.#grid;
  }

  updateParts(generatedParts: GeneratedPartSet<Flat>): void {
    const cells = this.#built.length;
    const hadCollision = this.#hasCollision;
    this.#hasCollision ||= this.#layer.layer.collideIndexes.length > 0;
    for (const cell of this.#justHit) this.#readCell(cell, generatedParts);
    this.#justHit.clear();
    for (let left = this.#mustReadAll ? cells : Math.min(CELLS_PER_FRAME, cells); left > 0; left--) {
      this.#readCell(this.#nextCell, generatedParts);
      this.#nextCell = (this.#nextCell + 1) % cells;
    }
    // Once any tile collides, only such tiles are walls, so all must be judged again.
    this.#mustReadAll = this.#hasCollision !== hadCollision;
    if (this.#mustReadAll) this.updateParts(generatedParts);
  }

  invalidate(): void {
    this.#mustReadAll = true;
  }

  resync(): void {
    this.#built.fill(Number.NaN);
    this.invalidate();
  }

  identify(part: number, key: string | undefined): { tile: Tile | undefined } {
    const cell = key === undefined ? part : Number.parseInt(key, 10);
    const tile = this.#tileAt(cell);
    if (tile) this.#justHit.add(cell);
    return { tile };
  }

  #readCell(cell: number, generatedParts: GeneratedPartSet<Flat>): void {
    const tile = this.#tileAt(cell);
    const wall = tile && this.#isWall(tile) ? tile : undefined;
    const signature = wall ? signatureOf(wall) : 0;
    if (signature === this.#built[cell] || !this.#grid) return;

    const isPlain = wall !== undefined && (this.#isPlain.get(signature) ?? this.#checkPlain(wall, signature));
    const [column, row] = [cell % this.#grid.columns, Math.floor(cell / this.#grid.columns)];
    if (this.#grid.isSolid(column, row) !== isPlain) this.#grid.setSolid(column, row, isPlain);
    const outlines = wall && !isPlain ? outlinesOfTile(wall) : [];
    for (const [index, outline] of outlines.entries()) {
      withErrorContext(
        () => `tile (${column}, ${row}) of "${this.#layer.layer.name}"`,
        () => {
          const { position, shape } = centred(mapOutline(this.#stretch, outline));
          const pose = { position, rotation: 0, mirrored: false };
          generatedParts.put(`${cell} ${index}`, { shape, pose, oneWay: wall && oneWayOf(wall) });
        },
      );
    }
    for (let index = outlines.length; generatedParts.keys.size > 0 && generatedParts.drop(`${cell} ${index}`); index++);
    this.#built[cell] = signature;
  }

  /** True if the grid can stand for a tile. A grid cannot be sheared, so in a sheared layer every tile is a generated part. */
  #checkPlain(wall: Tile, signature: number): boolean {
    const isSheared = !isNear(this.#stretch.b, 0);
    const isPlain = !isSheared && !oneWayOf(wall) && outlinesOfTile(wall).some((outline) => fillsCell(outline, wall));
    this.#isPlain.set(signature, isPlain);
    return isPlain;
  }

  #isWall(tile: Tile): boolean {
    if (this.#filter) return this.#filter(tile);
    this.#hasCollision ||= tile.collides;
    return tile.collides || (!this.#hasCollision && this.#isUnmarkedWall(tile));
  }

  #tileAt(cell: number): Tile | undefined {
    const { data, width } = this.#layer.layer;
    const tile = data[Math.floor(cell / width)]?.[cell % width];
    return tile && tile.index >= 0 ? tile : undefined;
  }
}
