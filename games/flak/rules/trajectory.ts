import type { Vector } from "gunnery/2d";
import { ahead, distance } from "../../common/vectors.js";
import type { BattleWorld, Unit } from "./unit.js";

export interface Trajectory {
  /** From the muzzle, through each rebound, to where the shell would end. */
  points: Vector[];
  struck?: Unit;
}

/** Where a shell would go if `unit` fired now and nothing moved. */
export function trajectoryOf(world: BattleWorld, { gun, body, position }: Unit): Trajectory {
  if (!gun) return { points: [] };
  const { speed, lifetime = 0, bounce = 0, radius, mask } = gun.shell;
  const points = [gun.muzzle];
  let { angle } = gun;
  let from = position;
  let reach = speed * lifetime + gun.barrelLength;
  for (let rebounds = 0; rebounds <= bounce; rebounds++) {
    const to = ahead(from, angle, reach);
    const hit = world.cast({ from, to, radius, mask, ignore: body });
    points.push(hit?.position ?? to);
    if (!hit || hit.body.data) return { points, struck: hit?.body.data };
    reach -= distance(from, hit.position);
    angle = 2 * Math.atan2(hit.normal.y, hit.normal.x) + Math.PI - angle;
    // A cast that starts in contact hits at once, so the next leg starts a hair away.
    from = ahead(hit.position, angle, 0.01);
  }
  return { points };
}
