import { angleDelta, degToRad, turnToward, type Vector } from "gunnery/2d";
import { ahead, bearing, clamp, distance, toward } from "../../common/vectors.js";
import { SCENERY, TANK } from "./layers.js";
import type { BattleWorld, Unit } from "./unit.js";

/** A tank takes up two circles as wide as its hull, one at each end, so it fits any gap that it seems to. */
export const HALF_WIDTH = 15;
/** From its centre to the centre of each circle. */
const REACH = 8;
/** A tank with this much room all round can turn on the spot. */
export const CLEARANCE = HALF_WIDTH + REACH;
/** How far a tank may be left pressed into the scenery. */
const GIVE = 0.5;
/** A tile layer reports only its nearest point, so a corner or a gap takes several pushes. */
const MOST_PUSHES = 6;
/** Units a second, each second. */
const ACCELERATION = 520;
/** Asked to go further round than this, a tank backs up and keeps its thick front to the enemy. */
const REVERSE_BEYOND = degToRad(140);
const REVERSE_SPEED = 0.8;
/** Longer frames are driven in pieces, so that no piece carries the centre of a circle into a wall. */
const LONGEST_PIECE = 1 / 25;

/** Where another tank stands. */
export interface Stance extends Vector {
  angle: number;
}

/** The nearest point of the first of the tanks that is within `radius`, each being its two circles and what is between. */
function touchOf(tanks: Stance[], position: Vector, radius: number): Vector | undefined {
  for (const tank of tanks) {
    const along = distance(tank, position) * Math.cos(bearing(tank, position) - tank.angle);
    const spine = ahead(tank, tank.angle, clamp(along, -REACH, REACH));
    const gap = distance(spine, position);
    if (gap < HALF_WIDTH + radius) return toward(spine, position, Math.min(HALF_WIDTH, gap - 0.01));
  }
  return undefined;
}

/**
 * Puts a unit at `position` and `angle`, or as near as it fits, and says whether it could. An end that is pushed out of
 * something drags the other after it, so a tank slides along walls and lines up with a gap as it enters.
 * Online, `traffic` stands in for the other tanks, so that a player bumps into them where that player sees them.
 */
export function squeezeTo(
  world: BattleWorld,
  unit: Unit,
  position: Vector,
  angle: number,
  traffic?: Stance[],
): boolean {
  const overlapAt = (position: Vector, mask: number, radius: number): Vector | undefined =>
    traffic && mask === TANK
      ? touchOf(traffic, position, radius)
      : world.overlap({ position, radius, mask }).find(({ body }) => body !== unit.body)?.point;
  const ends = [ahead(position, angle, REACH), ahead(position, angle, -REACH)];
  const pushOut = (end: number, mask: number): boolean => {
    const point = overlapAt(ends[end], mask, HALF_WIDTH - 0.01);
    if (!point) return false;
    ends[end] = toward(point, ends[end], HALF_WIDTH);
    ends[1 - end] = toward(ends[end], ends[1 - end], 2 * REACH);
    return true;
  };
  const pushBothOut = (mask: number): boolean => [pushOut(0, mask), pushOut(1, mask)].includes(true);
  pushBothOut(TANK);
  let pushes = 0;
  while (pushes < MOST_PUSHES && pushBothOut(SCENERY)) pushes++;
  // In a gap that is too narrow, each side pushes it into the other.
  if (pushes === MOST_PUSHES && ends.some((end) => overlapAt(end, SCENERY, HALF_WIDTH - GIVE))) return false;
  const [nose, tail] = ends;
  unit.angle = angle + angleDelta(angle, bearing(tail, nose));
  unit.position = toward(tail, nose, REACH);
  return true;
}

/** Swings the chassis toward `move` and drives that way. */
export function drive(world: BattleWorld, tank: Unit, move: Vector, seconds: number, traffic?: Stance[]): void {
  const { engine } = tank.blueprint;
  if (!engine) return;
  const throttle = Math.min(1, Math.hypot(move.x, move.y));
  const wanted = Math.atan2(move.y, move.x);
  const pieces = Math.ceil(seconds / LONGEST_PIECE);
  const piece = seconds / pieces;
  const roll = (angle: number): boolean =>
    squeezeTo(world, tank, ahead(tank.position, angle, tank.speed * piece), angle, traffic);
  for (let done = 0; done < pieces; done++) {
    const isReversing = Math.abs(angleDelta(tank.angle, wanted)) > REVERSE_BEYOND;
    const facing = isReversing ? wanted + Math.PI : wanted;
    const turned = throttle > 0 ? turnToward(tank.angle, facing, engine.turnRate * piece) : tank.angle;
    const alignment = Math.max(0, Math.cos(angleDelta(turned, facing)));
    const goal = engine.speed * throttle * alignment * (isReversing ? -REVERSE_SPEED : 1);
    tank.speed += clamp(goal - tank.speed, -ACCELERATION * piece, ACCELERATION * piece);
    // With no room to turn, it may still have room to go straight.
    if ((throttle > 0 || tank.speed !== 0) && !roll(turned)) roll(tank.angle);
  }
  if (tank.isAlive) tank.body.moveTo(tank.position, tank.angle);
}
