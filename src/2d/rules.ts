import type { Battlefield } from "../aiming/shooter.js";
import type { Rules } from "../engine/rules.js";
import { checkNumber } from "../input/checks.js";
import { plainConstructor } from "../math/plain.js";
import type { Quat } from "../math/quat.js";
import { Phase } from "../math/trig.js";
import { Vec, ZERO } from "../math/vec.js";
import { Openings } from "../shadows/openings.js";
import { ShadowSurveyor } from "../shadows/surveyor.js";
import { makeShape } from "./shapes.js";
import type { Flat, Vector } from "./types.js";

const PlainVector = plainConstructor(function (this: { x: number; y: number }, { x, y }: Vec): void {
  // Adding 0 turns −0 into 0, which compares and prints as people expect.
  this.x = x + 0;
  this.y = y + 0;
});

const halfAngle = new Phase();

export const FLAT: Rules<Flat> = {
  dimensions: 2,
  across: new Vec().set(0, 1, 0),
  up: ZERO,
  handedness: 1,
  vector: (vec: Vec): Vector => new PlainVector(vec),
  readRotation(name: string, value: unknown, out: Quat): number {
    const angle = checkNumber(name, value);
    const { sin, cos } = halfAngle.set(angle / 2);
    out.set(0, 0, sin, cos);
    return angle;
  },
  rotation: (_orientation: Quat, angle: number): number => angle,
  makeShape,
  createSearch: (field: Battlefield): Openings => new Openings(field),
  createSurveyor: (field: Battlefield): ShadowSurveyor => new ShadowSurveyor(field),
};
