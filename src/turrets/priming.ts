import type { Proposal } from "../aiming/shooter.js";
import type { Collider } from "../bodies/collider.js";
import { FRESH, type Shell } from "../shells/shell.js";

/** `body` is what it homes on, if it does. */
type Setting = Pick<Proposal, "shooter" | "launch" | "arrival" | "armingAge"> & { readonly body: Collider | undefined };

/** Fills in a gun's shell, which lives for so many seconds. */
export function prime(shell: Shell, { shooter, launch, arrival, armingAge, body }: Setting, lifetime: number): Shell {
  const { now, weapon, source } = shooter;
  const { airburst, overfly, isBeam, turnRate } = weapon.shell;
  const { parabola } = shell.ball;
  const arrivesAt = now + Math.min(arrival, lifetime);
  parabola.copy(launch);
  if (isBeam) parabola.duration = shooter.lifetime(shooter.barrel);
  shell.spec = weapon.shell;
  shell.source = source;
  shell.launchedAt = now;
  shell.sightedAt = -Infinity;
  shell.expiresAt = airburst ? arrivesAt : now + lifetime;
  shell.progress = FRESH.with({
    target: turnRate > 0 ? body : undefined,
    armedAt: now + armingAge,
    landsAt: overfly ? (airburst ? Infinity : arrivesAt) : -Infinity,
  });
  return shell;
}
