import type { TurnLimits } from "../aiming/turn-limits.js";
import { checkNumber, refuse } from "../input/checks.js";
import { Quat } from "../math/quat.js";
import { X_AXIS, Y_AXIS } from "../math/vec.js";
import type { ResolvedTurret } from "../options/turret-options.js";

/** See `DimensionRules.readElevation`. `prefix` goes before an option's name in an error. */
export function readElevation(prefix: string, options: ResolvedTurret, limits: TurnLimits): Quat | undefined {
  const { elevationRate = limits.elevationRate, elevationLimits, up } = options;
  limits.elevationRate = elevationRate;
  if (elevationLimits) {
    limits.lowest = elevationLimits.min;
    limits.highest = checkNumber(`${prefix}elevationLimits.max`, elevationLimits.max, elevationLimits.min, Math.PI / 2);
  }
  if (up?.length() === 0) refuse(`${prefix}up`, "a direction of some length", up, RangeError);
  // The shortest turn from +y. Straight down is half a turn about x, so that angle 0 stays +x.
  return up && new Quat().between(Y_AXIS, up.clone().normalize(), X_AXIS);
}
