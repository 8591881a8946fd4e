import type { Mesh, Object3D } from "three";
import { hasSameItems } from "../adapter/list-changes.js";
import type { Change } from "../adapter/node-watch.js";
import type { NodeProxy } from "../adapter/spatial/node-proxy.js";
import { PlainWatch } from "../adapter/spatial/watch.js";
import { GeometryWatcher } from "./geometry.js";

const NO_CHILDREN: readonly Object3D[] = [];

/** True if the object's own position, quaternion and scale alone place it within its parent. */
export function isPlain(object: Object3D): boolean {
  return object.matrixAutoUpdate && object.matrixWorldAutoUpdate && !object.pivot;
}

/** Watches a plain mesh, group or bone. */
export class ThreeWatch extends PlainWatch<Object3D> {
  readonly #object: Object3D;
  readonly #parent: Object3D | null;
  readonly #isVisible: boolean;
  /** These are `undefined` if its art is not watched. */
  readonly #children: readonly Object3D[] | undefined;
  readonly #geometry: GeometryWatcher | undefined;
  readonly #geometryVersion: number | undefined;

  constructor(proxy: NodeProxy<Object3D>, hasArt: boolean) {
    const { object } = proxy;
    super(proxy, object.scale);
    this.#object = object;
    this.#parent = object.parent;
    this.#isVisible = object.visible;
    if (!hasArt) return;
    this.#children = object.children.length > 0 ? [...object.children] : NO_CHILDREN;
    this.#geometry = proxy.kind === "mesh" ? GeometryWatcher.of((object as Mesh).geometry) : undefined;
    this.#geometryVersion = this.#geometry?.version();
  }

  protected compare(): Change {
    const object = this.#object;
    const geometry = this.#geometry;
    const isSame =
      object.parent === this.#parent &&
      object.visible === this.#isVisible &&
      isPlain(object) &&
      this.hasScale(object.scale) &&
      (!this.#children || hasSameItems(object.children, this.#children)) &&
      (!geometry || ((object as Mesh).geometry === geometry.geometry && geometry.version() === this.#geometryVersion));
    if (!isSame) return "edited";
    const hasTurned = this.noteRotation(object.quaternion);
    return this.notePosition(object.position) || hasTurned ? "moved" : "none";
  }
}
