import type { Container, IParticle } from "pixi.js";
import type { WorldEvent } from "../2d/index.js";
import type { FlatBodyOptions, FlatGunOptions, FlatTypes } from "../adapter/flat/types.js";
import type { WithStruck } from "../adapter/types.js";

/** The options of `addBody`. `data` is the object by default. */
export type ObjectBodyOptions<B, S = unknown, T = unknown> = FlatBodyOptions<Container, B, S, T>;

/** The options of `addTurret`. */
export type GunOptions<B, S, T = unknown> = FlatGunOptions<Container, B, S, T>;

/** The options of `addInstances`: those of every body, or a function that returns those of one particle's. */
export type InstanceOptions<Options> = Options | ((particle: IParticle) => Options);

/** The types of the PixiJS adapter. */
export interface PixiTypes<B, S, T> extends Omit<FlatTypes<Container, Struck, B, S, T>, "object"> {
  /** A container such as a sprite, or a particle of a container that was passed to `addInstances`. */
  object: Container | IParticle;
}

/** The fields that name the game's own objects in a hit. */
export interface Struck {
  /** The object that has the body; undefined for a body that was added straight to the world. */
  object?: Container;
  /** The particle that has the body, if `object` is a `ParticleContainer`. */
  particle?: IParticle;
}

/** The engine's events, in which a hit also names the game's own object. */
export type GunneryEvent<B = Container, S = unknown, T = unknown> = WithStruck<WorldEvent<B, S, T>, Struck>;
