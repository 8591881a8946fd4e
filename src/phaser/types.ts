import type Phaser from "phaser";
import type { Body, ExpireEvent, FireEvent, HitEvent, Shape, TurretOptions } from "../2d/index.js";
import type { SceneObject } from "./scene-object.js";

/** What every body that the adapter makes can be given. */
export interface CommonBodyOptions<B> {
  /** None by default, which makes it scenery. */
  team?: string | number;
  /** The layer bits that shells' masks are matched against. 1 by default. */
  layer?: number;
  /** The game's own. For `addBody` it is the object by default. */
  data?: B;
}

/** The options of `addBody`. */
export interface ObjectBodyOptions<B> extends CommonBodyOptions<B> {
  /**
   * In the object's own unscaled pixels, with its origin point at (0, 0); it scales and flips with the object.
   * By default the object's frame, or a Phaser Shape's outline.
   */
  shape?: Shape;
}

/** The options of `addTilemapLayer`. */
export interface TileLayerOptions<B> extends CommonBodyOptions<B> {
  /** Which tiles stop shells. By default those that collide, or every tile if the layer has no collision set. */
  filter?: (tile: Phaser.Tilemaps.Tile) => boolean;
}

/** The options of `addObjectLayer`. */
export interface ObjectLayerOptions<B> extends CommonBodyOptions<B> {
  /** Which objects become bodies. By default all but points and text. */
  filter?: (object: Phaser.Types.Tilemaps.TiledObject) => boolean;
  /** The layer's map. With it, tile objects take their tile's collision shapes; without it, their whole picture. */
  map?: Phaser.Tilemaps.Tilemap;
}

/** The options of `addTurret`: the engine's, with `position` taken from the gun's art unless it is given. */
export interface GunOptions<B, S> extends Omit<TurretOptions<B, S>, "mount"> {
  /** What it stands on: a body, or an object given to `addBody`. By default the gun's own body or its Container's. */
  mount?: Body<B> | SceneObject;
  /** Where the barrel points in the unrotated picture, in radians: −π/2 for art that points up. 0 by default. */
  artAngle?: number;
}

/** The game's own things behind a hit. All are undefined for a body that was added straight to the world. */
export interface Struck {
  /** The object given to `addBody`, or the layer given to `addTilemapLayer`. */
  object?: SceneObject;
  /** The tile, in a tile layer. */
  tile?: Phaser.Tilemaps.Tile;
  /** The Tiled object, in an object layer. */
  mapObject?: Phaser.Types.Tilemaps.TiledObject;
}

/** The engine's events, in which a hit also names the game's own sprite, tile or map object. */
export type GunneryEvent<B = SceneObject, S = unknown> =
  FireEvent<B, S> | (HitEvent<B, S> & Struck) | ExpireEvent<B, S>;
