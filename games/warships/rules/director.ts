import { intercept, type Vector } from "gunnery/3d";
import { LAYERS } from "./armament.js";
import type { Battle } from "./battle.js";
import { distanceBetween } from "./chart.js";
import type { Gun, Unit } from "./unit.js";

/** An enemy, as the player's gun director sees it. */
export interface Contact {
  unit: Unit;
  range: number;
  /** It is in range, but land would stop every turret's shells. They can arc over a hill that hides it. */
  masked: boolean;
  /** Where the guns would aim to hit it, or its middle if it is masked. Out of range it has none. */
  lead: Vector | undefined;
}

/** Every enemy, nearest first. */
export function findContacts(battle: Battle): Contact[] {
  const { player } = battle;
  return battle.enemiesOf(player).map((unit) => {
    const range = distanceBetween(player.position, unit.position);
    const lead = player.guns.reduce<Vector | undefined>((found, gun) => found ?? aimPointOf(gun, unit), undefined);
    const masked = !lead && player.guns.some((gun) => meetsLand(battle, gun, unit));
    return { unit, range, masked, lead: masked ? unit.bullseye : lead };
  });
}

function reaches({ position, range = Infinity }: Gun, point: Vector): boolean {
  return distanceBetween(position, point) <= range;
}

/** A gun finds a shot once any part of a ship is in range, but laid by hand it fires only at a point that is. */
function aimPointOf(gun: Gun, { body }: Unit): Vector | undefined {
  const point = gun.solve(body)?.aimPoint;
  return point && reaches(gun, point) ? point : undefined;
}

/** Whether an enemy is in a gun's range, and a shell fired at it would strike land on the way. */
function meetsLand({ world, player }: Battle, gun: Gun, { bullseye, body }: Unit): boolean {
  const { speed } = player.type.armament;
  const { position } = gun;
  const shot = intercept({
    from: position,
    target: bullseye,
    targetVelocity: body.velocity,
    speed,
    gravity: world.gravity,
  });
  if (!shot || !reaches(gun, shot.point)) return false;
  const { velocity, time: lifetime } = shot;
  const { events } = world.trace({ position, velocity, lifetime, radius: gun.shell.radius, mask: LAYERS.land });
  return events.some((event) => event.type === "hit");
}

/** Whether a gun points at what it was told to, loaded or not. */
export function bears({ status }: Gun): boolean {
  return status === "ready" || status === "waiting" || status === "reloading";
}

/**
 * Lays all of a ship's main guns on one point. Only those that bear fire, so the rest stay loaded.
 * If the point is a `target`'s lead marker, each takes its own shot, as a ridge that one just clears may stop the next.
 */
export function layGuns(unit: Unit, point: Vector, firing: boolean, target?: Unit): void {
  for (const gun of unit.guns) {
    gun.aimAt((target && aimPointOf(gun, target)) ?? point);
    gun.trigger = firing;
  }
}
