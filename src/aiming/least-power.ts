import type { Goal } from "./flown-lead.js";
import type { Shooter } from "./shooter.js";
import { Aim } from "./turn-limits.js";

/** Times of flight that are tried on each trajectory, and halvings between the first good one and the last bad one. */
const STEPS = 8;
const HALVINGS = 5;

/** Returns a clear aim with this time of flight, on the low or the high trajectory, if there is one. */
export type TimedTrial = (time: number, isLob: boolean) => Aim | undefined;

/**
 * Finds the slowest clear shot at a goal. Each time of flight has exactly one shot. The speed that it needs is least at
 * one time, and grows toward both the quick low shots and the slow high ones. So the search starts at that time and
 * walks outward each way.
 */
export function leastPower(shooter: Shooter, goal: Goal, trial: TimedTrial): { aim: Aim; isLob: boolean } | undefined {
  const arcs = !shooter.canLob ? [false] : shooter.weapon.lob === true ? [true] : [false, true];
  const aim = new Aim();
  let best: { aim: Aim; isLob: boolean } | undefined;
  for (const isLob of arcs) {
    const timeAt = (power: number): number | undefined =>
      shooter.solve({ point: goal.point, velocity: goal.velocity, isLob, power }, aim) ? aim.time : undefined;
    const last = timeAt(1);
    if (!last || (best && best.aim.power <= shooter.leastPower * (1 + 1e-6))) continue;
    const cheapest = cheapestTime(shooter, goal) ?? 4 * last;
    const first = timeAt(shooter.leastPower) ?? (isLob ? Math.min(cheapest, last) : Math.max(cheapest, last));
    const found = firstGood((share) => trial(first + (last - first) * share, isLob));
    if (found && (!best || found.power < best.aim.power * (1 - 1e-6))) best = { aim: found, isLob };
    if (found?.time === first) break;
  }
  return best;
}

/** The time of the throw that needs the least speed under gravity: that of a fall through the distance. */
function cheapestTime({ gravity, pivot, inherited }: Shooter, { point, velocity }: Goal): number | undefined {
  if (gravity.isZero()) return undefined;
  let time = 0;
  for (let round = 0; round < 3; round++) {
    const distance = point.clone().addScaled(velocity, time).addScaled(inherited, -time).distanceTo(pivot);
    time = Math.sqrt((2 * distance) / gravity.length());
  }
  return time;
}

/** Goes from 0 to 1, with shorter steps at first, and returns the earliest good aim. */
function firstGood(trial: (share: number) => Aim | undefined): Aim | undefined {
  const shareOf = (step: number): number => (step * (step + STEPS)) / (2 * STEPS * STEPS);
  for (let step = 0; step <= STEPS; step++) {
    let good = trial(shareOf(step))?.clone();
    if (!good) continue;
    for (let halving = 1, at = step; halving <= HALVINGS && step > 0; halving++) {
      const earlier = trial(shareOf(at - 1 / (1 << halving)));
      if (earlier) [good, at] = [earlier.clone(), at - 1 / (1 << halving)];
    }
    return good;
  }
  return undefined;
}
