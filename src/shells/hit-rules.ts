import type { Collider } from "../bodies/collider.js";
import { wouldKill } from "../bodies/health.js";
import type { Hit } from "../collision/sweep.js";
import type { Environment } from "../flight/environment.js";
import { RULING_WORK } from "../flight/work.js";
import { checkChoice, checkNumber, checkOptions, orDefault } from "../input/checks.js";
import type { Space } from "../math/space.js";
import { Vec } from "../math/vec.js";
import { type HitEvent, type HitOutcome, hitEvent, usualDamage } from "./events.js";
import type { Shell } from "./shell.js";

const OUTCOMES = ["stop", "pierce", "bounce", "ignore"] as const;

/** What becomes of a contact. */
export interface HitRuling {
  readonly outcome: (typeof OUTCOMES)[number];
  readonly damage: number;
}

/**
 * Puts a hit to the game's `resolveHit`. If that throws during a step, the hit stays as it was. The game may change or
 * keep `query`, so it must not be an event that is also reported.
 */
export function askRules(
  env: Environment,
  shell: Shell,
  body: Collider,
  query: HitEvent,
  foreseen: boolean,
): HitRuling {
  const { outcome: proposed, damage, cause } = query;
  const ask = (): HitRuling => {
    query.killed = wouldKill(body.victim, damage);
    if (foreseen) query.foreseen = true;
    const result = env.resolveHit?.(query as never) ?? {};
    checkOptions("step: the result of resolveHit", result, ["outcome", "damage"]);
    const given = result as Partial<HitRuling>;
    const outcome = checkChoice("step: the outcome from resolveHit", orDefault(given.outcome, proposed), OUTCOMES);
    const usual = cause === "hit" ? usualDamage(shell.spec, outcome) : damage;
    return { outcome, damage: checkNumber("step: the damage from resolveHit", orDefault(given.damage, usual), 0) };
  };
  env.work += RULING_WORK;
  return env.scene.callbacks.run("resolveHit", ask) ?? { outcome: proposed, damage };
}

/** What a contact does unless the game says otherwise. */
export function usualOutcome({ spec, state }: Shell, body: Collider): HitOutcome {
  if (body.team === undefined) return state.bounces < spec.bounce ? "bounce" : "stop";
  return state.pierces < spec.pierce ? "pierce" : "stop";
}

/** What a gun expects of a contact along the shell's present parabola. */
export function foreseeHit(env: Environment, shell: Shell, body: Collider, hit: Hit, time: number): HitRuling {
  const event = hitEvent(env.space, shell, body, hit, time, usualOutcome(shell, body));
  return askRules(env, shell, body, event, true);
}

/**
 * A hit that has no path of its own: splash, or the hit that a missile hopes for. It comes from `hit.position` straight
 * at `hit.point`, and is square to the surface. This fills in its normal.
 */
export function squareHit(space: Space, shell: Shell, body: Collider, hit: Hit, time: number): HitEvent {
  const velocity = shell.ball.parabola.velocityAt(hit.age, new Vec());
  const direction = hit.point.equals(hit.position) ? velocity.clone() : hit.point.clone().subtract(hit.position);
  hit.normal.copy(direction.normalize()).negate();
  const event = hitEvent(space, shell, body, hit, time, "stop");
  event.velocity = space.vector(direction.scale(velocity.length() || 1));
  return event;
}
