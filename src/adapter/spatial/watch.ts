import type { Quaternion, Solid, Vector } from "../../3d/index.js";
import { Quat } from "../../math/quat.js";
import { Vec } from "../../math/vec.js";
import type { NodeTransform } from "../binding.js";
import { type Change, NodeWatch } from "../node-watch.js";
import { Matrix3 } from "./matrix3.js";
import type { NodeProxy } from "./node-proxy.js";
import { Transform } from "./transform.js";
import { normalize } from "./vectors.js";

const scratch = new Transform(new Vec(), new Quat(), Matrix3.IDENTITY);

/** The shared part of the watch of an object that is placed by its own position, rotation and scale alone. */
export abstract class PlainWatch<SceneNode extends object> extends NodeWatch<Solid> {
  #x = Number.NaN;
  #y = Number.NaN;
  #z = Number.NaN;
  #rotationX = Number.NaN;
  #rotationY = Number.NaN;
  #rotationZ = Number.NaN;
  #rotationW = Number.NaN;
  readonly #scaleX: number;
  readonly #scaleY: number;
  readonly #scaleZ: number;

  constructor(proxy: NodeProxy<SceneNode>, scale: Vector) {
    super(proxy);
    this.#scaleX = scale.x;
    this.#scaleY = scale.y;
    this.#scaleZ = scale.z;
  }

  protected hasScale(scale: Vector): boolean {
    return scale.x === this.#scaleX && scale.y === this.#scaleY && scale.z === this.#scaleZ;
  }

  /** Returns true if it is new. */
  protected notePosition({ x, y, z }: Vector): boolean {
    if (x === this.#x && y === this.#y && z === this.#z) return false;
    this.#x = x;
    this.#y = y;
    this.#z = z;
    return true;
  }

  /** Returns true if it is new. */
  protected noteRotation({ x, y, z, w }: Quaternion): boolean {
    if (x === this.#rotationX && y === this.#rotationY && z === this.#rotationZ && w === this.#rotationW) return false;
    this.#rotationX = x;
    this.#rotationY = y;
    this.#rotationZ = z;
    this.#rotationW = w;
    return true;
  }

  protected override hasQuickPose(outer: NodeTransform<Solid> | undefined): boolean {
    return (outer as Transform | undefined)?.stretch.isUniform ?? true;
  }

  protected override quickPose(outer: NodeTransform<Solid> | undefined): Transform {
    const { position, rotation } = scratch;
    position.set(this.#x, this.#y, this.#z);
    normalize(rotation.set(this.#rotationX, this.#rotationY, this.#rotationZ, this.#rotationW));
    (outer as Transform | undefined)?.carry(position, rotation);
    return scratch;
  }
}

/** Watches any object, however it is placed, by asking its proxy. That takes several times as long. */
export class ProxyWatch<SceneNode extends object> extends NodeWatch<Solid> {
  readonly #proxy: NodeProxy<SceneNode>;
  readonly #holder: unknown;
  readonly #isHidden: boolean;
  readonly #art: ArtSnapshot<SceneNode> | undefined;
  #local: Transform | undefined;

  constructor(proxy: NodeProxy<SceneNode>, hasArt: boolean) {
    super(proxy);
    this.#proxy = proxy;
    this.#holder = proxy.holder();
    this.#isHidden = proxy.isHidden();
    this.#art = hasArt ? new ArtSnapshot(proxy) : undefined;
  }

  protected compare(): Change {
    const proxy = this.#proxy;
    if (proxy.holder() !== this.#holder || proxy.isHidden() !== this.#isHidden) return "edited";
    if (this.#art && !this.#art.matches(proxy)) return "edited";
    const before = this.#local;
    this.#local = proxy.local();
    return this.#local === before ? "none" : "moved";
  }
}

/** What an object draws, and which of its children are switched on. */
export class ArtSnapshot<SceneNode extends object> {
  readonly #trianglesVersion: number;
  readonly #instancesVersion: number;
  readonly #childCount: number;
  readonly #children: readonly { proxy: NodeProxy<SceneNode>; isEnabled: boolean }[];

  constructor(proxy: NodeProxy<SceneNode>) {
    this.#trianglesVersion = proxy.trianglesVersion();
    this.#instancesVersion = proxy.instancesVersion();
    this.#children = proxy.children().map((child) => ({ proxy: child, isEnabled: child.isEnabled() }));
    this.#childCount = this.#children.length;
  }

  matches(proxy: NodeProxy<SceneNode>): boolean {
    const present = proxy.childObjects();
    if (present.length !== this.#childCount) return false;
    for (let index = 0; index < present.length; index++) {
      const seen = this.#children[index];
      if (present[index] !== seen.proxy.object || seen.proxy.isEnabled() !== seen.isEnabled) return false;
    }
    return proxy.trianglesVersion() === this.#trianglesVersion && proxy.instancesVersion() === this.#instancesVersion;
  }
}
