import type { Dimension } from "../../index.js";
import type { EngineBinding, LinkLookup, Watch } from "../binding.js";
import type { AnyBody, AnyWorld, Entity } from "../core.js";
import type { ScenePose } from "../poses.js";

/** The calls of a `BodyMover` that a step can make without its link. */
export interface SteadyMover<D extends Dimension> {
  setDistantGoal(pose: ScenePose<D>, seconds: number): void;
  step(pose: ScenePose<D>, seconds: number): boolean;
}

/**
 * Keeps one node and one body or turret together. A node that leads tells the world what it does. A node that follows
 * only shows what the world does.
 */
export interface Link<D extends Dimension, SceneNode> {
  readonly node: SceneNode;
  /** The body or turret that the node leads, which is removed with the node. `undefined` if the node follows. */
  readonly owned: Entity<D> | undefined;
  /** While it holds, the node has not left the scene or been hidden. */
  readonly watch?: Watch<D> | undefined;
  /** Set if, while the watch holds, `read` and `setGoal` do nothing but give this the watch's pose. */
  readonly steadyMover?: SteadyMover<D> | undefined;
  /** A node that has never been in the scene, such as a collision proxy, cannot leave it and stays solid. */
  wasInScene?: boolean;
  /** Makes the next step read the node in full, because something that no watch covers has changed. */
  wake?(): void;
  /** Set once the link has been replaced, or its node has been destroyed. */
  isCut?: boolean;
  /** The pose in the world at which the node now has its body or turret. */
  frame?(): ScenePose<D>;
  /** Returns the fields to add to a hit on `part` of the body's shape, or of its generated part with `key`. */
  identify?(part: number, key: string | undefined): object;
  /** The generated parts of its body, by their keys. */
  generatedParts?(): Map<string, AnyBody<D>>;
  /** Does what `rejoin` does, and takes all that is within the node now for its art. */
  refresh?(): void;
  /** Reads the node at once, and teleports the body to it. */
  rejoin?(): void;
  /** Notes where the node is, as the place to reach in `seconds`, which may be several steps. */
  setGoal?(seconds: number): void;
  /** Before a step: tells the world what the node has done. */
  read?(seconds: number): void;
  /** After a step: makes the node show what the world has done. */
  write?(): void;
  /** Called when the world has been restored, with the generated parts that the body now has. */
  resync?(mustFollow: boolean, generatedParts: Map<string, AnyBody<D>> | undefined): void;
}

/** What a link may ask of the `Links` that holds it. */
export interface LinkContext<D extends Dimension, SceneNode> extends LinkLookup<D, SceneNode> {
  readonly world: AnyWorld<D>;
  readonly binding: EngineBinding<D, SceneNode>;
  /** How many of the world's seconds pass in a real one. */
  readonly rate: number;
  /** The link whose node leads a body or a turret. */
  leaderOf(entity: Entity<D> | undefined): Link<D, SceneNode> | undefined;
  /** The node's body, unless the node has one for each of its instances. */
  soleBodyOf(node: SceneNode): AnyBody<D> | undefined;
  /** The longest side of the box around a body and its parts. */
  widthOf(body: AnyBody<D>): number;
  attach(entity: Entity<D>, link: Link<D, SceneNode>): void;
}
