/**
 * The adapter for PixiJS 8.
 * @module gunnery/pixi
 */
import type { Container } from "pixi.js";
import type { World, WorldOptions } from "../2d/index.js";
import { Gunnery, type Host } from "./gunnery.js";

export * from "../adapter/flat/exports.js";
export type * from "./types.js";
export type { Gunnery, Host };

/**
 * Gives a PixiJS stage a world of turrets and shells, measured in the stage's own pixels.
 * `B` is the type of a body's `data`, by default its object; `S` is that of a shell's, and `T` of a turret's.
 * @param host An application or any `{ stage, ticker }`, which steps it; or a container, if you call `update`.
 * @param world The options of a new world, or a world that you already have.
 */
export function createGunnery<B = Container, S = unknown, T = unknown>(
  host: Host | Container,
  world?: World<B, S, T> | WorldOptions,
): Gunnery<B, S, T> {
  return new Gunnery(host, world);
}
