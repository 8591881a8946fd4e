/** One callback for each of some nodes. A callback lives only as long as its node, which may be dropped unannounced. */
export class Watchers<SceneNode extends object> {
  readonly #callbacks = new WeakMap<SceneNode, () => void>();
  readonly #nodes = new Set<WeakRef<SceneNode>>();

  has(node: SceneNode): boolean {
    return this.#callbacks.has(node);
  }

  set(node: SceneNode, callback: () => void): void {
    if (!this.has(node)) this.#nodes.add(new WeakRef(node));
    this.#callbacks.set(node, callback);
  }

  delete(node: SceneNode): void {
    if (!this.#callbacks.delete(node)) return;
    for (const reference of this.#nodes) if (reference.deref() === node) this.#nodes.delete(reference);
  }

  run(): void {
    for (const reference of this.#nodes) {
      const node = reference.deref();
      if (node) this.#callbacks.get(node)?.();
      else this.#nodes.delete(reference);
    }
  }
}
