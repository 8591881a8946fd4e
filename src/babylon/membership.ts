import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

/**
 * Knows which meshes and transform nodes have been taken out of a scene, as `removeMesh` and an `AssetContainer` do.
 * The scene announces a removal at once, but an addition only after a timeout, so its lists are searched for those.
 */
export class SceneMembership {
  readonly #scene: Scene;
  readonly #stops: (() => void)[];
  #removals = 0;
  #members: { stamp: number; nodes: ReadonlySet<Node> } | undefined;

  /** Calls `onRemoved` with each node that is taken out. */
  constructor(scene: Scene, onRemoved: (node: Node) => void) {
    this.#scene = scene;
    const note = (node: Node): void => {
      this.#removals++;
      onRemoved(node);
    };
    const observers = [scene.onMeshRemovedObservable.add(note), scene.onTransformNodeRemovedObservable.add(note)];
    this.#stops = observers.map((observer) => () => observer.remove());
  }

  /** For a node that has not been asked about before. It is usually new, and so at the end of its list. */
  contains(node: Node, isMesh: boolean): boolean {
    const list: readonly Node[] = isMesh ? this.#scene.meshes : this.#scene.transformNodes;
    return list.lastIndexOf(node) >= 0;
  }

  /** For a node that was out of the scene, and is asked about in every frame. */
  hasReturned(node: Node): boolean {
    const { meshes, transformNodes } = this.#scene;
    // It grows with each addition and each removal.
    const stamp = meshes.length + transformNodes.length + 2 * this.#removals;
    if (this.#members?.stamp !== stamp) this.#members = { stamp, nodes: new Set([...meshes, ...transformNodes]) };
    return this.#members.nodes.has(node);
  }

  destroy(): void {
    for (const stop of this.#stops) stop();
  }
}
