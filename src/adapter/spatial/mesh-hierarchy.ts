import type { Solid } from "../../3d/index.js";
import type { LinkLookup } from "../binding.js";
import type { AnyTurret } from "../core.js";
import type { InnerNode } from "../node-watch.js";
import { type ArtNode, ArtTree } from "./art-tree.js";
import type { NodeProxy } from "./node-proxy.js";
import { drawnSubmeshesOf, RigidMesh, type Submesh } from "./rigid-mesh.js";
import { Transform } from "./transform.js";

/** A child that moves by itself, with all that is fixed to it. */
export interface MovingPart<SceneNode extends object> {
  readonly proxy: NodeProxy<SceneNode>;
  readonly mesh: RigidMesh<SceneNode>;
  /** The turret that turns it. */
  readonly turret: AnyTurret<Solid> | undefined;
}

/** The art of an object, divided into the triangles that are fixed to it and its moving parts. */
export class MeshHierarchy<SceneNode extends object> {
  fixed = new RigidMesh<SceneNode>([]);
  movingParts = new Map<string, MovingPart<SceneNode>>();
  readonly #tree: ArtTree<SceneNode>;
  readonly #lookup: LinkLookup<Solid, SceneNode>;
  #mustDivide = true;

  constructor(
    proxy: NodeProxy<SceneNode>,
    filter: ((mesh: SceneNode) => boolean) | undefined,
    lookup: LinkLookup<Solid, SceneNode>,
  ) {
    this.#tree = new ArtTree(proxy, filter, lookup);
    this.#lookup = lookup;
    this.update(false);
  }

  get hasTriangles(): boolean {
    return this.fixed.hasTriangles || this.movingParts.size > 0;
  }

  /** True if some object within it has a body of its own. */
  get hasOtherBodies(): boolean {
    return this.#tree.hasBodyUnder(this.#tree.root.proxy);
  }

  /** The art within the object, as of the last `update`. */
  innerNodes(): InnerNode<Solid>[] {
    const inner = [...this.#tree.root.children];
    for (const node of inner) for (const child of node.children) inner.push(child);
    return inner.map((node) => ({ node: node.proxy, isFixed: isPlaced(node) }));
  }

  /** With `isDeforming`, the triangles are read again even if nothing has changed. */
  update(isDeforming: boolean): void {
    const { root } = this.#tree;
    if (!this.#poll(root)) {
      if (this.#tree.followChildren()) this.#mustDivide = true;
      this.#poll(root);
    }
    if (!this.#mustDivide && !isDeforming) return;
    this.movingParts = new Map();
    this.fixed = new RigidMesh(this.#gather(root, Transform.IDENTITY, undefined));
    this.#mustDivide = false;
  }

  /** Takes the children with these keys to have moved, as they had in a world that was saved. */
  markMoved(keys: ReadonlyMap<string, unknown>, node = this.#tree.root): void {
    if (!node.hasMoved && keys.has(node.key)) node.hasMoved = this.#mustDivide = true;
    for (const child of node.children) this.markMoved(keys, child);
  }

  /** Notes what has moved or been edited. It gives up and returns false where a node's children have changed. */
  #poll(node: ArtNode<SceneNode>): boolean {
    if (this.#tree.hasOtherChildren(node)) return false;
    if (node.isSolid) this.#pollMesh(node);
    const { children } = node;
    for (let index = 0; index < children.length; index++) {
      const child = children[index];
      if (isPlaced(child)) this.#pollPlace(child);
      if (!this.#poll(child)) return false;
    }
    return true;
  }

  #pollMesh(node: ArtNode<SceneNode>): void {
    const trianglesVersion = node.proxy.trianglesVersion();
    const instancesVersion = node.proxy.instancesVersion();
    if (trianglesVersion === node.trianglesVersion && instancesVersion === node.instancesVersion) return;
    node.trianglesVersion = trianglesVersion;
    node.instancesVersion = instancesVersion;
    this.#mustDivide = true;
  }

  #pollPlace(node: ArtNode<SceneNode>): void {
    const { proxy } = node;
    const local = proxy.local();
    if (local !== node.local) {
      if (!node.hasMoved) this.#mustDivide = true;
      node.local = local;
      node.hasMoved = true;
    }
    const turret = proxy.mayBeLinked ? this.#lookup.turretOf(proxy.object) : undefined;
    if (turret !== node.turret) this.#mustDivide = true;
    node.turret = turret;
  }

  /** Chaining local transforms, and not undoing world ones, gives copies of a model the very same numbers. */
  #gather(node: ArtNode<SceneNode>, transform: Transform, turret: AnyTurret<Solid> | undefined): Submesh<SceneNode>[] {
    const own = node.isSolid ? drawnSubmeshesOf(node.proxy, transform) : [];
    return own.concat(
      node.children.flatMap((child) => {
        const { proxy, key } = child;
        if (!child.hasSolid) return [];
        if (!child.hasMoved && !child.turret) return this.#gather(child, transform.times(child.local), turret);
        const turner = child.turret ?? turret;
        const mesh = new RigidMesh(this.#gather(child, Transform.IDENTITY, turner));
        if (mesh.hasTriangles) this.movingParts.set(key, { proxy, mesh, turret: turner });
        return [];
      }),
    );
  }
}

/** True if its place matters. The frame that a turret's parts ride in shifts as the barrel rises, even if that has no mesh. */
function isPlaced<SceneNode extends object>({ hasSolid, proxy }: ArtNode<SceneNode>): boolean {
  return hasSolid || proxy.isBarrel;
}
