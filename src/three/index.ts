/**
 * The adapter for three.js.
 * @module gunnery/three
 */
import type { Object3D } from "three";
import type { WorldOptions } from "../3d/index.js";
import { Gunnery } from "./gunnery.js";

export { OVERLAY_COLORS } from "../adapter/look.js";
export type { Forward, GunneryEvent, GunOptions, GunParts, ObjectBodyOptions, Struck } from "./types.js";
export type { Gunnery };

/**
 * Gives a three.js scene a world of turrets and shells, in the scene's own units. Call `update` on it each frame.
 * `B` is the type of a body's `data`, by default its object; `S` is that of a shell's.
 */
export function createGunnery<B = Object3D, S = unknown>(scene: Object3D, worldOptions?: WorldOptions): Gunnery<B, S> {
  return new Gunnery(scene, worldOptions);
}
