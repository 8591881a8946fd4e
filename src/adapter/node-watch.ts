import type { Dimension } from "../index.js";
import type { NodeTransform, Watch } from "./binding.js";
import { ChangeDetector } from "./change-detector.js";
import type { Passes } from "./passes.js";
import type { ScenePose } from "./poses.js";

/** What a `NodeWatch` needs from the object that stands for one node. The `watch…` methods must not allocate. */
export interface Watchable<D extends Dimension> {
  readonly passes: Passes;
  /** The watch that the nodes within this one share. Only `NodeWatch` uses it. */
  containerWatch: NodeWatch<D> | undefined;
  parent(): Watchable<D> | undefined;
  read(): NodeTransform<D>;
  /** True if moving and turning the node leaves its stretch in the world as it is. */
  keepsStretch(): boolean;
  /** A quicker `read` for such a node, while it has only moved and turned. The next call on any node overwrites the result. */
  readPose(): ScenePose<D>;
  /** Notes the node's position and rotation within its parent. */
  watchPose(detector: ChangeDetector): void;
  /** Notes all else that places the node or takes it out of the fight: its parent, scale, pivot, flips and visibility. */
  watchSetup(detector: ChangeDetector): void;
  /** Notes what the node draws, and which children it shows. */
  watchArt(detector: ChangeDetector): void;
}

/** What a watch covers besides the place of its own node. */
export interface Watched<D extends Dimension> {
  /** Nodes whose art must stay the same, parents first. */
  readonly drawn: readonly Watchable<D>[];
  /** Nodes that must stay where they are within their parents. */
  readonly fixed: readonly Watchable<D>[];
}

const NONE: readonly never[] = [];

/**
 * Tells whether a node has done nothing, has only moved and turned, or has changed in some other way. It compares the
 * engine's own fields with a copy of them and works nothing out, because it runs for every body and gun in every step.
 */
export class NodeWatch<D extends Dimension> extends ChangeDetector implements Watch<D> {
  isIdle = false;
  readonly #node: Watchable<D>;
  readonly #passes: Passes;
  readonly #container: NodeWatch<D> | undefined;
  /** Most nodes have no children, and their watches then need no lists of their own. */
  readonly #isDrawn: boolean;
  readonly #otherDrawn: readonly Watchable<D>[];
  readonly #fixed: readonly Watchable<D>[];
  /** Set only if a move may change the node's stretch. */
  readonly #stretch: object | undefined;
  #holds = true;
  #checkedIn = 0;
  /** Grows each time that the node is found to have moved in the world. */
  #moves = 0;

  constructor(node: Watchable<D>, { drawn, fixed }: Watched<D> = { drawn: NONE, fixed: NONE }) {
    super();
    const parent = node.parent();
    this.#node = node;
    this.#passes = node.passes;
    this.#container = parent && NodeWatch.ofContainer(parent);
    this.#isDrawn = drawn[0] === node;
    this.#otherDrawn = orNone(drawn.slice(this.#isDrawn ? 1 : 0));
    this.#fixed = orNone(fixed);
    this.#stretch = node.keepsStretch() ? undefined : node.read().stretch;
    this.#compare(true);
  }

  /** The watch of a container's place, which is checked once in a pass for all the nodes within it. */
  static ofContainer<D extends Dimension>(container: Watchable<D>): NodeWatch<D> {
    if (!container.containerWatch?.holds()) container.containerWatch = new NodeWatch(container);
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
    return new NodeWatch(carrier ?? nodes[0], { drawn: NONE, fixed: [...fixed] });
  }

  holds(): boolean {
    const passes = this.#passes;
    if (this.#holds && !passes.isCurrent(this.#checkedIn)) {
      this.#checkedIn = passes.current;
      this.#holds = (this.#container?.holds() ?? true) && this.#compare(false);
    }
    return this.#holds;
  }

  pose(): ScenePose<D> {
    return this.#stretch ? this.#node.read() : this.#node.readPose();
  }

  /** Takes the nodes as they now are, after the adapter itself has turned one. */
  accept(): void {
    this.#compare(true);
  }

  /** Notes every value, and returns false if more than the node's pose has changed. */
  #compare(isRecording: boolean): boolean {
    const node = this.#node;
    if (this.#container) this.number(this.#container.#moves);
    node.watchPose(this);
    const hasMoved = this.takeChange();
    node.watchSetup(this);
    if (this.#isDrawn) node.watchArt(this);
    const otherDrawn = this.#otherDrawn;
    for (let index = 0; index < otherDrawn.length; index++) {
      // A child that has left its parent may have been destroyed, and can no longer be read.
      if (this.takeChange() && !isRecording) return false;
      otherDrawn[index].watchArt(this);
    }
    const fixed = this.#fixed;
    for (let index = 0; index < fixed.length; index++) {
      fixed[index].watchPose(this);
      fixed[index].watchSetup(this);
    }
    if (isRecording && this.#moves === 0) this.trim();
    const isEdited = this.finish();
    if (!hasMoved) return !isEdited;
    this.#moves = (this.#moves % 2 ** 29) + 1;
    this.isIdle = false;
    return !isEdited && (!this.#stretch || node.read().stretch === this.#stretch);
  }
}

function orNone<Item>(items: readonly Item[]): readonly Item[] {
  return items.length > 0 ? items : NONE;
}
