import type { Flat, Vector } from "../../2d/index.js";
import type { NodeTransform } from "../binding.js";
import { type Affine, compose, determinant, IDENTITY, invert, mapPoint } from "./affine.js";
import { FlatPose, mapOfPose } from "./poses.js";

/** A map as a product: first the stretch, then a flip about the y axis if `mirrored`, and then the rotation. */
export interface Decomposition {
  readonly rotation: number;
  readonly mirrored: boolean;
  readonly stretch: Affine;
}

/** The rotation is that of the y axis, which the flip leaves alone. The map's shift goes into the stretch. */
export function decompose(map: Affine): Decomposition {
  const { a, b, c, d, x, y } = map;
  const height = Math.sqrt(c * c + d * d);
  const cos = height > 0 ? d / height : 1;
  const sin = height > 0 ? -c / height : 0;
  const mirrored = determinant(map) < 0;
  const side = mirrored ? -1 : 1;
  const width = determinant(map) === 0 && height > 0 ? 0 : side * (cos * a + sin * b);
  return {
    rotation: Math.atan2(0 - c, d),
    mirrored,
    stretch: { a: width, b: cos * b - sin * a, c: 0, d: height, x: side * (cos * x + sin * y), y: cos * y - sin * x },
  };
}

/** A node's transform in the world. Its accessor overwrites it at each reading. */
export class FlatTransform extends FlatPose implements NodeTransform<Flat> {
  isCollapsed = false;
  /** From the node's own frame to the body's. It stays the same object until it changes by more than rounding. */
  stretch: Affine = IDENTITY;
  #map: Affine | undefined;

  /** From the node's own frame to the world. Most nodes have no children, and never need it. */
  get map(): Affine {
    this.#map ??= compose(mapOfPose(this), this.stretch);
    return this.#map;
  }

  setPose(x: number, y: number, rotation: number, mirrored: boolean): void {
    const { position } = this;
    if (x === position.x && y === position.y && rotation === this.rotation && mirrored === this.mirrored) return;
    position.x = x;
    position.y = y;
    this.rotation = rotation;
    this.mirrored = mirrored;
    this.#map = undefined;
  }

  setStretch(stretch: Affine): void {
    this.stretch = stretch;
    this.isCollapsed = determinant(stretch) === 0;
    this.#map = undefined;
  }

  stretched(point: Vector): Vector {
    return mapPoint(this.stretch, point);
  }

  unstretched(point: Vector): Vector {
    return mapPoint(invert(this.stretch), point);
  }
}

/** The transform of the scene itself. */
export const SCENE_TRANSFORM = new FlatTransform();
