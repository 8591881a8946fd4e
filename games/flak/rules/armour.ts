import type { HitQuery, Ruling } from "gunnery/2d";
import type { Round } from "./rounds.js";
import type { Unit } from "./unit.js";

/** The hull's front and back plates lie beyond these, in its own frame. */
const FRONT = 19;
const REAR = -20;

/** For `world.resolveHit`: every tank is thinnest behind, and a player's is thickest in front. Splash is the same all round. */
export function armour({ body, localPoint, damage, cause }: HitQuery<Unit, Round>): Ruling | undefined {
  if (cause === "splash" || !body.data?.blueprint.engine) return undefined;
  if (localPoint.x < REAR) return { damage: 1.4 * damage };
  return localPoint.x > FRONT && body.data.kind === "player" ? { damage: 0.7 * damage } : undefined;
}
