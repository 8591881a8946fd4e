import type Phaser from "phaser";
import { compose, isNear, scale, shift, turn } from "./affine.js";
import { type Figure, framed, mapFigure } from "./figure.js";
import { collisionFiguresOf } from "./tiled-figure.js";

export type Tile = Phaser.Tilemaps.Tile;

/** What stops shells in one tile, in the layer's unscaled pixels, placed as Phaser draws it. */
export function figuresOfTile(tile: Tile): Figure[] {
  const { tileset } = tile;
  const width = tileset?.tileWidth ?? tile.width;
  const height = tileset?.tileHeight ?? tile.height;
  const offset = tileset?.tileOffset ?? { x: 0, y: 0 };
  const toLayer = compose(
    shift(tile.pixelX + width / 2 - offset.x, tile.pixelY + height / 2 - offset.y),
    turn(tile.rotation),
    scale(tile.flipX ? -1 : 1, tile.flipY ? -1 : 1),
    shift(-width / 2, -height / 2),
  );
  const shapes = collisionFiguresOf(tileset, tile.index);
  return (shapes.length > 0 ? shapes : [framed("rectangle", width, height)]).map((figure) =>
    mapFigure(toLayer, figure),
  );
}

/** True if the figure is exactly the tile's cell, so that the layer's grid can stand for it. */
export function fillsCell({ kind, map }: Figure, tile: Tile): boolean {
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

/** A number that changes whenever `figuresOfTile` would. Never 0. */
export function signatureOf(tile: Tile): number {
  return 1 + tile.index * 256 + (tile.flipX ? 128 : 0) + (tile.flipY ? 64 : 0) + (tile.rotation % 16) + 16;
}
