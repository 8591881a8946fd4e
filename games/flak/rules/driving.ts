import { angleDelta, degToRad, turnToward, type Vector } from "gunnery/2d";
import { ahead, bearing, clamp } from "../../common/vectors.js";
import { SCENERY, TANK } from "./layers.js";
import type { BattleWorld, Unit } from "./unit.js";

/** A tank keeps this far from everything, so it can always turn on the spot. */
export const CLEARANCE = 23;
/** Units a second, each second. */
const ACCELERATION = 520;
/** Asked to go further round than this, a tank backs up and keeps its thick front to the enemy. */
const REVERSE_BEYOND = degToRad(140);
const REVERSE_SPEED = 0.8;
/** Longer frames are driven in pieces, so that no piece carries a tank's centre into a wall. */
const LONGEST_PIECE = 1 / 25;

/** Moves a unit to `wanted`, or as near as it fits, which makes it slide along walls. */
export function squeezeTo(world: BattleWorld, unit: Unit, wanted: Vector): void {
  const overlapAt = (position: Vector, mask: number, radius: number): Vector | undefined =>
    world.blast({ position, radius, mask }).find(({ body }) => body !== unit.body)?.point;
  let position = wanted;
  // A tile layer reports only its nearest point, so an inside corner takes more than one push.
  for (const mask of [TANK, SCENERY, SCENERY, SCENERY]) {
    const point = overlapAt(position, mask, CLEARANCE - 0.01);
    if (point) position = ahead(point, bearing(point, position), CLEARANCE);
  }
  // In a gap that is too narrow, each side pushes it into the other.
  if (!overlapAt(position, SCENERY, CLEARANCE - 1)) unit.position = position;
}

/** Swings the chassis toward `move` and drives that way. */
export function drive(world: BattleWorld, tank: Unit, move: Vector, seconds: number): void {
  const { engine } = tank.blueprint;
  if (!engine) return;
  const throttle = Math.min(1, Math.hypot(move.x, move.y));
  const wanted = Math.atan2(move.y, move.x);
  const pieces = Math.ceil(seconds / LONGEST_PIECE);
  const piece = seconds / pieces;
  for (let done = 0; done < pieces; done++) {
    const isReversing = Math.abs(angleDelta(tank.angle, wanted)) > REVERSE_BEYOND;
    const facing = isReversing ? wanted + Math.PI : wanted;
    if (throttle > 0) tank.angle = turnToward(tank.angle, facing, engine.turnRate * piece);
    const alignment = Math.max(0, Math.cos(angleDelta(tank.angle, facing)));
    const goal = engine.speed * throttle * alignment * (isReversing ? -REVERSE_SPEED : 1);
    tank.speed += clamp(goal - tank.speed, -ACCELERATION * piece, ACCELERATION * piece);
    if (tank.speed !== 0) squeezeTo(world, tank, ahead(tank.position, tank.angle, tank.speed * piece));
  }
  tank.body.moveTo(tank.position, tank.angle);
}
