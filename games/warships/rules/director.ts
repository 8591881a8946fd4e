import { intercept, type Vector } from "gunnery/3d";
import type { Battle } from "./battle.js";
import { distanceBetween } from "./chart.js";
import { GRAVITY } from "./classes.js";
import type { Gun, Unit } from "./unit.js";

/** An enemy, as the player's gun director sees it. */
export interface Contact {
  unit: Unit;
  range: number;
  /** No land is in between. */
  inSight: boolean;
  /** Where a shell fired now would meet it, if it holds its course and that is in range. */
  lead: Vector | undefined;
}

/** Every enemy, nearest first. */
export function findContacts(battle: Battle): Contact[] {
  const { player } = battle;
  const { speed, range } = player.type.armament;
  return battle.enemiesOf(player).map((unit) => {
    // Its rise and fall on the swell will have turned about long before the shell arrives.
    const targetVelocity = { ...unit.body.velocity, y: 0 };
    const shot = intercept({ from: player.bullseye, target: unit.bullseye, targetVelocity, speed, gravity: GRAVITY });
    return {
      unit,
      range: distanceBetween(player.position, unit.position),
      inSight: battle.canSee(player, unit),
      lead: shot && distanceBetween(player.position, shot.point) <= range ? shot.point : undefined,
    };
  });
}

/** Whether a gun points at what it was told to, loaded or not. */
export function bears({ status }: Gun): boolean {
  return status === "ready" || status === "reloading";
}

/** Lays all of a ship's guns on one point. Only those that bear fire, so the rest stay loaded. */
export function layGuns(unit: Unit, point: Vector, firing: boolean): void {
  if (!unit.alive) return;
  for (const gun of unit.guns) {
    gun.aimAt(point);
    gun.trigger = firing && bears(gun);
  }
}
