/**
 * The adapter for Babylon.js.
 * @module gunnery/babylon
 */
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { World, WorldOptions } from "../3d/index.js";
import { Gunnery } from "./gunnery.js";

export * from "../adapter/exports.js";
export type * from "../adapter/spatial/types.js";
export type * from "./types.js";
export type { Gunnery };

/**
 * Gives a Babylon.js scene a world of turrets and shells, in the scene's own units. It steps when the scene renders.
 * `B` is the type of a body's `data`, by default its node; `S` is that of a shell's, and `T` of a turret's.
 * @param scene A left-handed or a right-handed scene.
 * @param world The options of a new world, or a world that you already have.
 */
export function createGunnery<B = TransformNode, S = unknown, T = unknown>(
  scene: Scene,
  world?: World<B, S, T> | WorldOptions,
): Gunnery<B, S, T> {
  return new Gunnery(scene, world);
}
