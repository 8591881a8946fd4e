import { Matrix4 } from "three";
import type { Shape } from "../3d/index.js";
import { isSameStretch } from "./placement.js";

const IDENTITY = new Matrix4();

export function stretchShape(shape: Shape, stretch: Matrix4): Shape {
  if (isSameStretch(stretch, IDENTITY)) return shape;
  throw new RangeError("a given shape cannot be scaled");
}
