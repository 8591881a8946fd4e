import type { Collider } from "../bodies/collider.js";
import type { Parabola } from "../collision/parabola.js";
import type { Vec } from "../math/vec.js";
import type { Shell } from "../shells/shell.js";
import type { Shooter } from "./shooter.js";

/** A shot that a gun takes, or is thinking of. */
export interface PlannedShot {
  readonly shooter: Shooter;
  /** Its origin and velocity. */
  readonly launch: Parabola;
  /** The body that the shot is aimed at, which a missile homes on. */
  readonly body: Collider | undefined;
  /** Seconds until it arrives, until its fuse is armed, and until it expires. */
  readonly arrival: number;
  readonly armingAge: number;
  readonly lifetime: number;
}

/** Makes a shell of a gun's shot. */
export function loadShell(shell: Shell, { shooter, launch, body, arrival, armingAge, lifetime }: PlannedShot): Shell {
  const { now, weapon, source, isBeam } = shooter;
  const { airburst, overfly, homing } = weapon.shell;
  const arrivesIn = Math.min(arrival, lifetime);
  shell.reset(weapon.shell, source, now, isBeam ? 0 : airburst ? arrivesIn : lifetime);
  shell.ball.parabola.copy(launch);
  if (isBeam) shell.ball.parabola.duration = shooter.lifetime(shooter.barrel);
  const target = homing && (homing.target ?? body);
  const landsAt = overfly ? (airburst ? Infinity : now + arrivesIn) : -Infinity;
  if (target || overfly || armingAge > 0) shell.update({ target, armedAt: now + armingAge, landsAt });
  return shell;
}

/** Seconds until a shell is back at the height that it was fired from, or 0 or less if it starts downward. */
export function airtimeOf(velocity: Vec, gravity: Vec): number {
  return (-2 * velocity.dot(gravity)) / (gravity.dot(gravity) || 1);
}
