import { collisionOutlinesOfTile, type Tile, type TileLayer } from "./tile-outlines.js";

/** Names that games give the tile property which they pass to `setCollisionByProperty`. */
const COLLISION_PROPERTY = /^(is_?)?(collid|collision|solid)/i;

/**
 * Which tiles are walls while none of a layer's tiles collides. Phaser keeps no trace of a `setCollisionByProperty`
 * that matched nothing, so this has to tell a layer of walls whose game uses no physics from a floor.
 */
export function unmarkedWallsOf({ layer, tilemap }: TileLayer): (tile: Tile) => boolean {
  const names = tilemap.tilesets
    .flatMap(({ tileProperties }) => Object.values(tileProperties ?? {}).flatMap(Object.keys))
    .filter((name) => COLLISION_PROPERTY.test(name));
  const marks = [...new Set(names)];
  if (marks.length > 0) return (tile) => marks.some((name) => tile.properties?.[name]);
  const hasShapes = (tile: Tile | null): boolean =>
    tile !== null && tile.index >= 0 && collisionOutlinesOfTile(tile).length > 0;
  if (layer.data.some((row) => row.some(hasShapes))) return hasShapes;
  const isFloor = layer.data.length > 0 && layer.data.every((row) => row.every((tile) => tile && tile.index >= 0));
  return () => !isFloor;
}
