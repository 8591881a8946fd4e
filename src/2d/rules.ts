import type { AimSolver } from "../aiming/aim-solver.js";
import type { OpeningSearch } from "../aiming/opening-search.js";
import type { DimensionRules } from "../engine/rules.js";
import type { Environment } from "../flight/environment.js";
import { checkNumber } from "../input/checks.js";
import type { Quat } from "../math/quat.js";
import { Phase } from "../math/trig.js";
import { OptionGroup } from "../options/option.js";
import { TURRET_TABLE, type TurretTable } from "../options/turret-options.js";
import { Tracking } from "../turrets/tracking.js";
import type { Occlusion } from "../visibility/occlusion-query.js";
import { Openings } from "../visibility/openings.js";
import { StaticOcclusion } from "../visibility/static-occlusion.js";
import { makeShape } from "./shapes.js";
import { raysPastCorners } from "./sight-rays.js";
import { FLAT_SPACE } from "./space.js";
import type { Flat } from "./types.js";

const halfAngle = new Phase();

export const FLAT: DimensionRules<Flat> = {
  ...FLAT_SPACE,
  readRotation(name: string, value: unknown, out: Quat): number {
    const angle = checkNumber(name, value);
    const { sin, cos } = halfAngle.set(angle / 2);
    out.set(0, 0, sin, cos);
    return angle;
  },
  rotation: (_orientation: Quat, angle: number): number => angle,
  turretOptions: new OptionGroup(TURRET_TABLE as TurretTable),
  makeShape,
  createOpeningSearch: (env: Environment): OpeningSearch => new Openings(env),
  strays: [1, -1, 0, 0.5, -0.5, 0.75, -0.75, 0.25, -0.25].map((share) => [share, 0]),
  raysAt: raysPastCorners,
  createOcclusion: (env: Environment): Occlusion => new StaticOcclusion(env),
  createTracking: (env: Environment, solver: AimSolver): Tracking => new Tracking(env, solver),
};
