import type { Mesh, Object3D } from "three";
import type { Body, BodyOptions, Shape, Solid, Turret, TurretOptions, Vector, World, WorldEvent } from "../3d/index.js";
import type { WithStruck } from "../adapter/types.js";

/** The options that say how to read an object's shape. */
export interface ShapeOptions {
  /** In the object's own frame, and scaled with it. By default the triangles of all the meshes in the object. */
  shape?: Shape | undefined;
  /** Which of its meshes can be hit. By default all, visible or not. */
  filter?: ((mesh: Mesh) => boolean) | undefined;
  /** Reads the triangles again at every step, for skins and morphs. False by default: it is slow. */
  animated?: boolean | undefined;
}

/** The options of `addBody` and `addInstances`: the engine's, with the pose read from the object, which is the `data`. */
export interface ObjectBodyOptions<B, S = unknown, T = unknown>
  extends Omit<BodyOptions<B>, "shape" | "parent">,
    ShapeOptions {
  /**
   * What it is a part of: a body, a turret, or an object that has one. By default, unless it has a `team`, the nearest
   * ancestor that has one; `null` for none.
   */
  parent?: Body<B> | Turret<B, S, T> | Object3D | null | undefined;
}

/** The moving parts of a gun. */
export interface GunParts {
  /** Turns about its own up axis. */
  turret: Object3D;
  /** Rises about its own origin; usually a child of `turret`. Without it, nothing shows the elevation. */
  barrel?: Object3D | undefined;
}

/** A direction in the turret's own frame, by name or as a vector. */
export type Forward = "+x" | "-x" | "+y" | "-y" | "+z" | "-z" | Vector;

/** The options that say how to read a gun's model. */
export interface ArtOptions {
  /** Where the barrel points in the turret's own frame. By default the way that its meshes stick out. */
  forward?: Forward | undefined;
}

/** The options of `addTurret`: the engine's, with `position`, `angle` and `up` read from the model unless given. */
export interface GunOptions<B, S, T = unknown> extends Omit<TurretOptions<B, S, T>, "mount">, ArtOptions {
  /** What it stands on: a body, or an object that has one. By default the nearest ancestor that has a body. */
  mount?: Body<B> | Object3D | undefined;
}

/** The game's own things behind a hit. All are undefined for a body that was added straight to the world. */
export interface Struck {
  /** The object that has the body. */
  object?: Object3D;
  /** The mesh within it that was hit, unless the body was given its own `shape`. */
  mesh?: Mesh;
  /** Which instance, if that is an InstancedMesh. */
  instanceId?: number;
  /** Which of the mesh's triangles, counted as three's Raycaster does. */
  faceIndex?: number;
}

/** The engine's events, in which a hit also names the game's own mesh. */
export type GunneryEvent<B = Object3D, S = unknown, T = unknown> = WithStruck<WorldEvent<B, S, T>, Struck>;

/** The types of the three.js adapter. */
export interface SolidTypes<B, S, T> {
  /** 3D. */
  dimension: Solid;
  /** One of the engine's objects. */
  object: Object3D;
  /** A gun is a turret and a barrel. */
  gun: GunParts;
  /** The type of a body's `data`. */
  data: B;
  /** The world. */
  world: World<B, S, T>;
  /** A body of it. */
  body: Body<B>;
  /** A turret of it. */
  turret: Turret<B, S, T>;
  /** What a step reports. */
  event: GunneryEvent<B, S, T>;
  /** The game's own things behind a hit. */
  struck: Struck;
  /** The options of `addBody`. */
  bodyOptions: ObjectBodyOptions<B, S, T>;
  /** The options of `addTurret`. */
  gunOptions: GunOptions<B, S, T>;
  /** The options that say how to read an object's shape. */
  shapeOptions: ShapeOptions;
  /** The options that say how to read a gun's model. */
  artOptions: ArtOptions;
}
