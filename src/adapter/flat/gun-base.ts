import type { Flat } from "../../2d/index.js";
import type { LinkLookup } from "../binding.js";
import { FlatAccessor, type FlatScene, type LocalAdjuster } from "./accessor.js";
import type { FlatNode } from "./engine.js";
import type { LocalTransform } from "./local-transform.js";

/**
 * Reads the body of a node that is also a gun's art. If the turret stands on that body, the turret turns and flips the
 * picture, and the body must not follow, or the gun would move its own mount.
 */
export class GunBase<SceneNode extends FlatNode> implements LocalAdjuster {
  readonly accessor: FlatAccessor<SceneNode>;
  readonly #node: SceneNode;
  readonly #lookup: LinkLookup<Flat, SceneNode>;
  /** The node's rotation and flips as the game last set them. */
  #rotation = 0;
  #isFlippedX = false;
  #isFlippedY = false;

  constructor(
    scene: FlatScene<SceneNode>,
    node: SceneNode,
    lookup: LinkLookup<Flat, SceneNode>,
    atRest: LocalTransform,
  ) {
    this.accessor = new FlatAccessor(scene, node, this);
    this.#node = node;
    this.#lookup = lookup;
    this.remember(atRest);
  }

  /** Takes out of the node's local transform what the turret has done to it. */
  adjust(local: LocalTransform): void {
    const mount = this.#lookup.turretOf(this.#node)?.mount;
    if (!mount || mount !== this.#lookup.bodyOf(this.#node)) {
      this.remember(local);
      return;
    }
    const { inner } = local;
    const signX = inner.a < 0 === this.#isFlippedX ? 1 : -1;
    const signY = inner.d < 0 === this.#isFlippedY ? 1 : -1;
    local.rotation = this.#rotation;
    inner.a *= signX;
    inner.c *= signX;
    inner.x *= signX;
    inner.b *= signY;
    inner.d *= signY;
    inner.y *= signY;
  }

  remember({ rotation, inner }: LocalTransform): void {
    this.#rotation = rotation;
    this.#isFlippedX = inner.a < 0;
    this.#isFlippedY = inner.d < 0;
  }
}
