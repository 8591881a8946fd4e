import type { Vector } from "gunnery/2d";
import type { Gunnery, SceneObject } from "gunnery/phaser";
import type Phaser from "phaser";
import { EARTH, GRASS, HEIGHT, MAP, PLANK, ROCK, type Round, SPLASH, TILE, WIDTH } from "./rules.js";

export type Ground = Phaser.Tilemaps.TilemapLayer;

export function addGround(scene: Phaser.Scene, gunnery: Gunnery<SceneObject, Round>): Ground {
  const tileAt = (mark: string, x: number, y: number): number =>
    ({ "#": MAP[y - 1]?.[x] === "#" ? EARTH : GRASS, X: ROCK, "=": PLANK })[mark] ?? -1;
  const data = MAP.map((row, y) => [...row].map((mark, x) => tileAt(mark, x, y)));
  const map = scene.make.tilemap({ data, tileWidth: TILE, tileHeight: TILE });
  const ground = map.createLayer(0, map.addTilesetImage("tiles") ?? []) as Ground;
  ground.setCollision([GRASS, EARTH, ROCK]);
  // A tile that collides only on top is one-way for feet, and so for shells too.
  ground.forEachTile((tile) => tile.index === PLANK && tile.setCollision(false, false, true, false));
  gunnery.addTilemapLayer(ground);
  scene.physics.world.setBounds(0, -HEIGHT, WIDTH, 2 * HEIGHT);
  return ground;
}

/**
 * Digs a crater, and returns the centre of each tile that it removed. The adapter sees that the tiles have gone, and so
 * do the guns and any grenade that lay on them.
 */
export function dig(ground: Ground, gunnery: Gunnery<SceneObject, Round>, position: Vector): Vector[] {
  const removed: Vector[] = [];
  for (const touch of gunnery.world.overlap({ position, radius: 0.6 * SPLASH })) {
    const { tile } = gunnery.identify(touch);
    if (tile?.index !== GRASS && tile?.index !== EARTH) continue;
    ground.removeTileAt(tile.x, tile.y);
    removed.push({ x: tile.getCenterX(), y: tile.getCenterY() });
  }
  return removed;
}
