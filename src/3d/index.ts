/**
 * Turrets and shells in 3D.
 * @module gunnery/3d
 */

import type { BodyOptionsOf, FireOptionsOf, WorldOptionsOf } from "../options/types.js";
import type { BodyOf } from "../world/body.js";
import type {
  BlastHitOf,
  CastHitOf,
  ExpireEventOf,
  FireEventOf,
  HitEventOf,
  HitQueryOf,
  OverlapOf,
  SolutionOf,
  TraceOf,
  WorldEventOf,
} from "../world/results.js";
import type { ShellViewOf } from "../world/shells.js";
import type { Solid } from "./types.js";
import type { Turret } from "./world.js";

export * from "../index.js";
export { box, capsule, mesh, plane, pointCloud, sphere } from "./shapes.js";
export { intercept } from "./space.js";
export type { Quaternion, Shape, Solid, Vector } from "./types.js";
export { type Turret, type TurretOptions, World } from "./world.js";

/** The options of `new World`. */
export type WorldOptions = WorldOptionsOf<Solid>;
/** Something that shells can hit. */
export type Body<BodyData = unknown> = BodyOf<Solid, BodyData>;
/** The options of `world.addBody`. */
export type BodyOptions<BodyData = unknown> = BodyOptionsOf<Solid, BodyData, Body<BodyData>>;
/** The options of `world.fire`. */
export type FireOptions<BodyData = unknown, ShellData = unknown> = FireOptionsOf<Solid, Body<BodyData>, ShellData>;
/** One shell, as `world.shells.forEach` shows it. */
export type ShellView<ShellData = unknown> = ShellViewOf<Solid, ShellData>;
/** What `world.cast` hit. */
export type CastHit<BodyData = unknown> = CastHitOf<Solid, Body<BodyData>>;
/** A body that `world.blast` reaches. */
export type BlastHit<BodyData = unknown> = BlastHitOf<Solid, Body<BodyData>>;
/** A body or a tile that `world.overlap` touches. */
export type Overlap<BodyData = unknown> = OverlapOf<Solid, Body<BodyData>>;
/** The shot that `turret.solve` finds. */
export type Solution = SolutionOf<Solid>;
/** What `trace` says that a shell would do. */
export type Trace<B = unknown, S = unknown, T = unknown> = TraceOf<Solid, Body<B>, Turret<B, S, T>, S>;
/** Anything that a step reports. */
export type WorldEvent<B = unknown, S = unknown, T = unknown> = WorldEventOf<Solid, Body<B>, Turret<B, S, T>, S>;
/** A turret fired. */
export type FireEvent<B = unknown, S = unknown, T = unknown> = FireEventOf<Solid, Body<B>, Turret<B, S, T>, S>;
/** A shell hit a body. */
export type HitEvent<B = unknown, S = unknown, T = unknown> = HitEventOf<Solid, Body<B>, Turret<B, S, T>, S>;
/** A shell ended without a hit. */
export type ExpireEvent<B = unknown, S = unknown, T = unknown> = ExpireEventOf<Solid, Body<B>, Turret<B, S, T>, S>;

/** What `world.resolveHit` is asked about. */
export type HitQuery<B = unknown, S = unknown, T = unknown> = HitQueryOf<Solid, Body<B>, Turret<B, S, T>, S>;
