import type { Body, Shape, World } from "../2d/index.js";
import { naming } from "../adapter/refusals.js";
import { type Affine, compose, IDENTITY, isSameMap } from "./affine.js";
import { figureOfShape, mapFigure, shapeOf } from "./figure.js";
import { figureOfObject, hasOutline } from "./object-figure.js";
import { isSamePose, type Placement, placementOf } from "./placement.js";
import { arcadeVelocityOf, describe, flipOf, isPutAway, type Pictured } from "./scene-object.js";
import type { ObjectBodyOptions } from "./types.js";

/** Keeps a body on a game object as that moves, turns, scales, flips, and goes in and out of a pool. */
export class ObjectBody<B> {
  readonly body: Body<B>;
  readonly #object: Pictured;
  readonly #givenShape: Shape | undefined;
  #placement: Placement;
  #stretch: Affine = IDENTITY;
  #frame: Affine = IDENTITY;
  /** While the object is also a gun's art its body keeps this rotation, or the gun would turn its own mount. */
  #held: { rotation: number; turret: { removed: boolean } } | undefined;
  /** The body's layer from before it was put away. */
  #layerInUse: number | undefined;

  constructor(world: Pick<World<B>, "addBody">, object: Pictured, options: ObjectBodyOptions<B>) {
    if (options.shape === undefined && !hasOutline(object)) {
      throw new RangeError(`addBody: ${describe(object)} has no size; pass a shape, or call its setSize first`);
    }
    this.#object = object;
    this.#givenShape = options.shape;
    this.#placement = placementOf(object);
    const { position, rotation } = this.#placement;
    this.body = this.#naming(() => world.addBody({ ...options, position, rotation, shape: this.#shape() }));
    this.#followPool();
  }

  /** Where the object is now, which the body may not have reached yet. */
  get placement(): Placement {
    return placementOf(this.#object, this.#held?.turret.removed === false ? this.#held.rotation : undefined);
  }

  holdRotationFor(turret: { removed: boolean }): void {
    this.#held = { rotation: this.#object.rotation, turret };
  }

  /** `arcadeRate` is how many of Arcade's seconds pass in one of the world's. */
  follow(arcadeRate: number): void {
    this.#naming(() => this.#follow(arcadeRate));
  }

  refresh(): void {
    this.#naming(() => {
      this.#jump();
      this.body.shape = this.#shape();
    });
  }

  remove(): void {
    this.body.remove();
  }

  #naming<Result>(action: () => Result): Result {
    return naming(() => describe(this.#object), action);
  }

  #follow(arcadeRate: number): void {
    const cameBack = this.#followPool();
    if (cameBack) this.#jump();
    if (this.#layerInUse !== undefined) return;

    const before = this.#placement;
    const { position, rotation } = this.#place();
    const velocity = arcadeVelocityOf(this.#object);
    if (velocity) this.body.moveTo(position, rotation, { x: velocity.x * arcadeRate, y: velocity.y * arcadeRate });
    else if (!isSamePose(before, this.#placement)) this.body.moveTo(position, rotation);
  }

  #jump(): void {
    const { position, rotation } = this.#place();
    this.body.teleport(position, rotation);
  }

  /** Reads the object, and replaces the body's shape if the object's has changed. */
  #place(): Placement {
    this.#placement = this.placement;
    const resized = this.#givenShape === undefined && !isSameMap(this.#frame, this.#presentFrame());
    if (resized || !isSameMap(this.#stretch, this.#presentStretch())) this.body.shape = this.#shape();
    return this.#placement;
  }

  #shape(): Shape {
    this.#stretch = this.#presentStretch();
    this.#frame = this.#presentFrame();
    const given = this.#givenShape;
    if (given === undefined) return shapeOf(mapFigure(this.#stretch, figureOfObject(this.#object)));
    // What is not a shape goes to the engine as it is, to be refused there.
    if (isSameMap(this.#stretch, IDENTITY) || typeof given?.outlines !== "function") return given;
    return shapeOf(mapFigure(this.#stretch, figureOfShape(given)));
  }

  #presentStretch(): Affine {
    const flip = flipOf(this.#object);
    return flip === IDENTITY ? this.#placement.stretch : compose(this.#placement.stretch, flip);
  }

  /** The map from the unit square to the object's frame. */
  #presentFrame(): Affine {
    const { width = 0, height = 0, displayOriginX = 0, displayOriginY = 0 } = this.#object;
    return { a: width, b: 0, c: 0, d: height, x: -displayOriginX, y: -displayOriginY };
  }

  /** A body that is put away is on no layer, so nothing hits or picks it. Returns true when it has just come back. */
  #followPool(): boolean {
    const layerInUse = this.#layerInUse;
    if (isPutAway(this.#object) === (layerInUse !== undefined)) return false;
    this.#layerInUse = layerInUse === undefined ? this.body.layer : undefined;
    this.body.layer = layerInUse ?? 0;
    return layerInUse !== undefined;
  }
}
