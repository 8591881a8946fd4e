import type { AimSolver } from "../aiming/aim-solver.js";
import type { OpeningSearch } from "../aiming/opening-search.js";
import type { DimensionRules } from "../engine/rules.js";
import type { Environment } from "../flight/environment.js";
import { checkNumber, refuse } from "../input/checks.js";
import { LARGEST_LENGTH } from "../input/limits.js";
import type { Quat } from "../math/quat.js";
import { ELEVATION_TABLE } from "../options/elevation-options.js";
import { OptionGroup } from "../options/option.js";
import { TURRET_TABLE } from "../options/turret-options.js";
import type { Tracking } from "../turrets/tracking.js";
import { BlindSpots } from "../visibility/blind-spots.js";
import type { Occlusion } from "../visibility/occlusion-query.js";
import { readElevation } from "./elevation.js";
import { SolidOpeningSearch } from "./opening-search.js";
import { makeShape } from "./shapes.js";
import { raysAcrossOutline } from "./sight-rays.js";
import { SOLID_SPACE } from "./space.js";
import { SolidTracking } from "./tracking.js";
import type { Quaternion, Solid } from "./types.js";

const DIAGONAL = Math.SQRT2 / 2;

function refuseQuaternion(name: string, value: Quaternion): never {
  for (const key of ["x", "y", "z", "w"] as const)
    checkNumber(`${name}.${key}`, value[key], -LARGEST_LENGTH, LARGEST_LENGTH);
  throw new RangeError(
    `${name} must be a quaternion of about unit length, but is ${value.x}, ${value.y}, ${value.z}, ${value.w}`,
  );
}

export const SOLID: DimensionRules<Solid> = {
  ...SOLID_SPACE,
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
  turretOptions: new OptionGroup({ ...TURRET_TABLE, ...ELEVATION_TABLE }),
  readElevation,
  makeShape,
  createOpeningSearch: (env: Environment): OpeningSearch => new SolidOpeningSearch(env),
  strays: [
    ...[1, -1].flatMap((side) => [
      [side, 0],
      [0, side],
      [side * DIAGONAL, DIAGONAL],
      [side * DIAGONAL, -DIAGONAL],
      [side / 2, 0],
      [0, side / 2],
    ]),
    [0, 0],
  ],
  raysAt: raysAcrossOutline,
  createOcclusion: (env: Environment): Occlusion => new BlindSpots(env),
  createTracking: (env: Environment, solver: AimSolver): Tracking => new SolidTracking(env, solver),
};
