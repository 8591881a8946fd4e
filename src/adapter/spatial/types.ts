import type {
  Body,
  BodyOptions,
  Shape,
  Solid,
  Turret,
  TurretOptions,
  Vector,
  World,
  WorldEvent,
} from "../../3d/index.js";
import type { WithStruck } from "../types.js";

// The public types of a 3D adapter. `N` is the engine's type for any object of a scene, and `M` its type for a mesh.

/** The options that say how to read an object's shape. */
export interface ShapeOptionsOf<M> {
  /** In the object's own frame, and scaled with it. By default the triangles of all the meshes in the object. */
  shape?: Shape | undefined;
  /** Which of its meshes can be hit. By default all, visible or not. */
  filter?: ((mesh: M) => boolean) | undefined;
  /** Reads the triangles again at every step, for skins and morphs. False by default, because it is slow. */
  animated?: boolean | undefined;
}

/** The options of `addBody` and `addInstances`: the engine's, with the pose read from the object, which is the `data`. */
export interface ObjectBodyOptionsOf<N, M, B, S, T>
  extends Omit<BodyOptions<B>, "shape" | "parent">,
    ShapeOptionsOf<M> {
  /**
   * What it is a part of: a body, a turret, or an object that has one. By default, unless it has a `team`, the nearest
   * ancestor that has one; `null` for none.
   */
  parent?: Body<B> | Turret<B, S, T> | N | null | undefined;
}

/** The moving parts of a gun. */
export interface GunPartsOf<N> {
  /** Turns about its own up axis. */
  turret: N;
  /** Rises about its own origin or pivot; usually a child of `turret`. Without it, nothing shows the elevation. */
  barrel?: N | undefined;
}

/** A direction in the turret's own frame, by name or as a vector. */
export type Forward = "+x" | "-x" | "+y" | "-y" | "+z" | "-z" | Vector;

/** The options that say how to read a gun's model. */
export interface ArtOptions {
  /** Where the barrel points in the turret's own frame. By default the way that its meshes stick out. */
  forward?: Forward | undefined;
}

/** The options of `addTurret`: the engine's, with `position`, `angle` and `up` read from the model unless given. */
export interface GunOptionsOf<N, B, S, T> extends Omit<TurretOptions<B, S, T>, "mount">, ArtOptions {
  /** What it stands on: a body, or an object that has one. By default the nearest ancestor that has a body. */
  mount?: Body<B> | N | undefined;
}

/** The game's own objects behind a hit. All are undefined for a body that was added straight to the world. */
export interface StruckOf<N, M> {
  /** The object that has the body. */
  object?: N;
  /** The mesh within it that was hit, unless the body was given its own `shape`. */
  mesh?: M;
  /** Which instance: of an InstancedMesh in three.js, or which thin instance in Babylon.js. */
  instanceId?: number;
  /** Which of the mesh's triangles, counted as the engine's own picking counts them. */
  faceIndex?: number;
}

/** The types of a 3D adapter. */
export interface SpatialTypes<N extends object, M, B, S, T> {
  /** 3D. */
  dimension: Solid;
  /** One of the engine's objects. */
  object: N;
  /** A gun is a turret and a barrel. */
  gun: GunPartsOf<N>;
  /** The type of a body's `data`. */
  data: B;
  /** The world. */
  world: World<B, S, T>;
  /** A body of it. */
  body: Body<B>;
  /** A turret of it. */
  turret: Turret<B, S, T>;
  /** What a step reports. */
  event: WithStruck<WorldEvent<B, S, T>, StruckOf<N, M>>;
  /** The game's own objects behind a hit. */
  struck: StruckOf<N, M>;
  /** The options of `addBody`. */
  bodyOptions: ObjectBodyOptionsOf<N, M, B, S, T>;
  /** The options of `addTurret`. */
  gunOptions: GunOptionsOf<N, B, S, T>;
  /** The options that say how to read an object's shape. */
  shapeOptions: ShapeOptionsOf<M>;
  /** The options that say how to read a gun's model. */
  artOptions: ArtOptions;
}
