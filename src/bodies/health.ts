import type { Collider } from "./collider.js";
import type { Scene } from "./scene.js";

/** A share of the damage. Ten hits of 0.1 leave a health of 1 with a crumb of rounding, which counts as nothing. */
const HEALTH_ROUNDING = 1e-9;

export function wouldKill({ health }: Collider, damage: number): boolean {
  return health > 0 && health - damage <= HEALTH_ROUNDING * damage;
}

/** Sets a body's health as of a time. At 0 or less it is out of play. */
export function setHealth(scene: Scene, body: Collider, health: number, time: number): void {
  const staysAsItIs = health > 0 === body.health > 0 && health < Infinity === body.health < Infinity;
  if (staysAsItIs || body.removed) body.health = health;
  else scene.set(body, { health, diedAt: health > 0 ? Infinity : time });
}

/** Takes damage off a body, and returns true if that killed it. */
export function subtractHealth(scene: Scene, victim: Collider, damage: number, time: number): boolean {
  if (victim.health === Infinity) return false;
  const kills = wouldKill(victim, damage);
  setHealth(scene, victim, kills ? Math.min(0, victim.health - damage) : victim.health - damage, time);
  return kills;
}

/** Adds a shell's damage to a body's `incoming`, or with a `change` of −1 takes it off again. */
export function claim(victim: Collider, damage: number, change: 1 | -1): void {
  victim.claims += change;
  victim.incoming = victim.claims > 0 ? Math.max(0, victim.incoming + change * damage) : 0;
}

/** Whether the shells that are on their way will kill the body or its root. */
export function isDoomed(body: Collider): boolean {
  return wouldKill(body, body.incoming) || wouldKill(body.root, body.root.incoming);
}
