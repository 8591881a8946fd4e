import { LAST_VELOCITY } from "../bodies/body-table.js";
import type { Collider } from "../bodies/collider.js";
import { nearestBody } from "../bodies/nearest.js";
import { type BodyView, FrozenView } from "../bodies/view.js";
import { Placement } from "../collision/placement.js";
import { Hit } from "../collision/sweep.js";
import type { Environment } from "../flight/environment.js";
import { HomingTarget } from "../flight/flight-model.js";
import { usualDamage } from "./events.js";
import type { FlightContext } from "./flight-context.js";
import { askRules, squareHit } from "./hit-rules.js";
import type { Shell } from "./shell.js";

/** Seconds between two looks, below which the difference is mostly rounding. */
const SHORTEST_LOOK = 0.001;
/** A homing shell has missed when it has flown this many times as long as it should need. */
export const CHASE = 2;

/** Finds a homing shell its target, and watches that. */
export class Homing {
  readonly #env: Environment;
  readonly #placement = new Placement();
  readonly #seen = new HomingTarget();

  constructor(env: Environment) {
    this.#env = env;
  }

  /** Gives a homing shell a target: the given one, or else the nearest enemy. It counts toward that one's `incoming`. */
  acquire(shell: Shell, context: FlightContext, given?: Collider): void {
    const { spec, startedAt } = shell;
    const { origin, velocity } = shell.ball.parabola;
    const view = new FrozenView().set(context.view, startedAt - context.start);
    const target = given ?? this.#nearestEnemy(shell, view)?.original;
    if (target !== shell.state.target) shell.sightedAt = -Infinity;
    if (!target) return;
    const { start } = view.place(target, this.#placement);
    const hit = new Hit();
    hit.position.copy(origin);
    start.toWorld(hit.point.copy(hit.localPoint.copy(target.geometry.centre)));
    // It may have to turn right round before it can set off.
    const seconds = hit.point.distanceTo(origin) / velocity.length() + Math.PI / (spec.homing?.turnRate ?? 0);
    const claimed = context.isForeseen ? 0 : this.#damageTo(shell, target, hit);
    shell.update({ target, victim: target.victim, claimed, missesAt: startedAt + (CHASE * seconds || 0) });
  }

  /** Where its target is as a new parabola starts, and how that moves. It lets go of one that is gone. */
  look(shell: Shell, context: FlightContext): HomingTarget | undefined {
    const seen = (body: Collider | undefined): Collider | undefined => body && (context.view.copyOf?.(body) ?? body);
    if (seen(shell.state.target)?.inPlay === false) {
      shell.update({ target: undefined });
      shell.dropClaim();
    }
    if (!shell.state.target && shell.spec.homing?.retarget) this.acquire(shell, context);
    const target = seen(shell.state.target);
    return target && !shell.state.isSliding ? this.#sight(shell, context, target) : undefined;
  }

  #nearestEnemy(shell: Shell, view: BodyView): Collider | undefined {
    const { source, spec, startedAt } = shell;
    const accepts = (body: Collider): boolean => source.canPick(spec, body) && shell.passesUntil(body) <= startedAt;
    return nearestBody(view, shell.ball.parabola.origin, source.teams.enemiesOf(source.team), accepts);
  }

  #damageTo(shell: Shell, target: Collider, hit: Hit): number {
    const env = this.#env;
    if (!env.resolveHit) return usualDamage(shell.spec, "stop");
    const event = squareHit(env.space, shell, target, hit, shell.startedAt);
    const { outcome, damage } = askRules(env, shell, target, event, true);
    return outcome === "ignore" ? 0 : damage;
  }

  /**
   * Estimates the target's velocity from the missile's last two sightings, which also works for a shell in the past.
   */
  #sight(shell: Shell, { view, start }: FlightContext, target: Collider): HomingTarget {
    const { position, velocity } = this.#seen;
    const { scene } = this.#env;
    const placement = view.place(target, this.#placement);
    const sinceLast = shell.startedAt - shell.sightedAt;
    if (scene.end > scene.start) velocity.copy(placement.velocity);
    else target.read(LAST_VELOCITY, velocity);
    placement.freeze(shell.startedAt - start).start.toWorld(position.copy(target.geometry.centre));
    if (sinceLast < SHORTEST_LOOK) return this.#seen;
    if (sinceLast < Infinity)
      velocity
        .copy(position)
        .subtract(shell.sighting)
        .scale(1 / sinceLast);
    shell.sighting.copy(position);
    shell.sightedAt = shell.startedAt;
    return this.#seen;
  }
}
