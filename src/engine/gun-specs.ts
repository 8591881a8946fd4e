import type { GunSpec } from "../aiming/gun-spec.js";
import { Aim, TurnLimits } from "../aiming/turn-limits.js";
import { refuse } from "../input/checks.js";
import { arcSpan, clamp, wrapAngle } from "../math/angles.js";
import { Quat } from "../math/quat.js";
import { checkTogether, type GivenTurret, type ResolvedTurret } from "../options/turret-options.js";
import type { TurretContext } from "./rules.js";

const UPRIGHT = new Quat();

/** `prefix` goes before an option's name in an error. */
export function gunSpecOf(prefix: string, given: GivenTurret, context: TurretContext): GunSpec {
  const { space } = context;
  const options = space.turretOptions.resolve(given, context);
  checkTogether(prefix, options);
  const { shell } = options;
  const limits = limitsOf(options);
  const frame = space.readElevation?.(prefix, options, limits) ?? UPRIGHT;
  const angle = options.angle ?? (limits.allowsAngle(0) ? 0 : limits.from + limits.span / 2);
  if (!limits.allowsAngle(angle)) refuse(`${prefix}angle`, "inside the arc", angle);
  const speed = shell.flight === "beam" ? 1 : shell.speed;
  const rest = new Aim().set(wrapAngle(angle), clamp(0, limits.lowest, limits.highest), 0);
  const topSpeed = Math.max(speed, shell.thrust?.maxSpeed ?? 0);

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

function limitsOf({ arc, turnRate }: ResolvedTurret): TurnLimits {
  const limits = new TurnLimits();
  limits.turnRate = limits.elevationRate = turnRate;
  if (arc) [limits.from, limits.span] = [wrapAngle(arc.from), arcSpan(arc.from, arc.to)];
  return limits;
}
