import type { Collider } from "../bodies/collider.js";
import { Placement } from "../collision/placement.js";
import { Hit } from "../collision/sweep.js";
import type { Environment } from "../flight/environment.js";
import { assign } from "../math/assign.js";
import type { Vec } from "../math/vec.js";
import type { Blast, Reached } from "./blast.js";
import { usualDamage } from "./events.js";
import type { FlightContext } from "./flight-context.js";
import { askRules, squareHit } from "./hit-rules.js";
import type { Shell } from "./shell.js";

/** Where a shell bursts. */
export interface Explosion {
  readonly position: Vec;
  /** On the world's clock, and along the shell's parabola. */
  readonly time: number;
  readonly age: number;
  /** The body that it struck, which takes the hit's damage alone. */
  readonly struck?: Collider;
}

/** The bodies in reach and not covered. Each that can take damage is there once, by its nearest member. */
export function findSplashed(blast: Blast, shell: Shell, context: FlightContext, explosion: Explosion): Reached[] {
  const { spec, source, state } = shell;
  const { position, time } = explosion;
  const { view, start, splashFilter } = context;
  const isShotDown = state.shellBody !== undefined && state.shellBody.health <= 0;
  const ignored = state.shellBody ? [state.shellBody] : [];
  const sphere = {
    position,
    radius: spec.splash,
    view,
    time: time - start,
    mask: spec.mask,
    ignored,
    needs: splashFilter,
  };
  const reached = blast.reach(sphere).filter(({ body }) => context.isAlive(body, time));
  if (splashFilter && !reached.some(({ body }) => splashFilter(body))) return [];
  const isCovered = blast.cover(sphere, reached);
  const victims = new Set([explosion.struck?.victim]);
  return reached.filter((one) => {
    const { body } = one;
    const isOwnSalvo = body.kind === "shellBody" && !isShotDown && !source.canHit(spec, body);
    const isSpared = isOwnSalvo || (!spec.friendlyFire && source.isFriend(body)) || splashFilter?.(body) === false;
    if (isSpared || victims.has(body.victim) || isCovered(one)) return false;
    victims.add(body.victim);
    return true;
  });
}

/** Hurts them as the game's rules say, and returns the list for the shell's last event. */
export function applySplash(
  env: Environment,
  splashed: readonly Reached[],
  shell: Shell,
  context: FlightContext,
  { position, time, age }: Explosion,
): object[] {
  const { space } = env;
  const entries: object[] = [];
  for (const { body, point, primitive, distance } of splashed) {
    let damage = usualDamage(shell.spec, "stop") * (1 - distance / shell.spec.splash);
    if (env.resolveHit) {
      const hit = assign(new Hit(), { age, position, point, primitive });
      const { start } = context.view.place(body, new Placement()).freeze(time - context.start);
      start.toLocal(hit.localPoint.copy(point));
      const event = assign(squareHit(space, shell, body, hit, time), { damage, cause: "splash", distance });
      const ruling = askRules(env, shell, body, event, context.isForeseen);
      if (ruling.outcome === "ignore") continue;
      damage = ruling.damage;
    }
    const killed = context.hurt(body, damage, time, "splash");
    if (killed || !context.isFlooded)
      entries.push({ body: body.handle, point: space.vector(point), distance, damage, killed });
  }
  return entries;
}
