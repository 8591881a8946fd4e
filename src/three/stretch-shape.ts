import { Matrix4, Vector3 } from "three";
import { pointCloud, type Shape } from "../3d/index.js";
import { ShapeCache } from "../adapter/shape-cache.js";
import { isSameStretch, keyOfMatrix } from "./placement.js";

const IDENTITY = new Matrix4();

/** What is left of an object at a scale of 0, which is how games hide an instance and where many tweens start. */
export const NOTHING: Shape = pointCloud([{ x: 0, y: 0, z: 0 }]);

const scaledCopies = new WeakMap<Shape, ShapeCache<Shape>>();

/** Scales a shape that the game gave along with its object. Shear is left out, and a sphere stays round. */
export function stretchShape(shape: Shape, stretch: Matrix4): Shape {
  // What is not a shape goes to the engine as it is, to be refused there.
  if (typeof shape?.scaled !== "function" || shape.kind === "plane" || isSameStretch(stretch, IDENTITY)) return shape;
  const largest = stretch.getMaxScaleOnAxis();
  if (largest === 0) return NOTHING;

  const { elements } = stretch;
  const factors = new Vector3(elements[0], elements[5], elements[10]);
  if (shape.kind === "sphere") factors.setScalar(largest);
  const copies = scaledCopies.get(shape) ?? new ShapeCache();
  scaledCopies.set(shape, copies);
  return copies.get(keyOfMatrix(stretch), () => shape.scaled(factors));
}
