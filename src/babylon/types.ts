import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type {
  GunOptionsOf,
  GunPartsOf,
  ObjectBodyOptionsOf,
  ShapeOptionsOf,
  SpatialTypes,
  StruckOf,
} from "../adapter/spatial/types.js";

/** The options that say how to read an object's shape. */
export type ShapeOptions = ShapeOptionsOf<AbstractMesh>;
/** The options of `addBody` and `addInstances`. */
export type ObjectBodyOptions<B, S = unknown, T = unknown> = ObjectBodyOptionsOf<TransformNode, AbstractMesh, B, S, T>;
/** The moving parts of a gun. */
export type GunParts = GunPartsOf<TransformNode>;
/** The options of `addTurret`. */
export type GunOptions<B, S, T = unknown> = GunOptionsOf<TransformNode, B, S, T>;
/** The game's own objects behind a hit. */
export type Struck = StruckOf<TransformNode, AbstractMesh>;
/** The engine's events, in which a hit also names the game's own mesh. */
export type GunneryEvent<B = TransformNode, S = unknown, T = unknown> = SolidTypes<B, S, T>["event"];
/** The types of the Babylon.js adapter. */
export type SolidTypes<B, S, T> = SpatialTypes<TransformNode, AbstractMesh, B, S, T>;
