import type { Flat } from "../../2d/index.js";
import { ArtTracker } from "../art-tracker.js";
import type { LinkLookup } from "../binding.js";
import { type Bounds, boundsAround } from "../bounds.js";
import type { InnerNode } from "../node-watch.js";
import type { FlatScene } from "./accessor.js";
import { type Affine, compose, IDENTITY } from "./affine.js";
import type { FlatNode } from "./engine.js";
import { cornersOf, mapOutline, type Outline } from "./outline.js";

/** One outline of a body's art. */
export interface ArtOutline {
  /** It stays the same as other nodes come and go. Otherwise a part would be swept from one node's place to another's. */
  readonly key: string;
  /** In the frame of the node that draws it. */
  readonly outline: Outline;
  /** From that frame to the frame of the body's node. */
  readonly toRoot: Affine;
}

/** A node that counted as art at the last reading. */
interface ArtNode<SceneNode> {
  readonly node: SceneNode;
  readonly toRoot: Affine;
  readonly outlines: readonly Outline[];
  readonly children: readonly ArtNode<SceneNode>[];
}

/** What is kept about the nodes within a body's node. */
interface ChildState<SceneNode extends object> {
  readonly tracker: ArtTracker<SceneNode>;
  /** Each node's art when the node was last read, which is long ago for one that has been hidden. */
  readonly lastArt: WeakMap<SceneNode, readonly ArtNode<SceneNode>[]>;
  readonly numbers: WeakMap<SceneNode, number>;
  count: number;
}

const NONE: readonly never[] = [];

/** Collects the outlines of a body's node and of the art within it. */
export class ArtTree<SceneNode extends FlatNode> {
  /** Some node within it had a body that is a part, at the last reading. */
  hasParts = false;
  readonly #scene: FlatScene<SceneNode>;
  readonly #root: SceneNode;
  readonly #filter: ((child: SceneNode) => boolean) | undefined;
  readonly #lookup: LinkLookup<Flat, SceneNode>;
  /** Made when the root first has children. Most never do. */
  #children: ChildState<SceneNode> | undefined;
  #last: ArtNode<SceneNode> | undefined;
  /** From the root's frame to the world, during a reading. */
  #toWorld: Affine = IDENTITY;
  /** The last art of the node whose children the tracker is judging. */
  #formerArt: readonly ArtNode<SceneNode>[] = NONE;

  constructor(
    scene: FlatScene<SceneNode>,
    root: SceneNode,
    filter: ((child: SceneNode) => boolean) | undefined,
    lookup: LinkLookup<Flat, SceneNode>,
  ) {
    this.#scene = scene;
    this.#root = root;
    this.#filter = filter;
    this.#lookup = lookup;
    this.enroll();
  }

  /** Takes everything that is within the root now for art. */
  enroll(): void {
    this.#children = undefined;
    if (this.#scene.engine.graph.childrenOf(this.#root).length > 0) this.#childState().tracker.enroll();
  }

  /** `toWorld` maps the root's frame to the world. */
  read(toWorld: Affine): ArtOutline[] {
    this.hasParts = false;
    this.#toWorld = toWorld;
    this.#last = this.#readNode(this.#root, IDENTITY);
    const outlines: ArtOutline[] = [];
    this.#collect(this.#last, outlines);
    return outlines;
  }

  /** The art within the root, as of the last `read`. */
  innerNodes(): InnerNode<Flat>[] {
    const inner = this.#last?.children.flatMap(selfAndDescendants) ?? [];
    return inner.map(({ node }) => ({ node: this.#scene.accessorOf(node), isFixed: true }));
  }

  #readNode(node: SceneNode, toRoot: Affine): ArtNode<SceneNode> {
    const outlines = this.#outlinesOf(node, toRoot);
    const shown = this.#shownChildrenOf(node);
    if (shown.length === 0 && !this.#children) return { node, toRoot, outlines, children: NONE };
    const bodies = shown.map((child) => this.#lookup.bodyOf(child));
    this.hasParts ||= bodies.some((body) => body?.parent);
    const { tracker, lastArt } = this.#childState();
    this.#formerArt = lastArt.get(node) ?? NONE;
    const art = tracker.artAmong(
      node,
      shown.filter((_, index) => !bodies[index]),
      outlines.length > 0 || bodies.some(Boolean),
    );
    const children = art.map((child) => this.#readNode(child, this.#childToRoot(child, toRoot)));
    lastArt.set(node, children);
    return { node, toRoot, outlines, children };
  }

  #collect({ node, toRoot, outlines, children }: ArtNode<SceneNode>, out: ArtOutline[]): void {
    const number = this.#numberOf(node);
    for (const [index, outline] of outlines.entries()) out.push({ key: `${number} ${index}`, outline, toRoot });
    for (const child of children) this.#collect(child, out);
  }

  /** Nodes are numbered in the order in which they first count, so a copy of the node in a loaded game has the same keys. */
  #numberOf(node: SceneNode): number {
    if (node === this.#root) return 0;
    const state = this.#childState();
    if (!state.numbers.has(node)) state.numbers.set(node, ++state.count);
    return state.numbers.get(node) as number;
  }

  #childState(): ChildState<SceneNode> {
    const { graph } = this.#scene.engine;
    this.#children ??= {
      tracker: new ArtTracker(this.#root, {
        childrenOf: graph.childrenOf,
        describe: graph.describe,
        boundsOf: (node) => this.#boundsOf(node),
        filter: this.#filter,
      }),
      lastArt: new WeakMap(),
      numbers: new WeakMap(),
      count: 0,
    };
    return this.#children;
  }

  /** Art that has gone may have been destroyed, so its place is taken from what was last seen. */
  #boundsOf(node: SceneNode): Bounds | undefined {
    const known = this.#formerArt.find((art) => art.node === node);
    const corners = selfAndDescendants(known ?? this.#readDrawn(node, this.#toRootOf(node))).flatMap(
      ({ outlines, toRoot }) => outlines.flatMap((outline) => cornersOf(mapOutline(toRoot, outline))),
    );
    return boundsAround(corners);
  }

  /** Like `#readNode`, but takes every child that is shown. */
  #readDrawn(node: SceneNode, toRoot: Affine): ArtNode<SceneNode> {
    const children = this.#shownChildrenOf(node).map((child) =>
      this.#readDrawn(child, this.#childToRoot(child, toRoot)),
    );
    return { node, toRoot, outlines: this.#outlinesOf(node, toRoot), children };
  }

  #outlinesOf(node: SceneNode, toRoot: Affine): readonly Outline[] {
    return this.#scene.engine.outlinesOf(node, compose(this.#toWorld, toRoot));
  }

  #shownChildrenOf(node: SceneNode): readonly SceneNode[] {
    const { engine } = this.#scene;
    return engine.coversChildren(node) ? NONE : engine.graph.childrenOf(node).filter(engine.isShown);
  }

  #childToRoot(child: SceneNode, parentToRoot: Affine): Affine {
    return compose(parentToRoot, this.#scene.localOf(child).toAffine());
  }

  #toRootOf(node: SceneNode | undefined): Affine {
    if (!node || node === this.#root) return IDENTITY;
    return this.#childToRoot(node, this.#toRootOf(this.#scene.engine.graph.parentOf(node)));
  }
}

function selfAndDescendants<SceneNode>(art: ArtNode<SceneNode>): ArtNode<SceneNode>[] {
  return [art, ...art.children.flatMap(selfAndDescendants)];
}
