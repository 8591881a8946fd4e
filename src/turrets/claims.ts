import type { Battlefield, Shooter } from "../aiming/shooter.js";
import { Target } from "../aiming/target.js";
import type { Trajectory } from "../aiming/trajectory.js";
import type { Collider } from "../bodies/collider.js";
import { wouldKill } from "../bodies/health.js";
import { Placement } from "../collision/placement.js";
import { Sweep } from "../collision/sweep.js";
import { Future } from "../forecast/future.js";
import type { Gun } from "./gun.js";

/** Decides whose `incoming` a new shell counts toward. One that is known to miss must not make guns hold their fire. */
export class Claims {
  readonly #target: Target;
  readonly #future: Future;
  readonly #placement = new Placement();
  readonly #sweep = new Sweep();

  constructor(field: Battlefield) {
    this.#target = new Target(field);
    this.#future = new Future(field.scene, field.forecaster);
  }

  /** What takes the damage of a shot that was planned for a body: perhaps a part in front of it, or nothing. */
  victimOf({ spec, state }: Gun, shooter: Shooter, body: Collider, trajectory: Trajectory): Collider | undefined {
    const { root } = body;
    if (spec.spread === 0 && spec.lead && root.parts.length === 0) return body.victim;
    const target = this.#target.see(shooter, body, state.plan.isLob);
    const view = spec.lead ? target.view : this.#future.set(shooter.now, shooter.pivot, spec.speed);
    let soonest = shooter.lifetime(state.plan.aim);
    let victim: Collider | undefined;
    for (const member of root.members()) {
      if (member.id < 0 || !member.inPlay || !shooter.source.canHit(spec.shell, member)) continue;
      // A part that the shells on their way will finish is no longer in front of anything.
      if (member !== root && wouldKill(member, member.incoming)) continue;
      const placement = member === body && spec.lead ? target.placement : view.place(member, this.#placement);
      const age = trajectory.firstTouch(this.#sweep, placement, spec.shell.reach, 0, soonest);
      if (age <= soonest) [soonest, victim] = [age, member.victim];
    }
    return victim;
  }
}
