/**
 * The adapter for Phaser 3.90 and 4.
 * @module gunnery/phaser
 */
import type Phaser from "phaser";
import type { World, WorldOptions } from "../2d/index.js";
import { Gunnery } from "./gunnery.js";
import type { SceneObject } from "./scene-object.js";

export * from "../adapter/flat/exports.js";
export type { TileLayer } from "./tile-outlines.js";
export type * from "./types.js";
export type { Gunnery, SceneObject };

/**
 * Gives a Phaser scene a world of turrets and shells, measured in pixels. Call it in the scene's `create`.
 * `B` is the type of a body's `data`, by default its game object; `S` is that of a shell's, and `T` of a turret's.
 * @param scene The scene that steps it.
 * @param world The options of a new world, or a world that you already have.
 */
export function createGunnery<B = SceneObject, S = unknown, T = unknown>(
  scene: Phaser.Scene,
  world?: World<B, S, T> | WorldOptions,
): Gunnery<B, S, T> {
  return new Gunnery(scene, world);
}
