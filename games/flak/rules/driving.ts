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
/** From the centre of a circle: how near a thing must be to push it, and how far it looks for scenery. */
const TOUCH = HALF_WIDTH - 0.01;
const LOOKOUT = HALF_WIDTH + 3;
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

/** One of a tank's circles, and how far off the scenery was when it last looked. */
interface End {
  centre: Vector;
  lookedFrom: Vector;
  room: number;
}

/** The nearest point of the first of the tanks that is within `radius`, each being its two circles and what is between. */
function touchOf(tanks: Stance[], position: Vector, radius: number): Vector | undefined {
  for (const tank of tanks) {
    if (distance(tank, position) >= CLEARANCE + radius) continue;
    const along = distance(tank, position) * Math.cos(bearing(tank, position) - tank.angle);
    const spine = ahead(tank, tank.angle, clamp(along, -REACH, REACH));
    const gap = distance(spine, position);
    if (gap < HALF_WIDTH + radius) return toward(spine, position, Math.min(HALF_WIDTH, gap - 0.01));
  }
  return undefined;
}

function tankAt(world: BattleWorld, unit: Unit, position: Vector, traffic?: Stance[]): Vector | undefined {
  if (traffic) return touchOf(traffic, position, TOUCH);
  return world.overlap({ position, radius: TOUCH, mask: TANK }).find(({ body }) => body !== unit.body)?.point;
}

function endAt(centre: Vector): End {
  return { centre, lookedFrom: centre, room: 0 };
}

/** The nearest point of scenery, if it is within `radius`. An end that was only dragged a little need not look again. */
function sceneryAt(world: BattleWorld, end: End, radius: number): Vector | undefined {
  if (distance(end.lookedFrom, end.centre) + radius < end.room) return undefined;
  const nearest = world.overlap({ position: end.centre, radius: LOOKOUT, mask: SCENERY }).at(0);
  end.lookedFrom = end.centre;
  end.room = nearest?.distance ?? LOOKOUT;
  return end.room <= radius ? nearest?.point : undefined;
}

function pushOut(end: End, other: End, obstacle: Vector | undefined): boolean {
  if (!obstacle) return false;
  end.centre = toward(obstacle, end.centre, HALF_WIDTH);
  other.centre = toward(end.centre, other.centre, 2 * REACH);
  return true;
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
  const [nose, tail] = [endAt(ahead(position, angle, REACH)), endAt(ahead(position, angle, -REACH))];
  pushOut(nose, tail, tankAt(world, unit, nose.centre, traffic));
  pushOut(tail, nose, tankAt(world, unit, tail.centre, traffic));
  let pushes = 0;
  for (; pushes < MOST_PUSHES; pushes++) {
    const isNosePushed = pushOut(nose, tail, sceneryAt(world, nose, TOUCH));
    if (!pushOut(tail, nose, sceneryAt(world, tail, TOUCH)) && !isNosePushed) break;
  }
  // In a gap that is too narrow, each side pushes it into the other.
  if (pushes === MOST_PUSHES && [nose, tail].some((end) => sceneryAt(world, end, HALF_WIDTH - GIVE))) return false;
  unit.angle = angle + angleDelta(angle, bearing(tail.centre, nose.centre));
  unit.position = toward(tail.centre, nose.centre, REACH);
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
  for (let done = 0; done < pieces; done++) {
    const isReversing = Math.abs(angleDelta(tank.angle, wanted)) > REVERSE_BEYOND;
    const facing = isReversing ? wanted + Math.PI : wanted;
    const turned = throttle > 0 ? turnToward(tank.angle, facing, engine.turnRate * piece) : tank.angle;
    const alignment = Math.max(0, Math.cos(angleDelta(turned, facing)));
    const goal = engine.speed * throttle * alignment * (isReversing ? -REVERSE_SPEED : 1);
    tank.speed += clamp(goal - tank.speed, -ACCELERATION * piece, ACCELERATION * piece);
    if (throttle === 0 && tank.speed === 0) continue;
    // With no room to turn, it may still have room to go straight.
    for (const angle of turned === tank.angle ? [turned] : [turned, tank.angle]) {
      if (squeezeTo(world, tank, ahead(tank.position, angle, tank.speed * piece), angle, traffic)) break;
    }
  }
  if (tank.isAlive) tank.body.moveTo(tank.position, tank.angle);
}
