import type { Solid } from "../../3d/index.js";
import type { AnyTurret } from "../core.js";
import type { NodeProxy } from "./node-proxy.js";
import type { Transform } from "./transform.js";

/**
 * How a child belongs to its body. It is "fixed" until it first moves, and then "moving" for good. A turret means that
 * the child is that turret's gun. "disabled" and "own-body" children are left out of the body's shape.
 */
export type Role = "fixed" | "moving" | "disabled" | "own-body" | AnyTurret<Solid>;

/** One object within a body, and what was last seen of it. */
export class ArtNode<SceneNode extends object> {
  readonly proxy: NodeProxy<SceneNode>;
  /** The path of indices from the body's object. It names the generated part, also in a saved world. */
  readonly key: string;
  /** True for a mesh that can be hit. */
  readonly isSolid: boolean;
  /** Without the decorations that were added later. */
  children: ArtNode<SceneNode>[] = [];
  /** With them. */
  seenChildren: readonly SceneNode[] = [];
  /** It or something under it is solid. */
  hasArt = false;
  /** It had art under it, and has none now. */
  isVacant = false;

  role: Role = "fixed";
  hasMoved = false;
  local: Transform;
  trianglesVersion = 0;
  instancesVersion = 0;
  /** Of the turret that turns it. */
  elevation = 0;

  constructor(proxy: NodeProxy<SceneNode>, key: string, isSolid: boolean) {
    this.proxy = proxy;
    this.key = key;
    this.isSolid = isSolid;
    this.local = proxy.local();
  }

  /** True if children have been added, removed or reordered since `seenChildren`. */
  hasOtherChildren(): boolean {
    const present = this.proxy.childObjects();
    const seen = this.seenChildren;
    if (present.length !== seen.length) return true;
    for (let index = 0; index < seen.length; index++) if (present[index] !== seen[index]) return true;
    return false;
  }
}

/**
 * Decides which of the meshes in an object are its art, and so can be hit: those that were there when it was read,
 * wherever they move to within it, and those that replace them. What is added beside them later is a decoration.
 */
export class ArtTree<SceneNode extends object> {
  readonly root: ArtNode<SceneNode>;
  readonly #filter: (mesh: SceneNode) => boolean;
  readonly #art = new WeakSet<SceneNode>();

  constructor(proxy: NodeProxy<SceneNode>, filter: (mesh: SceneNode) => boolean) {
    this.#filter = filter;
    this.root = this.#read(proxy, "", true);
  }

  /** Follows children that have come and gone. Returns true if any of them were art. */
  followChildren(node = this.root): boolean {
    const present = node.proxy.children();
    const hadArt = node.children.some(({ hasArt }) => hasArt);
    let hasChanged = false;
    for (const child of node.children) if (this.followChildren(child)) hasChanged = true;
    if (node.hasOtherChildren()) {
      const seen = new Set(node.seenChildren);
      const staying = new Set(present);
      const hasLostArt = node.children.some(({ proxy, hasArt }) => hasArt && !staying.has(proxy));
      node.children = node.children.filter(({ proxy }) => staying.has(proxy));
      for (const proxy of present.filter(({ object }) => !seen.has(object))) {
        const isReplacement = hasLostArt || node.isVacant;
        const child = this.#read(proxy, freeKeyUnder(node), isReplacement);
        if (isReplacement || child.hasArt) node.children.push(child);
        hasChanged ||= child.hasArt;
      }
      node.seenChildren = present.map(({ object }) => object);
      hasChanged ||= hasLostArt;
    }
    const hasArtBelow = node.children.some(({ hasArt }) => hasArt);
    node.hasArt = node.isSolid || hasArtBelow;
    node.isVacant = (hadArt || node.isVacant) && !hasArtBelow;
    return hasChanged;
  }

  /** With `isNewArt` false, only meshes that already are art stay so. */
  #read(proxy: NodeProxy<SceneNode>, key: string, isNewArt: boolean): ArtNode<SceneNode> {
    const { object } = proxy;
    if (isNewArt && proxy.kind === "mesh" && this.#filter(object)) this.#art.add(object);
    const node = new ArtNode(proxy, key, this.#art.has(object));
    node.seenChildren = [...proxy.childObjects()];
    node.children = proxy.children().map((child, index) => this.#read(child, `${key}/${index}`, isNewArt));
    node.hasArt = node.isSolid || node.children.some(({ hasArt }) => hasArt);
    return node;
  }
}

function freeKeyUnder<SceneNode extends object>({ key, children }: ArtNode<SceneNode>): string {
  const taken = new Set(children.map((child) => child.key));
  let index = 0;
  while (taken.has(`${key}/${index}`)) index++;
  return `${key}/${index}`;
}
