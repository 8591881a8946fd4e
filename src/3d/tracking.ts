import type { Plan } from "../aiming/plan.js";
import type { Shooter } from "../aiming/shooter.js";
import { Aim } from "../aiming/turn-limits.js";
import type { Collider } from "../bodies/collider.js";
import { Vec } from "../math/vec.js";
import { IN_GOOD_TIME, isStillTo, Tracking, warningOf } from "../turrets/tracking.js";

/** How many future times are sampled to find when an enemy comes back within the elevation limits. */
const MOMENTS = 12;

/** Tracking for a barrel that also rises and dips. */
export class SolidTracking extends Tracking {
  readonly #aim = new Aim();
  readonly #later = new Aim();
  readonly #point = new Vec();

  /** For a moving body that is above or below the limits: turns the barrel to where it will come back within them. */
  override awaitArc(shooter: Shooter, body: Collider, plan: Plan): void {
    const { weapon, barrel } = shooter;
    const { limits } = weapon;
    super.awaitArc(shooter, body, plan);
    if (isStillTo(shooter, body)) return;
    const target = this.target.see(shooter, body, { isLob: weapon.lob === true });
    const aim = this.#aim.copy(target.aim);
    if (!target.isReachable || !limits.allowsAngle(aim.angle) || limits.allows(aim)) return;

    const velocity = this.relativeVelocity(shooter, body, target.placement.start.position, IN_GOOD_TIME);
    for (let moment = 1; moment <= MOMENTS && !limits.allows(aim); moment++) {
      const then = this.#point.copy(target.centre).addScaled(velocity, (moment / MOMENTS) * warningOf(weapon));
      if (target.solve(shooter, then, 0, this.#later) && limits.allows(this.#later)) aim.copy(this.#later);
    }
    limits.confine(aim, barrel);
    plan.follow(target, aim, target.centre, "held");
  }
}
