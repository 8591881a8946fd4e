import type { Body, BodyOptions, Flat, Shape, Turret, TurretOptions, World, WorldEvent } from "../../2d/index.js";
import type { WithStruck } from "../types.js";

/** The options that say how to read the shape of an object in 2D. */
export interface FlatShapeOptions<SceneNode> {
  /**
   * In the object's own unscaled pixels, with the point that it turns about at (0, 0). It scales and flips with the
   * object. By default the object's own outline.
   */
  shape?: Shape | undefined;
  /** Says whether an object within this one may be hit. It is asked once about each, also those added later. By default all may. */
  filter?: ((child: SceneNode) => boolean) | undefined;
}

/** The options of `addBody` in 2D: the engine's, with the pose and the shape read from the object. */
export interface FlatBodyOptions<SceneNode, B, S = unknown, T = unknown>
  extends Omit<BodyOptions<B>, "shape" | "parent">,
    FlatShapeOptions<SceneNode> {
  /**
   * What it is a part of: a body, a turret, or an object that has one. By default, unless it has a `team`, the nearest
   * around it in the scene; `null` for none.
   */
  parent?: Body<B> | Turret<B, S, T> | SceneNode | null | undefined;
}

/** The options that say how to read a gun's picture. */
export interface FlatArtOptions {
  /** Where the barrel points in the unrotated picture, in radians: −π/2 for art that points up. 0 by default. */
  artAngle?: number | undefined;
}

/** The options of `addTurret` in 2D: the engine's, with `position` and `angle` read from the gun unless given. */
export interface FlatGunOptions<SceneNode, B, S, T = unknown>
  extends Omit<TurretOptions<B, S, T>, "mount">,
    FlatArtOptions {
  /** What it stands on: a body, or an object that has one. By default the gun's own body, or the nearest around it. */
  mount?: Body<B> | SceneNode | undefined;
}

/** The types of a 2D adapter. */
export interface FlatTypes<SceneNode extends object, Struck extends object, B, S, T> {
  /** 2D. */
  dimension: Flat;
  /** One of the engine's objects. */
  object: SceneNode;
  /** A gun is one object. */
  gun: SceneNode;
  /** The type of a body's `data`. */
  data: B;
  /** The world. */
  world: World<B, S, T>;
  /** A body of it. */
  body: Body<B>;
  /** A turret of it. */
  turret: Turret<B, S, T>;
  /** What a step reports. */
  event: WithStruck<WorldEvent<B, S, T>, Struck>;
  /** The fields that name the game's own objects in a hit. */
  struck: Struck;
  /** The options of `addBody`. */
  bodyOptions: FlatBodyOptions<SceneNode, B, S, T>;
  /** The options of `addTurret`. */
  gunOptions: FlatGunOptions<SceneNode, B, S, T>;
  /** The options that say how to read an object's shape. */
  shapeOptions: FlatShapeOptions<SceneNode>;
  /** The options that say how to read a gun's picture. */
  artOptions: FlatArtOptions;
}
