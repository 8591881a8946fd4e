import type Phaser from "phaser";
import type { Vector } from "../2d/index.js";
import { compose, isNear, scale, shift, turn } from "../adapter/flat/affine.js";
import { framed, mapOutline, type Outline } from "../adapter/flat/outline.js";
import { collisionOutlinesOf } from "./tiled-outline.js";

export type Tile = Phaser.Tilemaps.Tile;
/** What `map.createLayer` makes. Phaser 4 has two kinds, and Phaser 3 has no name for what they share. */
export type TileLayer = NonNullable<ReturnType<Phaser.Tilemaps.Tilemap["createLayer"]>>;

/** A GPU layer has one tileset, and does not tell its tiles. */
function tilesetOf(tile: Tile): Phaser.Tilemaps.Tileset | undefined {
  const drawnWith = [tile.tilemapLayer?.tileset ?? [], tile.tilemap?.tilesets ?? []].flat();
  return tile.tileset ?? drawnWith.find((tileset) => tileset?.containsTileIndex(tile.index));
}

/** The shapes that were drawn for a tile in Tiled's collision editor. */
export function collisionOutlinesOfTile(tile: Tile): Outline[] {
  return collisionOutlinesOf(tilesetOf(tile), tile.index);
}

/** What stops shells in one tile, in the layer's unscaled pixels, placed as Phaser draws it. */
export function outlinesOfTile(tile: Tile): Outline[] {
  const { tilemapLayer } = tile;
  const tileset = tilesetOf(tile);
  const width = tileset?.tileWidth ?? tile.width;
  const height = tileset?.tileHeight ?? tile.height;
  // Phaser does not scale a tileset's offset with the layer.
  const offsetX = (tileset?.tileOffset.x ?? 0) / (tilemapLayer?.scaleX || 1);
  const offsetY = (tileset?.tileOffset.y ?? 0) / (tilemapLayer?.scaleY || 1);
  const toLayer = compose(
    shift(tile.pixelX + width / 2 - offsetX, tile.pixelY + height / 2 - offsetY),
    turn(tile.rotation),
    scale(tile.flipX ? -1 : 1, tile.flipY ? -1 : 1),
    shift(-width / 2, -height / 2),
  );
  const shapes = collisionOutlinesOf(tileset, tile.index);
  return (shapes.length > 0 ? shapes : [framed("rectangle", width, height)]).map((outline) =>
    mapOutline(toLayer, outline),
  );
}

/** True if the outline is exactly the tile's cell, so that the layer's grid can stand for it. */
export function fillsCell({ kind, map }: Outline, tile: Tile): boolean {
  const { tileWidth, tileHeight } = tile.layer;
  return (
    kind === "rectangle" &&
    isNear(map.a * map.b, 0) &&
    isNear(map.c * map.d, 0) &&
    isNear(Math.abs(map.a) + Math.abs(map.c), tileWidth / 2) &&
    isNear(Math.abs(map.b) + Math.abs(map.d), tileHeight / 2) &&
    isNear(map.x, (tile.x + 0.5) * tileWidth) &&
    isNear(map.y, (tile.y + 0.5) * tileHeight)
  );
}

const WAYS = [
  ["collideUp", { x: 0, y: -1 }],
  ["collideDown", { x: 0, y: 1 }],
  ["collideLeft", { x: -1, y: 0 }],
  ["collideRight", { x: 1, y: 0 }],
] as const;

/** Which of `WAYS` is the only side on which the tile collides, or −1. */
function wayIndexOf(tile: Tile): number {
  const sides = +tile.collideUp + +tile.collideDown + +tile.collideLeft + +tile.collideRight;
  return sides === 1 ? WAYS.findIndex(([side]) => tile[side]) : -1;
}

/** The direction that a one-way tile bindings, such as up for a platform. */
export function oneWayOf(tile: Tile): Vector | undefined {
  return WAYS[wayIndexOf(tile)]?.[1];
}

/** A number above 0 that changes with the tile's index, way, flips or rotation, each of which has a range of its own. */
export function signatureOf(tile: Tile): number {
  const flips = (tile.flipX ? 32 : 0) + (tile.flipY ? 16 : 0);
  return (tile.index * 8 + wayIndexOf(tile) + 1) * 64 + flips + 8 + (tile.rotation % (2 * Math.PI));
}

export function checkTileLayer(layer: TileLayer | null): asserts layer is TileLayer {
  if (!Array.isArray(layer?.layer?.data)) {
    throw new TypeError(
      `addTilemapLayer: wants the result of map.createLayer(name, tilesets), but got ${String(layer?.type ?? layer)}. ` +
        "Check that the map has loaded, and the name against map.getTileLayerNames(). Phaser drops compressed " +
        'layers: in the map\'s properties in Tiled, set "Tile Layer Format" to CSV. ' +
        'Nor can it use an external tileset: turn on "Embed tilesets" in the export options',
    );
  }
  // Phaser.Tilemaps.Orientation.ORTHOGONAL
  if (layer.layer.orientation !== 0) {
    throw new RangeError(
      `addTilemapLayer: "${layer.layer.name}" is isometric, staggered or hexagonal, and only orthogonal layers ` +
        "can be read; add its walls with world.addBody",
    );
  }
}
