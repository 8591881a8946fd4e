import type { Dimension } from "../index.js";
import type { Beam } from "./beams.js";
import type { AnyBody, AnyTurret, AnyWorld, Entity, Options } from "./core.js";
import type { PoseMath, ScenePose } from "./poses.js";

// The interfaces that an adapter implements for its engine. A `SceneNode` is one of the engine's objects: a sprite, a
// mesh or a container.

/**
 * A node's transform in the world, split into a rigid pose and a stretch (scale and shear). The body takes the pose.
 * The stretch is baked into the body's shape, so that a shell's radius stays in the world's units.
 */
export interface NodeTransform<D extends Dimension> extends ScenePose<D> {
  /** The node is scaled to zero, which is how games hide an instance and where many tweens start. */
  readonly isCollapsed: boolean;
  /** It stays the same object until it changes by more than rounding. */
  readonly stretch: object;
  /** Maps a point from the node's own frame to the body's. */
  stretched(point: D["vector"]): D["vector"];
  /** Maps a point from the body's frame to the node's own. */
  unstretched(point: D["vector"]): D["vector"];
}

/** Reads and writes one node's transform in the world. */
export interface TransformAccessor<D extends Dimension> {
  /** May return the same object at each call, overwritten, so use `copyPose` to keep a pose. */
  read(): NodeTransform<D>;
  put(pose: ScenePose<D>): void;
}

/** A child body that the adapter makes for some of a node's art, such as a moving child or a tile with a shape. */
export interface GeneratedPart<D extends Dimension> {
  readonly shape: D["shape"];
  /** Relative to `turret` if there is one, and otherwise to the node's body. */
  readonly pose: ScenePose<D>;
  readonly turret?: AnyTurret<D>;
  readonly oneWay?: D["vector"];
}

/** The generated parts of one body. The shape reader chooses their keys. */
export interface GeneratedPartSet<D extends Dimension> {
  readonly keys: ReadonlyMap<string, unknown>;
  /** Adds the part with this key, or updates it. */
  put(key: string, part: GeneratedPart<D>): void;
  /** Removes the part with this key. Returns false if there was none. */
  drop(key: string): boolean;
}

/**
 * Made once a node has been read in full. While it holds, the node has done nothing but move and turn, so a step need
 * not read anything else about it.
 */
export interface Watch<D extends Dimension> {
  /** Set by the link when it has nothing left to do, and cleared by `holds` when the node moves. Steps skip an idle link. */
  isIdle: boolean;
  /** Looks at the node. Once it has returned false, it always does. */
  holds(): boolean;
  /**
   * The node's pose in the world, while the watch holds. Any other watch may overwrite the result.
   * It is `undefined` if reading the pose shows that the node's stretch has changed.
   */
  pose(): ScenePose<D> | undefined;
  /** Makes `holds` return false. */
  end(): void;
}

/** Holds while a gun's art stays where it is on its mount. */
export interface GunWatch<D extends Dimension> extends Watch<D> {
  /** Offers it the watch of the mount's body, which may cover the same nodes. */
  relyOn(other: Watch<D> | undefined): void;
  /** Takes the art as it now is, after the adapter itself has turned it. */
  acceptMoves(): void;
}

/** Turns a node's art into a shape and generated parts, at the transform that `read` last returned. */
export interface ShapeReader<D extends Dimension> extends TransformAccessor<D> {
  /** Returns the same object until the art changes, and `undefined` while the node and its parts have nothing to hit. */
  shape(): D["shape"] | undefined;
  /**
   * Watches the node, and with `hasArt` also the art that `shape` has just read.
   * Without a watch, the node is read in full at every step.
   */
  watch?(hasArt: boolean): Watch<D> | undefined;
  /**
   * Called before the body's first step. Throws if the node still has neither art nor parts: a node that holds only
   * bones is accepted by `addBody`, because the game adds their bodies afterwards.
   */
  checkHasArt?(): void;
  /** Makes the generated parts match the art that `shape` last read. */
  updateParts(parts: GeneratedPartSet<D>): void;
  /** Makes the next `shape` read everything again, even what is too costly to check at every step. */
  invalidate(): void;
  /** Called when the world has been restored or loaded, with the keys of the generated parts that it now holds. */
  resync?(keys: ReadonlyMap<string, unknown>): void;
  /** Returns the fields to add to a hit on `part` of the body's shape, or of the generated part with `key`. */
  identify(part: number, key: string | undefined): object;
}

/** Reads and poses a gun's picture or model. `mount` is the present pose of the turret's mount, in the world. */
export interface GunArt<D extends Dimension> {
  /** The gun's frame as it is drawn: the origin is on the axis that it turns about, and +x is the barrel's heading. */
  frame(mount: ScenePose<D>): ScenePose<D>;
  /** The turret options that leave the gun as it is drawn. With `isCarried`, the gun is within its mount's node. */
  settings(mount: ScenePose<D>, isCarried: boolean): Options;
  /** How far the turret's pivot must be from the origin of `frame`, in the mount's frame, to fire from the drawn muzzle. */
  offset?(turret: AnyTurret<D>): D["vector"];
  /**
   * Watches the art's place on the node of the turret's mount, or in the scene if `carrier` is `undefined`.
   * Returns `undefined` if the art is not within the carrier.
   */
  watch(carrier: object | undefined): GunWatch<D> | undefined;
  /** Turns the art along the turret's barrel, and moves it to `origin` in the world if that is given. */
  pose(turret: AnyTurret<D>, mount: ScenePose<D>, origin: D["vector"] | undefined): void;
}

/** The tracers or the debug overlay, which the adapter keeps in the game's scene. */
export interface Drawing<D extends Dimension> {
  /** True once the game has cleared the drawing out of the scene. The adapter then makes a new one. */
  readonly isLost: boolean;
  draw(world: AnyWorld<D>, shellColor: number, beams: readonly Beam<D>[]): void;
  destroy(): void;
}

/** An engine's tree of nodes. */
export interface SceneGraph<SceneNode> {
  isNode(value: unknown): value is SceneNode;
  /** Throws unless the value is a live node of this scene. */
  check(call: string, value: unknown): void;
  /** Names a node in an error, so that the game's author can find it. */
  describe(node: SceneNode): string;
  /** `undefined` for a direct child of the scene. */
  parentOf(node: SceneNode): SceneNode | undefined;
  /** All of a node's children. Without it, adding a body looks through every gun for those within its node. */
  childrenOf?(node: SceneNode): readonly SceneNode[];
  /** The object that the game knows a node by, and its body's default `data`, if that is not the node itself. */
  objectOf?(node: SceneNode): SceneNode;
  /** True if the node itself is hidden in the way that a pool hides one. The adapter asks each ancestor too. */
  isHidden(node: SceneNode): boolean;
  /** For engines in which nodes are destroyed. */
  onDestroyed?(node: SceneNode, listener: () => void): void;
  /** For engines in which nodes leave the scene and may come back. */
  readonly membership?: {
    isInScene(node: SceneNode): boolean;
    /**
     * Calls `listener` each time that the node is given a parent, and returns a function that stops it. Without this,
     * the adapter asks `isInScene` at every step about each node that has left.
     */
    onAdded?(node: SceneNode, listener: () => void): () => void;
  };
}

/** What a shape reader or a link may ask about the rest of the scene. */
export interface LinkLookup<D extends Dimension, SceneNode> {
  bodyOf(node: SceneNode): AnyBody<D> | undefined;
  turretOf(node: SceneNode): AnyTurret<D> | undefined;
  /** The present pose of the node that leads a body or a turret. The body gets there only in the next step. */
  frameOf(entity: Entity<D> | undefined): ScenePose<D>;
}

/** What a shape reader is given besides the game's options. */
export interface ShapeReaderContext<D extends Dimension, SceneNode> {
  readonly lookup: LinkLookup<D, SceneNode>;
  /** The shape that a bound body already has. It is taken to fit the node at the node's present scale. */
  readonly fitted?: D["shape"];
}

/** The last tick of a physics engine that moves a node. */
export interface PhysicsTick<D extends Dimension> {
  /** How far the node moved. */
  readonly move: D["vector"];
  /** How far the node's own velocity would take it in one tick. */
  readonly intent: D["vector"];
  /** The length of the tick, in real time. */
  readonly seconds: number;
}

/** Everything that the shared layer needs from one engine. */
export interface EngineBinding<D extends Dimension, SceneNode> {
  readonly poses: PoseMath<D>;
  readonly graph: SceneGraph<SceneNode>;
  /** The names of the options that `shapeReader` reads. All others go to `world.addBody`. */
  readonly shapeOptions: readonly string[];
  /** The names of the options that `gunArt` reads. All others go to `world.addTurret`. */
  readonly artOptions: readonly string[];
  /** For a node that a physics engine moves on a clock of its own. */
  readonly tickOf?: ((node: SceneNode) => PhysicsTick<D> | undefined) | undefined;
  /** It is called at every step for the containers of guns, so it should be cheap. */
  accessor(node: SceneNode): TransformAccessor<D>;
  shapeReader(node: SceneNode, options: Options, context: ShapeReaderContext<D, SceneNode>): ShapeReader<D>;
  /** Checks what the game passed as a gun, and returns the node in it that turns. */
  gunNode(call: string, gun: unknown): SceneNode;
  gunArt(gun: unknown, options: Options, mount: ScenePose<D>, ownBody: AnyBody<D> | undefined): GunArt<D>;
  tracers(): Drawing<D>;
  overlay(): Drawing<D>;
}

/** The node and its ancestors, innermost first. */
export function selfAndAncestors<SceneNode>(
  graph: Pick<SceneGraph<SceneNode>, "parentOf">,
  node: SceneNode,
): SceneNode[] {
  const nodes: SceneNode[] = [];
  for (let next: SceneNode | undefined = node; next; next = graph.parentOf(next)) nodes.push(next);
  return nodes;
}

/** True if the node or one of its ancestors is hidden. */
export function isDeactivated<SceneNode>(graph: SceneGraph<SceneNode>, node: SceneNode | undefined): boolean {
  for (let next = node; next !== undefined; next = graph.parentOf(next)) if (graph.isHidden(next)) return true;
  return false;
}
