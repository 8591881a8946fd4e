import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Change } from "../adapter/node-watch.js";
import type { NodeProxy } from "../adapter/spatial/node-proxy.js";
import { ArtSnapshot, PlainWatch } from "../adapter/spatial/watch.js";
import { isPlain, rotationOf } from "./placement.js";

/** Watches a node for which `isPlain` is true. */
export class BabylonWatch extends PlainWatch<Node> {
  readonly #node: TransformNode;
  readonly #proxy: NodeProxy<Node>;
  readonly #parent: Node | null;
  readonly #isEnabled: boolean;
  readonly #art: ArtSnapshot<Node> | undefined;
  /** The node's `rotation` when its quaternion was last worked out from that. */
  #pitch = Number.NaN;
  #yaw = Number.NaN;
  #roll = Number.NaN;

  constructor(proxy: NodeProxy<Node>, node: TransformNode, hasArt: boolean) {
    super(proxy, node.scaling);
    this.#node = node;
    this.#proxy = proxy;
    this.#parent = node.parent;
    this.#isEnabled = proxy.isEnabled();
    this.#art = hasArt ? new ArtSnapshot(proxy) : undefined;
  }

  protected compare(): Change {
    const node = this.#node;
    const isSame =
      node.parent === this.#parent &&
      isPlain(node) &&
      this.hasScale(node.scaling) &&
      this.#proxy.isEnabled() === this.#isEnabled &&
      (!this.#art || this.#art.matches(this.#proxy));
    if (!isSame) return "edited";
    const hasTurned = this.#mayHaveTurned(node) && this.noteRotation(rotationOf(node));
    return this.notePosition(node.position) || hasTurned ? "moved" : "none";
  }

  #mayHaveTurned(node: TransformNode): boolean {
    if (!node.rotationQuaternion) return this.#noteAngles(node.rotation);
    this.#pitch = Number.NaN;
    return true;
  }

  #noteAngles({ x, y, z }: Vector3): boolean {
    if (x === this.#pitch && y === this.#yaw && z === this.#roll) return false;
    this.#pitch = x;
    this.#yaw = y;
    this.#roll = z;
    return true;
  }
}
