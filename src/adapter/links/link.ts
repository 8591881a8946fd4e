import type { Dimension } from "../../index.js";
import type { EngineBinding, LinkLookup } from "../binding.js";
import type { AnyBody, AnyWorld, Entity } from "../core.js";
import type { ScenePose } from "../poses.js";

/** Keeps one node and one body or turret together. */
export interface Link<D extends Dimension, SceneNode> {
  readonly node: SceneNode;
  /** What goes when the node does; `undefined` if the node only shows what the world does. */
  readonly owned: Entity<D> | undefined;
  /** For a node that leads: where it has the frame of its body or turret now. */
  frame?(): ScenePose<D>;
  /** The game's own things behind a `part` of the body, or of its generated part with that key. */
  identify?(part: number, key: string | undefined): object;
  /** Reads all of the node again at once. */
  refresh?(): void;
  /** Notes where the node is, as the place to reach in `seconds`, which may be several steps. */
  setGoal?(seconds: number): void;
  /** Before a step: tells the world what the node has done. */
  read?(seconds: number): void;
  /** After a step: makes the node show what the world has done. */
  write?(): void;
  /** The world has jumped to another time. `generated parts` are those that the body has in it. */
  resync?(mustFollow: boolean, generatedParts: Map<string, AnyBody<D>> | undefined): void;
}

/** What links share. */
export interface LinkContext<D extends Dimension, SceneNode> extends LinkLookup<D, SceneNode> {
  readonly world: AnyWorld<D>;
  readonly binding: EngineBinding<D, SceneNode>;
  /** How many of the world's seconds pass in a real one. */
  readonly rate: number;
  /** The link whose node leads a body or a turret. */
  leaderOf(entity: Entity<D> | undefined): Link<D, SceneNode> | undefined;
  /** The body that a node leads as a whole, which those of its instances are not. */
  soleBodyOf(node: SceneNode): AnyBody<D> | undefined;
  /** How far a body can extend from side to side, with its parts. */
  spanOf(body: AnyBody<D>): number;
  attach(entity: Entity<D>, link: Link<D, SceneNode>): void;
}

/** Takes a body or a turret out of the fight while its node is put away. */
export class EnabledState {
  readonly #subject: { enabled: boolean };
  /** Whether it was enabled before it was put away. */
  #enabledInUse: boolean | undefined;

  constructor(subject: { enabled: boolean }) {
    this.#subject = subject;
  }

  /** Returns true when it has just come back. */
  follow(isAway: boolean): boolean {
    const enabledInUse = this.#enabledInUse;
    if (isAway === (enabledInUse !== undefined)) return false;
    this.#enabledInUse = isAway ? this.#subject.enabled : undefined;
    this.#subject.enabled = enabledInUse ?? false;
    return !isAway;
  }

  /** In another time of the world, what is disabled while its node is or was away is taken to be in the pool. */
  resync(isAway: boolean): void {
    const isPooled = !this.#subject.enabled && (isAway || this.#enabledInUse !== undefined);
    this.#enabledInUse = isPooled ? true : undefined;
  }
}
