/**
 * The adapter for Phaser 3.90 and 4.
 * @module gunnery/phaser
 */
import type Phaser from "phaser";
import type { WorldOptions } from "../2d/index.js";
import { Gunnery } from "./gunnery.js";
import type { SceneObject } from "./scene-object.js";

export { OVERLAY_COLORS } from "../adapter/look.js";
export type {
  CommonBodyOptions,
  GunneryEvent,
  GunOptions,
  ObjectBodyOptions,
  ObjectLayerOptions,
  Struck,
  TileLayerOptions,
} from "./types.js";
export type { Gunnery, SceneObject };

/**
 * Gives a Phaser scene a world of turrets and shells, measured in pixels. Call it in the scene's `create`.
 * `B` is the type of a body's `data`, by default its game object; `S` is that of a shell's.
 */
export function createGunnery<B = SceneObject, S = unknown>(
  scene: Phaser.Scene,
  worldOptions?: WorldOptions,
): Gunnery<B, S> {
  return new Gunnery(scene, worldOptions);
}
