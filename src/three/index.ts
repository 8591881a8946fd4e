/**
 * The adapter for three.js.
 * @module gunnery/three
 */
import type { Object3D } from "three";
import type { World, WorldOptions } from "../3d/index.js";
import { Gunnery } from "./gunnery.js";

export * from "../adapter/exports.js";
export type * from "../adapter/spatial/types.js";
export type * from "./types.js";
export type { Gunnery };

/**
 * Gives a three.js scene a world of turrets and shells, in the scene's own units. Call `update` on it each frame.
 * `B` is the type of a body's `data`, by default its object; `S` is that of a shell's, and `T` of a turret's.
 * @param scene The object whose frame is the world's.
 * @param world The options of a new world, or a world that you already have.
 */
export function createGunnery<B = Object3D, S = unknown, T = unknown>(
  scene: Object3D,
  world?: World<B, S, T> | WorldOptions,
): Gunnery<B, S, T> {
  return new Gunnery(scene, world);
}
