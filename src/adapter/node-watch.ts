import type { Dimension } from "../index.js";
import type { NodeTransform, Watch } from "./binding.js";
import { passes } from "./passes.js";
import type { ScenePose } from "./poses.js";

/** What has happened to a node within its parent. "moved" covers turning, and "edited" is anything else. */
export type Change = "none" | "moved" | "edited";

/** What a `NodeWatch` needs from the object that stands for one node. */
export interface Watchable<D extends Dimension> {
  /** The watch that the nodes within this one share. Only `NodeWatch` uses it. */
  containerWatch: NodeWatch<D> | undefined;
  parent(): Watchable<D> | undefined;
  read(): NodeTransform<D>;
  /** Makes a watch of the kind that suits the node. With `hasArt` it covers what the node draws, and its list of children. */
  newWatch(hasArt: boolean): NodeWatch<D>;
}

/** A node within a watched one. */
export interface InnerNode<D extends Dimension> {
  readonly node: Watchable<D>;
  /** False for one that is free to move and turn, such as a bone. */
  readonly isFixed: boolean;
}

/**
 * Tells whether a node has done nothing, has only moved and turned, or has changed in some other way.
 *
 * Engines announce few edits, so this runs for every body and gun in every step. Each engine's subclass keeps a copy of
 * the node's fields in its own, and compares them in one short method. Every further object or call costs a wait for memory.
 */
export abstract class NodeWatch<D extends Dimension> implements Watch<D> {
  isIdle = false;
  #holds = true;
  #checkedIn = 0;
  /** A watch that covers all that this one does, and is asked instead for as long as it holds. */
  #cover: NodeWatch<D> | undefined;
  #container: NodeWatch<D> | undefined;
  #inner: NodeWatch<D>[] | undefined;
  /** Changes each time that the node is found to have moved in the world. */
  #moves = 0;
  #containerMoves = 0;
  /** Set only if a move may change the node's stretch. */
  #stretch: object | undefined;
  /** For an inner node's watch. */
  #isFixed = false;
  readonly #node: Watchable<D>;

  constructor(node: Watchable<D>) {
    this.#node = node;
  }

  /** Compares the node with the copy, and takes in a new pose. The node may have been destroyed. */
  protected abstract compare(): Change;

  /** True if no move can change the node's stretch, and `quickPose` works. `outer` is the parent's transform. */
  protected hasQuickPose(_outer: NodeTransform<D> | undefined): boolean {
    return false;
  }

  /** Works out the pose in the world from the copy, without allocating. */
  protected quickPose(_outer: NodeTransform<D> | undefined): ScenePose<D> {
    return this.#node.read();
  }

  /** Watches a node, the containers above it, and some nodes within it, which are listed parents first. */
  static of<D extends Dimension>(
    node: Watchable<D>,
    hasArt: boolean,
    inner: readonly InnerNode<D>[] = [],
  ): NodeWatch<D> {
    const parent = node.parent();
    const watch = node.newWatch(hasArt);
    watch.compare();
    if (parent) {
      watch.#container = NodeWatch.ofContainer(parent);
      watch.#containerMoves = watch.#container.#moves;
    }
    if (!watch.hasQuickPose(watch.#outer())) watch.#stretch = node.read().stretch;
    if (inner.length === 0) return watch;
    watch.#inner = inner.map(({ node, isFixed }) => {
      const innerWatch = node.newWatch(hasArt);
      innerWatch.#isFixed = isFixed;
      innerWatch.compare();
      return innerWatch;
    });
    return watch;
  }

  /** The watch of a container's place, which is checked once in a pass for all the nodes within it. */
  static ofContainer<D extends Dimension>(container: Watchable<D>): NodeWatch<D> {
    if (!container.containerWatch?.holds()) container.containerWatch = NodeWatch.of(container, false);
    return container.containerWatch;
  }

  /**
   * A watch that holds while a gun's nodes stay where they are on their carrier, wherever that goes.
   * Without a carrier they must stay where they are in the scene. Returns `undefined` if they are not within the carrier.
   */
  static ofGun<D extends Dimension>(
    nodes: readonly Watchable<D>[],
    carrier: Watchable<D> | undefined,
  ): NodeWatch<D> | undefined {
    const fixed = new Set(nodes);
    for (const node of nodes) {
      for (let above: Watchable<D> | undefined = node; above !== carrier; above = above.parent()) {
        if (!above) return undefined;
        fixed.add(above);
      }
    }
    const inner = Array.from(fixed, (node) => ({ node, isFixed: true }));
    return NodeWatch.of(carrier ?? nodes[0], false, inner);
  }

  holds(): boolean {
    if (this.#holds && !passes.isCurrent(this.#checkedIn)) {
      this.#checkedIn = passes.current;
      if (this.#cover?.holds()) return true;
      this.#cover = undefined;
      this.#holds = this.#checkOwn() && (this.#inner === undefined || this.#checkInner(this.#inner));
    }
    return this.#holds;
  }

  pose(): ScenePose<D> {
    return this.#stretch ? this.#node.read() : this.quickPose(this.#outer());
  }

  end(): void {
    this.#holds = false;
  }

  /**
   * For a gun's watch that holds. If the watch of its carrier's body holds too, and keeps the same nodes fixed, this one
   * relies on it, so that a step need not compare those nodes twice.
   */
  relyOn(other: Watch<D> | undefined): void {
    if (!(other instanceof NodeWatch) || other.#node !== this.#node || !other.holds()) return;
    const isCovered = (own: NodeWatch<D>): boolean =>
      other.#inner?.some((inner) => inner.#node === own.#node && inner.#isFixed) ?? false;
    if (this.#inner?.every(isCovered)) this.#cover = other;
  }

  /** Takes the inner nodes as they now are, after the adapter itself has turned them. */
  acceptMoves(): void {
    for (const watch of this.#inner ?? []) if (watch.compare() === "edited") this.end();
  }

  #outer(): NodeTransform<D> | undefined {
    const container = this.#container;
    return container ? container.#node.read() : undefined;
  }

  #checkOwn(): boolean {
    const container = this.#container;
    if (container && !container.holds()) return false;
    const change = this.compare();
    const containerMoves = container ? container.#moves : 0;
    if (change === "none" && containerMoves === this.#containerMoves) return true;
    this.#containerMoves = containerMoves;
    this.#moves = (this.#moves + 1) & 0xfffffff;
    this.isIdle = false;
    return change !== "edited" && (!this.#stretch || this.#node.read().stretch === this.#stretch);
  }

  #checkInner(inner: readonly NodeWatch<D>[]): boolean {
    for (let index = 0; index < inner.length; index++) {
      const change = inner[index].compare();
      if (change === "edited" || (change === "moved" && inner[index].#isFixed)) return false;
    }
    return true;
  }
}
