import type { Dimension } from "../index.js";
import type { AnyTurret, AnyWorld } from "./core.js";
import { along } from "./poses.js";

/** The path of a shell fired now. Where its target would stop it, the line goes on inside for the rest of the flight time. */
export function lineOfFire<D extends Dimension>(world: AnyWorld<D>, turret: AnyTurret<D>): D["vector"][] {
  const { points, events } = turret.trace();
  const last = events.at(-1);
  if (last?.type !== "hit" || last.body.root !== turret.target?.root) return points;
  const left = world.time + (turret.flightTime ?? 0) - last.time;
  if (!(left > 0)) return points;
  const meanVelocity = along(last.velocity, world.gravity, ((turret.shell.gravityScale ?? 1) * left) / 2);
  return [...points, along(last.position, meanVelocity, left)];
}
