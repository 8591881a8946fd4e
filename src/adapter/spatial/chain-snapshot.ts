import type { Matrix3 } from "./matrix3.js";
import type { NodeProxy } from "./node-proxy.js";
import type { Transform } from "./transform.js";

/** Remembers an object and its ancestors, to tell later whether it has kept its place within one of them. */
export class ChainSnapshot<SceneNode extends object> {
  /** From the object up to the scene. */
  readonly #links: { proxy: NodeProxy<SceneNode>; local: Transform; stretch: Matrix3 }[] = [];

  constructor(start: NodeProxy<SceneNode>) {
    for (let proxy: NodeProxy<SceneNode> | undefined = start; proxy; proxy = proxy.parent()) {
      this.#links.push({ proxy, local: proxy.local(), stretch: proxy.world().stretch });
    }
  }

  /** True if it has moved within the ancestor, or that has been scaled, or is no ancestor. `undefined` is the scene. */
  hasChangedWithin(ancestor: object | undefined): boolean {
    const links = this.#links;
    for (let index = 0; index < links.length; index++) {
      const { proxy, local, stretch } = links[index];
      if (proxy.object === ancestor) return proxy.world().stretch !== stretch;
      const parent = index + 1 < links.length ? links[index + 1].proxy : undefined;
      if (proxy.local() !== local || proxy.parent() !== parent) return true;
    }
    return ancestor !== undefined;
  }
}
