import type { Solid } from "../../3d/index.js";
import { Vec } from "../../math/vec.js";
import { ArtTracker } from "../art-tracker.js";
import type { LinkLookup } from "../binding.js";
import { type Bounds, boundsAround } from "../bounds.js";
import type { AnyTurret } from "../core.js";
import type { NodeProxy } from "./node-proxy.js";
import { Transform } from "./transform.js";

const NONE: readonly never[] = [];

/** One object of a body's art, and what was last seen of it. */
export class ArtNode<SceneNode extends object> {
  readonly proxy: NodeProxy<SceneNode>;
  /** Names its generated part, also in a saved world. */
  readonly key: string;
  /** True for a mesh that can be hit. */
  readonly isSolid: boolean;
  parent: ArtNode<SceneNode> | undefined;
  /** Those of its children that are art. */
  children: readonly ArtNode<SceneNode>[] = NONE;
  /** All of its children, and whether each was enabled and had no body of its own. */
  seenChildren: readonly { proxy: NodeProxy<SceneNode>; wasEligible: boolean }[] = NONE;
  /** It or something under it is solid. */
  hasSolid = false;

  local: Transform;
  /** Once it has moved within the body, it stays a generated part. */
  hasMoved = false;
  trianglesVersion = 0;
  instancesVersion = 0;
  /** The turret whose gun it is. */
  turret: AnyTurret<Solid> | undefined;

  constructor(proxy: NodeProxy<SceneNode>, key: string, isSolid: boolean) {
    this.proxy = proxy;
    this.key = key;
    this.isSolid = isSolid;
    this.local = proxy.local();
  }
}

/** The objects within a body that are its art, as children come and go. `ArtTracker` has the rules. */
export class ArtTree<SceneNode extends object> {
  readonly root: ArtNode<SceneNode>;
  readonly #filter: ((mesh: SceneNode) => boolean) | undefined;
  readonly #lookup: LinkLookup<Solid, SceneNode>;
  /** Made when the root first has children. Many never do. */
  #tracking: { tracker: ArtTracker<NodeProxy<SceneNode>>; nodes: WeakMap<object, ArtNode<SceneNode>> } | undefined;
  #laterNodes = 0;

  constructor(
    proxy: NodeProxy<SceneNode>,
    filter: ((mesh: SceneNode) => boolean) | undefined,
    lookup: LinkLookup<Solid, SceneNode>,
  ) {
    this.#filter = filter;
    this.#lookup = lookup;
    this.root = new ArtNode(proxy, "", this.#isSolid(proxy));
    if (proxy.childObjects().length > 0) this.#track().tracker.enroll();
    this.#follow(this.root, true);
  }

  /** True if a node's children have come or gone, been switched on or off, or gained or lost a body. */
  hasOtherChildren({ proxy, seenChildren }: ArtNode<SceneNode>): boolean {
    const present = proxy.childObjects();
    if (present.length !== seenChildren.length) return true;
    for (let index = 0; index < present.length; index++) {
      const seen = seenChildren[index];
      if (present[index] !== seen.proxy.object || this.#isEligible(seen.proxy) !== seen.wasEligible) return true;
    }
    return false;
  }

  /** Brings every node's children up to date. Returns true if any art has come or gone. */
  followChildren(): boolean {
    return this.#follow(this.root, false);
  }

  /** True if some object under this one has a body. */
  hasBodyUnder(proxy: NodeProxy<SceneNode>): boolean {
    const children = [...proxy.children(), ...(proxy.boneAttachments() ?? [])];
    return children.some((child) => this.#hasBody(child) || this.hasBodyUnder(child));
  }

  #follow(node: ArtNode<SceneNode>, isFirstReading: boolean): boolean {
    const before = node.children;
    if (this.hasOtherChildren(node)) this.#readChildren(node, isFirstReading);
    let hasChanged = before.length !== node.children.length || before.some((child, at) => child !== node.children[at]);
    for (const child of node.children) if (this.#follow(child, isFirstReading)) hasChanged = true;
    node.hasSolid = node.isSolid || node.children.some(({ hasSolid }) => hasSolid);
    return hasChanged;
  }

  #readChildren(parent: ArtNode<SceneNode>, isFirstReading: boolean): void {
    const { tracker, nodes } = this.#track();
    const present = parent.proxy.children();
    const eligible = present.filter((proxy) => this.#isEligible(proxy));
    const hasOtherArt = (parent.isSolid && parent.proxy.trianglesVersion() > 0) || this.hasBodyUnder(parent.proxy);
    const art = new Set(tracker.artAmong(parent.proxy, eligible, hasOtherArt));
    parent.seenChildren = present.map((proxy) => ({ proxy, wasEligible: this.#isEligible(proxy) }));
    parent.children = present.flatMap((proxy, index) => {
      if (!art.has(proxy)) return [];
      // A path of indices is the same for every copy of a model. It may be taken by the time that a later child comes.
      const keyOf = (): string => (isFirstReading ? `${parent.key}/${index}` : `+${++this.#laterNodes}`);
      const node = nodes.get(proxy) ?? new ArtNode(proxy, keyOf(), this.#isSolid(proxy));
      nodes.set(proxy, node);
      node.parent = parent;
      return node;
    });
  }

  #track(): { tracker: ArtTracker<NodeProxy<SceneNode>>; nodes: WeakMap<object, ArtNode<SceneNode>> } {
    this.#tracking ??= {
      tracker: new ArtTracker(this.root.proxy, {
        childrenOf: (proxy) => proxy.children(),
        describe: (proxy) => proxy.describe(),
        boundsOf: (proxy) => this.#boundsOf(proxy),
        // The game's filter is about one mesh, and does not leave out that mesh's children.
        filter:
          this.#filter && ((proxy) => proxy.kind !== "mesh" || proxy.childObjects().length > 0 || this.#isSolid(proxy)),
      }),
      nodes: new WeakMap(),
    };
    return this.#tracking;
  }

  #isSolid(proxy: NodeProxy<SceneNode>): boolean {
    return proxy.kind === "mesh" && (this.#filter?.(proxy.object) ?? true);
  }

  #isEligible(proxy: NodeProxy<SceneNode>): boolean {
    return proxy.isEnabled() && !this.#hasBody(proxy);
  }

  #hasBody(proxy: NodeProxy<SceneNode>): boolean {
    return proxy.mayBeLinked && this.#lookup.bodyOf(proxy.object) !== undefined;
  }

  /** Art that has just gone may have been destroyed, so its place is taken from what was last seen. */
  #boundsOf(proxy: NodeProxy<SceneNode>): Bounds | undefined {
    const known = this.#tracking?.nodes.get(proxy);
    if (known?.parent?.children.includes(known)) return boundsAround(cornersOfArt(known, lastTransformOf(known)));
    return boundsAround(cornersOfDrawn(proxy, proxy.relativeTo(this.root.proxy)));
  }
}

/** From the node's frame to the body's. */
function lastTransformOf<SceneNode extends object>({ parent, local }: ArtNode<SceneNode>): Transform {
  return parent ? lastTransformOf(parent).times(local) : Transform.IDENTITY;
}

function cornersOfArt<SceneNode extends object>(node: ArtNode<SceneNode>, transform: Transform): Vec[] {
  const ofChildren = node.children.flatMap((child) => cornersOfArt(child, transform.times(child.local)));
  return node.isSolid ? [...cornersOf(node.proxy, transform), ...ofChildren] : ofChildren;
}

function cornersOfDrawn<SceneNode extends object>(proxy: NodeProxy<SceneNode>, transform: Transform): Vec[] {
  const enabled = proxy.children().filter((child) => child.isEnabled());
  const ofChildren = enabled.flatMap((child) => cornersOfDrawn(child, transform.times(child.local())));
  return [...cornersOf(proxy, transform), ...ofChildren];
}

function cornersOf<SceneNode extends object>(proxy: NodeProxy<SceneNode>, transform: Transform): Vec[] {
  const ends = proxy.boundingBox();
  if (!ends) return [];
  return Array.from({ length: 8 }, (_, corner) =>
    transform.transformPoint(new Vec().set(ends[corner & 1].x, ends[(corner >> 1) & 1].y, ends[corner >> 2].z)),
  );
}
