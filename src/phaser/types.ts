import type Phaser from "phaser";
import type { BodyOptions, WorldEvent } from "../2d/index.js";
import type { FlatBodyOptions, FlatGunOptions } from "../adapter/flat/types.js";
import type { WithStruck } from "../adapter/types.js";
import type { SceneObject } from "./scene-object.js";

/** The engine's body options, but for those that a map says. */
export type CommonBodyOptions<B> = Omit<BodyOptions<B>, "shape" | "position" | "rotation" | "mirrored">;

/** The options of `addBody`. `data` is the object by default. */
export type ObjectBodyOptions<B, S = unknown, T = unknown> = FlatBodyOptions<SceneObject, B, S, T>;

/** The options of `addTurret`. */
export type GunOptions<B, S, T = unknown> = FlatGunOptions<SceneObject, B, S, T>;

/** The options of `addTilemapLayer`. */
export interface TileLayerOptions<B> extends CommonBodyOptions<B> {
  /** Which tiles stop shells. By default those that collide. */
  filter?: (tile: Phaser.Tilemaps.Tile) => boolean;
}

/** The options of `addObjectLayer`. */
export interface ObjectLayerOptions<B> extends CommonBodyOptions<B> {
  /** Which objects become bodies. By default all but points and text. */
  filter?: (object: Phaser.Types.Tilemaps.TiledObject) => boolean;
  /** The layer's map. With it, tile objects take their tile's collision shapes; without it, their whole picture. */
  map?: Phaser.Tilemaps.Tilemap;
}

/** The fields that name the game's own objects in a hit. All are undefined for a body that was added straight to the world. */
export interface Struck {
  /** The object or the tile layer that has the body. */
  object?: SceneObject;
  /** The tile, in a tile layer. */
  tile?: Phaser.Tilemaps.Tile;
  /** The Tiled object, in an object layer. */
  mapObject?: Phaser.Types.Tilemaps.TiledObject;
}

/** The engine's events, in which a hit also names the game's own sprite, tile or map object. */
export type GunneryEvent<B = SceneObject, S = unknown, T = unknown> = WithStruck<WorldEvent<B, S, T>, Struck>;
