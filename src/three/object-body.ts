import { Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import type { Body, Shape, World } from "../3d/index.js";
import { naming } from "../adapter/refusals.js";
import { Hull } from "./hull.js";
import { describe, isMesh } from "./objects.js";
import { partOf, partsOf } from "./parts.js";
import { isSameStretch, Placement } from "./placement.js";
import { stretchShape } from "./stretch-shape.js";
import type { ObjectBodyOptions, Struck } from "./types.js";

/** Keeps a body on an object, or on one instance of it, as that moves, turns and scales. */
export class ObjectBody<B> {
  readonly body: Body<B>;
  readonly object: Object3D;
  readonly #instanceId: number | undefined;
  readonly #options: ObjectBodyOptions<B>;
  readonly #placement = new Placement();
  readonly #lastPosition = new Vector3();
  readonly #lastRotation = new Quaternion();
  readonly #bakedStretch = new Matrix4();
  #hull: Hull | undefined;

  /** This and the methods below expect the object's `matrixWorld` to be fresh. */
  constructor(
    world: Pick<World<B>, "addBody">,
    object: Object3D,
    instanceId: number | undefined,
    options: ObjectBodyOptions<B>,
  ) {
    this.object = object;
    this.#instanceId = instanceId;
    this.#options = options;
    const { position, rotation } = this.place();
    const { team, layer, data } = options;
    this.body = this.#naming(() => world.addBody({ position, rotation, team, layer, data, shape: this.#shape() }));
    this.#remember();
  }

  /** Where the object is now, which the body may not have reached yet. */
  place(): Placement {
    return this.#placement.read(this.object, this.#instanceId);
  }

  follow(): void {
    const { position, rotation, stretch } = this.place();
    if (this.#options.animated || !isSameStretch(stretch, this.#bakedStretch)) this.#reshape();
    if (position.equals(this.#lastPosition) && rotation.equals(this.#lastRotation)) return;
    this.#naming(() => this.body.moveTo(position, rotation));
    this.#remember();
  }

  refresh(): void {
    const { position, rotation } = this.place();
    this.#reshape();
    this.body.teleport(position, rotation);
    this.#remember();
  }

  remove(): void {
    this.body.remove();
  }

  identify(triangle: number): Struck {
    return { object: this.object, instanceId: this.#instanceId, ...this.#hull?.identify(triangle) };
  }

  #naming<Result>(action: () => Result): Result {
    return naming(() => describe(this.object), action);
  }

  #remember(): void {
    this.#lastPosition.copy(this.#placement.position);
    this.#lastRotation.copy(this.#placement.rotation);
  }

  #reshape(): void {
    const shape = this.#naming(() => this.#shape());
    if (shape !== this.body.shape) this.body.shape = shape;
  }

  #shape(): Shape {
    const { object } = this;
    const { shape, filter } = this.#options;
    const stretch = this.#bakedStretch.copy(this.#placement.stretch).clone();
    if (shape !== undefined) return stretchShape(shape, stretch);

    // Only this method, not `updateWorldMatrix`, brings a SkinnedMesh's bind matrix up to date.
    if (this.#instanceId === undefined) object.updateMatrixWorld(true);
    const isInstance = this.#instanceId !== undefined && isMesh(object);
    const parts = isInstance ? [partOf(object, this.#instanceId, stretch)] : partsOf(object, stretch, filter);
    if (!this.#hull && !parts.some((part) => part.faceCount > 0)) {
      throw new RangeError("it holds no triangles; add it once its model has loaded, or pass a shape");
    }
    this.#hull = new Hull(parts);
    return this.#hull.shape;
  }
}
