import type { GunSpec } from "../aiming/gun-spec.js";
import { Aim, TurnLimits } from "../aiming/turn-limits.js";
import { refuse } from "../input/checks.js";
import { arcSpan, clamp, wrapAngle } from "../math/angles.js";
import { Quat } from "../math/quat.js";
import { type Vec, X_AXIS, Y_AXIS } from "../math/vec.js";
import type { OptionContext } from "../options/option.js";
import { checkTogether, type GivenTurret, type ResolvedTurret, TURRET_OPTIONS } from "../options/turret-options.js";

const UPRIGHT = new Quat();

/** `prefix` goes before an option's name in an error. */
export function gunSpecOf(prefix: string, given: GivenTurret, context: OptionContext): GunSpec {
  const options = TURRET_OPTIONS.resolve(given, context);
  checkTogether(prefix, options);
  const { shell } = options;
  const limits = limitsOf(options);
  const angle = options.angle ?? (limits.allowsAngle(0) ? 0 : limits.from + limits.span / 2);
  if (!limits.allowsAngle(angle)) refuse(`${prefix}angle`, "inside the arc", angle);
  const speed = shell.flight === "beam" ? 1 : shell.speed;
  const rest = new Aim().set(wrapAngle(angle), clamp(0, limits.lowest, limits.highest), 0);
  const topSpeed = Math.max(speed, shell.thrust?.maxSpeed ?? 0);
  const frame = options.up ? frameOf(options.up) : UPRIGHT;
  let sight: GunSpec | undefined;
  const lineOfSight = (): GunSpec => {
    const { mask, friendlyFire, overfly } = shell;
    const beam = { speed: Infinity, mask, friendlyFire, overfly };
    sight ??= gunSpecOf(prefix, { shell: beam, range: options.range ?? Infinity }, context);
    return sight;
  };
  // The spread comes last for the same reason as in `shellSpecOf`.
  return { given, speed, topSpeed, limits, rest, frame, lineOfSight, ...options };
}

function limitsOf({ arc, turnRate, elevationRate, elevationLimits }: ResolvedTurret): TurnLimits {
  const limits = new TurnLimits();
  limits.turnRate = turnRate;
  limits.elevationRate = elevationRate ?? turnRate;
  if (arc) [limits.from, limits.span] = [wrapAngle(arc.from), arcSpan(arc.from, arc.to)];
  if (elevationLimits) [limits.lowest, limits.highest] = [elevationLimits.min, elevationLimits.max];
  return limits;
}

/** The shortest turn from +y. Straight down is half a turn about x, so that angle 0 stays +x. */
function frameOf(up: Vec): Quat {
  return new Quat().between(Y_AXIS, up.clone().normalize(), X_AXIS);
}
