import type { Mesh, Object3D } from "three";
import type {
  GunOptionsOf,
  GunPartsOf,
  ObjectBodyOptionsOf,
  ShapeOptionsOf,
  SpatialTypes,
  StruckOf,
} from "../adapter/spatial/types.js";

/** The options that say how to read an object's shape. */
export type ShapeOptions = ShapeOptionsOf<Mesh>;
/** The options of `addBody` and `addInstances`. */
export type ObjectBodyOptions<B, S = unknown, T = unknown> = ObjectBodyOptionsOf<Object3D, Mesh, B, S, T>;
/** The moving parts of a gun. */
export type GunParts = GunPartsOf<Object3D>;
/** The options of `addTurret`. */
export type GunOptions<B, S, T = unknown> = GunOptionsOf<Object3D, B, S, T>;
/** The game's own objects behind a hit. */
export type Struck = StruckOf<Object3D, Mesh>;
/** The engine's events, in which a hit also names the game's own mesh. */
export type GunneryEvent<B = Object3D, S = unknown, T = unknown> = SolidTypes<B, S, T>["event"];
/** The types of the three.js adapter. */
export type SolidTypes<B, S, T> = SpatialTypes<Object3D, Mesh, B, S, T>;
