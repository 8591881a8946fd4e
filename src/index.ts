/**
 * What has no dimension: angle helpers, and the types that the 2D and 3D ones are made from.
 * @module gunnery
 */
export * from "./world/angle-helpers.js";
export type { BodyOf } from "./world/body.js";
export type { InterceptionOf, InterceptOptionsOf } from "./world/intercept.js";
export type * from "./world/options.js";
export type * from "./world/results.js";
export type { BaseShape } from "./world/shape.js";
export type { ShellsOf, ShellViewOf } from "./world/shells.js";
export type { TurretOf } from "./world/turret.js";
export type { WorldOf } from "./world/world.js";
