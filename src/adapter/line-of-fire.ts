import type { Dimension } from "../index.js";
import type { AnyTurret, AnyWorld } from "./core.js";
import { along } from "./poses.js";

/** The path of a shell fired now. If it would hit the target, the line goes on into the target, to the aim point. */
export function lineOfFire<D extends Dimension>(world: AnyWorld<D>, turret: AnyTurret<D>): D["vector"][] {
  const { points, events } = turret.trace();
  const last = events.at(-1);
  if (last?.type !== "hit" || last.body.root !== turret.target?.root) return points;
  const left = world.time + (turret.flightTime ?? 0) - last.time;
  if (!(left > 0)) return points;
  const meanVelocity = along(last.velocity, world.gravity, ((turret.shell.gravityScale ?? 1) * left) / 2);
  return [...points, along(last.position, meanVelocity, left)];
}
