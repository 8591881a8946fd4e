import { Matrix4 } from "three";
import type { Shape, Vector } from "../3d/index.js";
import { ShapeCache } from "../adapter/shape-cache.js";
import { isSameStretch, keyOfMatrix } from "./transform.js";

/** Sizes this near to each other, as a share, differ by rounding: instance matrices are single precision. */
const GRAIN = 2 ** -20;

const even = new Matrix4();
const scaledCopies = new WeakMap<Shape, ShapeCache<Shape>>();

/** Scales a shape along with its object. Shear is left out, and a sphere stays round. */
export function stretchShape(shape: Shape, stretch: Matrix4): Shape {
  const size = stretch.getMaxScaleOnAxis();
  if (shape.kind === "sphere" || isSameStretch(stretch, even.makeScale(size, size, size)))
    return sizeShape(shape, size);
  const { 0: x, 5: y, 10: z } = stretch.elements;
  return copyOf(shape, keyOfMatrix(stretch), { x, y, z });
}

/** The copy shares the original's tree. */
export function sizeShape(shape: Shape, size: number): Shape {
  const step = Math.round(Math.log(size) / GRAIN);
  return step === 0 ? shape : copyOf(shape, step, { x: size, y: size, z: size });
}

function copyOf(shape: Shape, key: string | number, factors: Vector): Shape {
  if (shape.kind === "plane") return shape;
  const copies = scaledCopies.get(shape) ?? new ShapeCache();
  scaledCopies.set(shape, copies);
  return copies.get(key, () => shape.scaled(factors));
}
