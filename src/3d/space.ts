import { plainConstructor } from "../math/plain.js";
import type { Space } from "../math/space.js";
import { Vec } from "../math/vec.js";
import { type InterceptionOf, type InterceptOptionsOf, interceptIn } from "../world/intercept.js";
import type { Vector } from "./types.js";

const PlainVector = plainConstructor(function (this: { x: number; y: number; z: number }, { x, y, z }: Vec): void {
  // Adding 0 turns −0 into 0, which compares and prints as people expect.
  this.x = x + 0;
  this.y = y + 0;
  this.z = z + 0;
});

export const SOLID_SPACE: Space<Vector> = {
  dimensions: 3,
  across: new Vec().set(0, 0, -1),
  up: new Vec().set(0, 1, 0),
  handedness: -1,
  vector: (vec: Vec): Vector => new PlainVector(vec),
};

/** The shot that meets a moving target, or `null` if none reaches. It needs no world. */
export function intercept(options: InterceptOptionsOf<Vector>): InterceptionOf<Vector> | null {
  return interceptIn(SOLID_SPACE, options);
}
