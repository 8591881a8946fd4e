import type { Mesh, Object3D } from "three";
import type { Body, ExpireEvent, FireEvent, HitEvent, Shape, TurretOptions, Vector } from "../3d/index.js";

/** The options of `addBody` and `addInstances`. */
export interface ObjectBodyOptions<B> {
  /** In the object's own frame, and scaled with it. By default the triangles of all the meshes in the object. */
  shape?: Shape;
  /** None by default, which makes it scenery. */
  team?: string | number;
  /** The layer bits that shells' masks are matched against. 1 by default. */
  layer?: number;
  /** The game's own. By default the object. */
  data?: B;
  /** Which of its meshes can be hit. By default all, visible or not. */
  filter?: (mesh: Mesh) => boolean;
  /** Reads the meshes again at every update, for parts that move, skins and morphs. False by default: it is slow. */
  animated?: boolean;
}

/** The moving parts of a gun. */
export interface GunParts {
  /** Turns about the mount's up axis. */
  turret: Object3D;
  /** Rises about its own origin; usually a child of `turret`. Without it, nothing shows the elevation. */
  barrel?: Object3D;
}

/** A direction in the turret's own frame, by name or as a vector. */
export type Forward = "+x" | "-x" | "+y" | "-y" | "+z" | "-z" | Vector;

/** The options of `addTurret`: the engine's, with `position` on the turret's axis at the barrel's height unless given. */
export interface GunOptions<B, S> extends Omit<TurretOptions<B, S>, "mount"> {
  /** What it stands on: a body, or an object given to `addBody`. By default the nearest ancestor that has a body. */
  mount?: Body<B> | Object3D;
  /** Where the barrel points in the turret's own frame. "+x" by default; glTF models face "+z". */
  forward?: Forward;
}

/** The game's own things behind a hit. All are undefined for a body that was added straight to the world. */
export interface Struck {
  /** The object given to `addBody` or `addInstances`. */
  object?: Object3D;
  /** The mesh within it that was hit, unless the body was given its own `shape`. */
  mesh?: Mesh;
  /** Which instance, if that is an InstancedMesh. */
  instanceId?: number;
  /** Which of the mesh's triangles, counted as three's Raycaster does. */
  faceIndex?: number;
}

/** The engine's events, in which a hit also names the game's own mesh. */
export type GunneryEvent<B = Object3D, S = unknown> = FireEvent<B, S> | (HitEvent<B, S> & Struck) | ExpireEvent<B, S>;
