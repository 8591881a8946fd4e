import type { Shape, Vector } from "../../3d/index.js";
import { ShapeCache } from "../shape-cache.js";
import { Matrix3 } from "./matrix3.js";

/** Sizes this near to each other, as a share, differ by rounding, because instance matrices are single precision. */
const SIZE_GRAIN = 2 ** -20;

const scaledCopies = new WeakMap<Shape, ShapeCache<Shape>>();

/** Scales a shape that the game gave along with its object. Shear is left out, and what is round stays round. */
export function stretchShape(shape: Shape, stretch: Matrix3): Shape {
  const { size } = stretch;
  if (shape.kind === "sphere" || stretch.isNear(Matrix3.scaling(size, size, size))) return resizeShape(shape, size);
  const factors = { x: stretch.x.x, y: stretch.y.y, z: stretch.z.z };
  if (shape.kind === "capsule") factors.x = factors.z = Math.max(Math.abs(factors.x), Math.abs(factors.z));
  return scaledCopy(shape, stretch.key(), factors);
}

/** Scales a shape uniformly. A mesh's copy shares the original's triangles. */
export function resizeShape(shape: Shape, size: number): Shape {
  const step = Math.round(Math.log(size) / SIZE_GRAIN);
  return step === 0 ? shape : scaledCopy(shape, step, { x: size, y: size, z: size });
}

function scaledCopy(shape: Shape, key: string | number, factors: Vector): Shape {
  if (shape.kind === "plane") return shape;
  const copies = scaledCopies.get(shape) ?? new ShapeCache();
  scaledCopies.set(shape, copies);
  return copies.get(key, () => shape.scaled(factors));
}
