import type { Collider } from "../bodies/collider.js";
import { wouldKill } from "../bodies/health.js";
import type { SweptBall } from "../collision/parabola.js";
import { Placement } from "../collision/placement.js";
import { Hit, Sweep } from "../collision/sweep.js";
import type { Environment } from "../flight/environment.js";
import { ForecastView } from "../forecast/forecast-view.js";
import { usualDamage } from "../shells/events.js";
import type { Plan } from "./plan.js";
import type { Shooter } from "./shooter.js";
import { Target } from "./target.js";
import type { Trajectory } from "./trajectory.js";

/** The body whose `incoming` a new shell counts toward, and with how much damage. */
export interface Claim {
  readonly victim: Collider;
  readonly claimed: number;
}

/**
 * Works out which body's `incoming` a new shell adds to. A shell that is known to miss must not make guns hold fire.
 */
export class Claims {
  readonly #target: Target;
  readonly #forecast: ForecastView;
  readonly #placement = new Placement();
  readonly #sweep = new Sweep();

  constructor(env: Environment) {
    this.#target = new Target(env);
    this.#forecast = new ForecastView(env.scene, env.forecaster);
  }

  /** The claim of a shot that was planned for `body`. It may strike a part in front of the body, or nothing. */
  of(shooter: Shooter, plan: Plan, body: Collider, trajectory: Trajectory): Claim | undefined {
    const { weapon, source, leads, env } = shooter;
    const { shell } = weapon;
    const { root } = body;
    const isSure = (weapon.spread === 0 && weapon.lead && plan.tracking !== "held") || shell.homing;
    if (isSure && root.parts.length === 0 && !env.resolveHit)
      return { victim: body.victim, claimed: usualDamage(shell, "stop") };

    const time = plan.tracking === "timed" ? plan.aim.time : undefined;
    const target = this.#target.see(shooter, body, { isLob: plan.isLob, time });
    const view = leads ? target.view : shooter.foresee(this.#forecast);
    trajectory.begin(shooter, target);
    const lifetime = shooter.lifetime(plan.aim);
    const touches: { member: Collider; age: number; ball: SweptBall; hit: Hit }[] = [];
    for (const member of root.members()) {
      if (!member.inPlay || !source.canHit(shell, member)) continue;
      // A part that the shells on their way will finish is no longer in front of anything.
      if (member !== root && wouldKill(member, member.incoming)) continue;
      const placement = member === body && leads ? target.motion : view.place(member, this.#placement);
      const age = trajectory.firstTouch(this.#sweep, placement, shell.hitRadius, 0, lifetime);
      if (age < Infinity) touches.push({ member, age, ball: trajectory.last, hit: new Hit().copy(this.#sweep.hit) });
    }
    for (const { member, ball, hit } of touches.sort((a, b) => a.age - b.age)) {
      const { outcome, damage } = trajectory.foresee(ball, member, hit);
      if (outcome !== "ignore") return { victim: member.victim, claimed: damage };
    }
    return undefined;
  }
}
