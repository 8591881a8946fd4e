import { OutlineSearch } from "../aiming/outline-search.js";
import type { Battlefield } from "../aiming/shooter.js";
import type { Rules } from "../engine/rules.js";
import { checkNumber, refuse } from "../input/checks.js";
import { LARGEST_LENGTH } from "../input/limits.js";
import { plainConstructor } from "../math/plain.js";
import type { Quat } from "../math/quat.js";
import { Vec } from "../math/vec.js";
import { makeShape } from "./shapes.js";
import type { Quaternion, Solid, Vector } from "./types.js";

const PlainVector = plainConstructor(function (this: { x: number; y: number; z: number }, { x, y, z }: Vec): void {
  // Adding 0 turns −0 into 0, which compares and prints as people expect.
  this.x = x + 0;
  this.y = y + 0;
  this.z = z + 0;
});

function refuseQuaternion(name: string, value: Quaternion): never {
  for (const key of ["x", "y", "z", "w"] as const)
    checkNumber(`${name}.${key}`, value[key], -LARGEST_LENGTH, LARGEST_LENGTH);
  throw new RangeError(
    `${name} must be a quaternion of about unit length, but is ${value.x}, ${value.y}, ${value.z}, ${value.w}`,
  );
}

export const SOLID: Rules<Solid> = {
  dimensions: 3,
  across: new Vec().set(0, 0, -1),
  up: new Vec().set(0, 1, 0),
  handedness: -1,
  vector: (vec: Vec): Vector => new PlainVector(vec),
  readRotation(name: string, value: unknown, out: Quat): number {
    if (typeof value !== "object" || value === null) refuse(name, "a quaternion { x, y, z, w }", value, TypeError);
    const { x, y, z, w } = value as Quaternion;
    const areNumbers = typeof x === "number" && typeof y === "number" && typeof z === "number" && typeof w === "number";
    const length = areNumbers ? Math.sqrt(x * x + y * y + z * z + w * w) : 0;
    if (!(length > 1e-6 && length < LARGEST_LENGTH)) refuseQuaternion(name, value as Quaternion);
    out.set(x / length, y / length, z / length, w / length);
    return 0;
  },
  rotation: ({ x, y, z, w }: Quat): Quaternion => ({ x, y, z, w }),
  makeShape,
  createSearch: (field: Battlefield): OutlineSearch => new OutlineSearch(field),
};
