import type { Blast } from "../aiming/blast.js";
import type { Collider } from "../bodies/collider.js";
import type { Space } from "../math/space.js";
import type { Vec } from "../math/vec.js";
import type { Shell } from "./shell.js";
import type { Stage } from "./stage.js";

/** A body that a shell's splash gets at. */
export interface Splashed {
  readonly body: Collider;
  readonly point: Vec;
  readonly distance: number;
}

/** The bodies in reach and not covered. Each that can take damage is there once, by its nearest member. */
export function findSplashed(
  blast: Blast,
  shell: Shell,
  stage: Stage,
  position: Vec,
  time: number,
  struck?: Collider,
): Splashed[] {
  const { spec, source, progress } = shell;
  const isShotDown = progress.cargo !== undefined && progress.cargo.health <= 0;
  const ignored = progress.cargo ? [progress.cargo] : [];
  const sphere = {
    position,
    radius: spec.splash,
    view: stage.view,
    time: time - stage.start,
    mask: spec.mask,
    ignored,
  };
  const reached = blast.reach(sphere).filter(({ body }) => stage.isAlive(body, time));
  const isCovered = blast.cover(sphere, reached);
  const victims = new Set([struck?.victim]);
  return reached.filter((one) => {
    const { body } = one;
    const isOwnSalvo = body.shell > 0 && !isShotDown && !source.canHit(spec, body);
    const isSpared = isOwnSalvo || (!spec.friendlyFire && source.isFriend(body));
    if (isSpared || victims.has(body.victim) || isCovered(one)) return false;
    victims.add(body.victim);
    return true;
  });
}

/** Hurts them, and returns the list for the shell's last event. */
export function splash(
  splashed: readonly Splashed[],
  { spec }: Shell,
  stage: Stage,
  space: Space,
  time: number,
): object[] {
  return splashed.map(({ body, point, distance }) => {
    const damage = spec.damage * (1 - distance / spec.splash);
    const killed = stage.hurt(body.victim, damage, time);
    return { body: body.handle, point: space.vector(point), distance, damage, killed };
  });
}
