/**
 * What has no dimension: angle helpers, and the types that the 2D and 3D ones are made from.
 * @module gunnery
 */

export type { Team } from "./bodies/teams.js";
export type { BaseShape } from "./collision/shape.js";
export type { Dimension } from "./options/dimension.js";
export type { ElevationLimits, ElevationOptionsOf } from "./options/elevation-options.js";
export type {
  HomingOf,
  NoTurretShellOptions,
  ShellBodyOf,
  ShellOptions,
  Thrust,
  TurretShell,
} from "./options/shell-options.js";
export type {
  Arc,
  Burst,
  Magazine,
  Priority,
  TurretOptionsOf,
} from "./options/turret-options.js";
export type * from "./options/types.js";
export type { TurretStatus } from "./turrets/gun-state.js";
export * from "./world/angle-helpers.js";
export type { BodyOf } from "./world/body.js";
export type { InterceptionOf, InterceptOptionsOf } from "./world/intercept.js";
export type * from "./world/results.js";
export type { ShellChangeOf, ShellsOf, ShellViewOf } from "./world/shells.js";
export type { TurretOf } from "./world/turret.js";
export type { WorldOf } from "./world/world.js";
export type { Snapshot } from "./world/world-snapshot.js";
