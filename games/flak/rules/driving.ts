import { angleDelta, degToRad, turnToward, type Vector } from "gunnery/2d";
import { STOPS_TANKS } from "./layers.js";
import type { BattleWorld, Unit } from "./unit.js";
import { ahead, bearing, clamp } from "./vectors.js";

/** A tank keeps this far from everything, so it can always turn on the spot. */
export const CLEARANCE = 23;
/** Units a second, each second. */
const ACCELERATION = 520;
/** Asked to go further round than this, a tank backs up and keeps its thick front to the enemy. */
const REVERSE_BEYOND = degToRad(140);
const REVERSE_SPEED = 0.8;
/** Longer frames are driven in pieces, so that no piece carries a tank's centre into a wall. */
const LONGEST_PIECE = 1 / 25;

/** Moves a unit out of whatever it overlaps, which makes it slide along walls. */
export function keepClear(world: BattleWorld, unit: Unit): void {
  // A tile layer reports only its nearest point, so an inside corner takes more than one push.
  for (let push = 0; push < 3; push++) {
    const overlap = world
      .blast({ position: unit.position, radius: CLEARANCE - 0.01, mask: STOPS_TANKS })
      .find(({ body, distance }) => body !== unit.body && distance > 0);
    if (!overlap) return;
    unit.position = ahead(overlap.point, bearing(overlap.point, unit.position), CLEARANCE);
  }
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
    if (tank.speed === 0) continue;
    tank.position = ahead(tank.position, tank.angle, tank.speed * piece);
    keepClear(world, tank);
  }
  tank.body.moveTo(tank.position, tank.angle);
}
