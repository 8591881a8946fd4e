import type { Dimension } from "../index.js";
import type { Beam } from "./beams.js";
import type { AnyBody, AnyTurret, AnyWorld, Base, Options } from "./core.js";
import type { Pose, Space } from "./space.js";

// All that an engine has to supply. A `Thing` is one of its objects: a sprite, a mesh, a container.

/**
 * Where a thing is, split in two. A body takes the pose. The stretch (scale and shear) is baked into its shape, so
 * that a shell's radius stays in the world's units.
 */
export interface Placement<D extends Dimension> extends Pose<D> {
  /** Scaled to nothing, which is how games hide an instance and where many tweens start. */
  readonly isFlat: boolean;
  /** From the thing's own frame to the body's. */
  stretched(point: D["vector"]): D["vector"];
  unstretched(point: D["vector"]): D["vector"];
}

/** Reads and writes a thing's place in the world. */
export interface Anchor<D extends Dimension> {
  read(): Placement<D>;
  put(pose: Pose<D>): void;
}

/** A share of a thing that needs a body of its own: a moving child, a tile with a shape. */
export interface Piece<D extends Dimension> {
  readonly shape: D["shape"];
  /** Relative to `turret` if there is one, and otherwise to the thing's body. */
  readonly pose: Pose<D>;
  readonly turret?: AnyTurret<D>;
  readonly oneWay?: D["vector"];
}

/** The pieces of one thing, each under a key of the hull's choosing. */
export interface PieceSet<D extends Dimension> {
  readonly keys: ReadonlyMap<string, unknown>;
  put(key: string, piece: Piece<D>): void;
  /** Returns false if there was none. */
  drop(key: string): boolean;
}

/** Reads a thing's shape, as of the last `read`. */
export interface Hull<D extends Dimension> extends Anchor<D> {
  /** The same object for as long as nothing changes; `undefined` while neither it nor any part has anything to hit. */
  shape(): D["shape"] | undefined;
  /** Reads it, and returns true if it has no pieces and its place and shape are as at the last `shape`. It saves time. */
  isAsBefore?(): boolean;
  /** Brings the pieces up to date with the last `shape`. */
  lay(pieces: PieceSet<D>): void;
  /** Reads all of it anew the next time, even what is too costly to watch. */
  forget(): void;
  /** The world has jumped to another time, and its pieces and tiles with it. `keys` are those of its pieces. */
  resync?(keys: ReadonlyMap<string, unknown>): void;
  /** The game's own things behind a `part` of the shape, or of the piece with that key. */
  identify(part: number, key: string | undefined): object;
}

/** Reads and poses a gun's picture or model. `mount` is where the frame that the turret stands in is now. */
export interface GunArt<D extends Dimension> {
  /** As it is drawn: the origin is on the axis that it turns about, and +x is the barrel's heading. */
  frame(mount: Pose<D>): Pose<D>;
  /** The turret options that would leave it as it is drawn. `isCarried`: the scene graph keeps it on its mount. */
  settings(mount: Pose<D>, isCarried: boolean): Options;
  /** From that origin to where the turret's pivot must be for shells to leave the drawn muzzle, in the mount's frame. */
  offset?(turret: AnyTurret<D>): D["vector"];
  /** Turns it along the barrel, and moves its origin to a point of the world if one is given. */
  pose(turret: AnyTurret<D>, mount: Pose<D>, origin: D["vector"] | undefined): void;
}

/** Something that the adapter keeps in the game's scene. */
export interface Drawing<D extends Dimension> {
  /** True once the game has cleared it out of the scene. */
  readonly isLost: boolean;
  draw(world: AnyWorld<D>, shellColor: number, beams: readonly Beam<D>[]): void;
  destroy(): void;
}

/** An engine's tree of things. */
export interface SceneGraph<Thing> {
  isThing(value: unknown): value is Thing;
  /** Refuses what is no live thing of this scene. */
  check(call: string, value: unknown): void;
  /** Names a thing so that its author can find it. */
  describe(thing: Thing): string;
  /** `undefined` at the top, which is below the scene itself. */
  parentOf(thing: Thing): Thing | undefined;
  /** Put away, as a pool does. Ancestors are asked in turn. */
  isHidden(thing: Thing): boolean;
  /** For engines in which things are destroyed. */
  whenDestroyed?(thing: Thing, listener: () => void): void;
  /** For engines in which things end by leaving the scene. */
  readonly comings?: {
    isInScene(thing: Thing): boolean;
    /** Tells of each time that the thing is given a parent. Returns a function that stops it. */
    whenAdded(thing: Thing, listener: () => void): () => void;
  };
}

/** What a hull or a link may ask about the rest of the scene. */
export interface Surroundings<D extends Dimension, Thing> {
  bodyOf(thing: Thing): AnyBody<D> | undefined;
  turretOf(thing: Thing): AnyTurret<D> | undefined;
  /** Where the thing that leads a body or a turret is now, which that may not have reached yet. */
  frameOf(base: Base<D> | undefined): Pose<D>;
}

/** What `hull` is told besides the game's options. */
export interface HullContext<D extends Dimension, Thing> {
  readonly surroundings: Surroundings<D, Thing>;
  /** The shape that a bound body already has. It fits the thing as that is now. */
  readonly fitted?: D["shape"];
}

/** How far a physics engine moved a thing in its last tick, and in how many seconds of real time. */
export interface Tick<D extends Dimension> {
  readonly move: D["vector"];
  /** How far its own velocity would take it in as long. */
  readonly intent: D["vector"];
  readonly seconds: number;
}

export interface Face<D extends Dimension, Thing> {
  readonly space: Space<D>;
  readonly graph: SceneGraph<Thing>;
  /** The options that `hull` and `gunArt` read. All others go to the engine. */
  readonly hullOptions: readonly string[];
  readonly artOptions: readonly string[];
  /** For a thing that moves on a clock of its own. */
  tickOf?(thing: Thing): Tick<D> | undefined;
  /** Runs an action that moves no thing, for a face that can then read what many things share only once. */
  whileStill?(action: () => void): void;
  anchor(thing: Thing): Anchor<D>;
  hull(thing: Thing, options: Options, context: HullContext<D, Thing>): Hull<D>;
  /** Checks what the game passed as a gun, and returns the thing in it that turns. */
  gunThing(call: string, gun: unknown): Thing;
  gunArt(gun: unknown, options: Options, mount: Pose<D>, ownBody: AnyBody<D> | undefined): GunArt<D>;
  tracers(): Drawing<D>;
  overlay(): Drawing<D>;
}

/** The thing and its ancestors, innermost first. */
export function lineage<Thing>(graph: Pick<SceneGraph<Thing>, "parentOf">, thing: Thing): Thing[] {
  const things: Thing[] = [];
  for (let next: Thing | undefined = thing; next; next = graph.parentOf(next)) things.push(next);
  return things;
}

export function isPutAway<Thing>(graph: SceneGraph<Thing>, thing: Thing | undefined): boolean {
  return thing !== undefined && (graph.isHidden(thing) || isPutAway(graph, graph.parentOf(thing)));
}
