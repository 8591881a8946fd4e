import type { Vector } from "gunnery/3d";
import type { Battle } from "./battle.js";
import { distanceBetween } from "./chart.js";
import type { Gun } from "./mount.js";
import type { Unit } from "./unit.js";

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
    const lead = player.guns.reduce<Vector | undefined>(
      (found, gun) => found ?? gun.solve(unit.body)?.aimPoint,
      undefined,
    );
    const masked = !lead && range <= player.type.armament.range && !battle.canSee(player, unit);
    return { unit, range, masked, lead: masked ? unit.bullseye : lead };
  });
}

/** Whether a gun points at what it was told to, loaded or not. */
export function bears({ status }: Gun): boolean {
  return status === "ready" || status === "waiting" || status === "reloading";
}

/** Lays all of a ship's main guns on one point. Only those that bear fire, so the rest stay loaded. */
export function layGuns(unit: Unit, point: Vector, firing: boolean): void {
  for (const gun of unit.guns) {
    gun.aimAt(point);
    gun.trigger = firing;
  }
}
