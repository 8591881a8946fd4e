import { refuse } from "../input/checks.js";
import { arcSpan, clamp, wrapAngle } from "../math/angles.js";
import { Quat } from "../math/quat.js";
import { type Vec, X_AXIS, Y_AXIS } from "../math/vec.js";
import type { OptionContext } from "../options/option.js";
import { checkTogether, type GivenTurret, type ResolvedTurret, TURRET_OPTIONS } from "../options/turret-options.js";
import { Aim, TurnLimits } from "./turn-limits.js";

/** What a gun is: its options with their defaults filled in, and what follows from them. It is replaced, never edited. */
export type GunSpec = ResolvedTurret & {
  readonly given: GivenTurret;
  /** The muzzle speed, and the top speed with thrust. Both are 1 for a beam, whose age is a distance. */
  readonly speed: number;
  readonly topSpeed: number;
  readonly limits: TurnLimits;
  readonly rest: Aim;
  /** The frame that it aims in, within its mount's. */
  readonly frame: Quat;
};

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
  // The spread comes last for the same reason as in `shellSpecOf`.
  return { given, speed, topSpeed, limits, rest, frame: options.up ? frameOf(options.up) : UPRIGHT, ...options };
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
