import type { SearchHints } from "../aiming/opening-search.js";
import { OutlineSearch } from "../aiming/outline-search.js";
import { OUT_OF_ARC, type Plan, type TrialResult } from "../aiming/plan.js";
import type { Shooter } from "../aiming/shooter.js";
import type { Target } from "../aiming/target.js";

/** Samples a target's outline, unless all of it is plainly outside the gun's arc. */
export class SolidOpeningSearch extends OutlineSearch {
  override find(shooter: Shooter, target: Target, plan: Plan, hints: SearchHints, centre: TrialResult): void {
    const isAstern = target.isReachable && centre.verdict === OUT_OF_ARC && isFarOutOfArc(shooter, target);
    if (!isAstern) super.find(shooter, target, plan, hints, centre);
  }
}

/** Whether the ball round a target is clear of the arc by its own width again, which allows for its lead. */
function isFarOutOfArc(shooter: Shooter, { body, centre, placement, reach, aim }: Target): boolean {
  const { env, weapon, pivot, orientation, sideways, inherited } = shooter;
  if (weapon.shell.flight === "stepped") return false;
  const up = orientation.rotate(env.space.up.clone());
  const line = centre.clone().subtract(pivot).addScaled(placement.velocity, aim.time).addScaled(inherited, -aim.time);
  const level = line.addScaled(shooter.gravity, (-aim.time * aim.time) / 2).flatten(up);
  const margin = (2 * (body.geometry.radius + reach + Math.abs(sideways))) / level.length();
  const isOutside = (side: number): boolean => !weapon.limits.allowsAngle(aim.angle + side * margin);
  return margin < Math.min(1, weapon.limits.span) && [-1, 0, 1].every(isOutside);
}
