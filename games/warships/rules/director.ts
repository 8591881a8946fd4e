import { intercept, type Vector } from "gunnery/3d";
import { type Battle, LAYERS } from "./battle.js";
import { distanceBetween } from "./chart.js";
import { GRAVITY } from "./classes.js";
import type { Gun, Unit } from "./unit.js";

/** An enemy, as the player's gun director sees it. */
export interface Contact {
  unit: Unit;
  range: number;
  /** Land would stop every turret's shells on their way to it. They can arc over a hill that hides it. */
  masked: boolean;
  /** Where a shell fired now would meet it, if it holds its course and that is in range. */
  lead: Vector | undefined;
}

/** A shell's arc is tested as this many straight lines, which stray from it by under a metre. */
const CHORDS = 8;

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
      masked: player.guns.every((gun) => isMasked(battle, gun, shot?.point ?? unit.bullseye)),
      lead: shot && distanceBetween(player.position, shot.point) <= range ? shot.point : undefined,
    };
  });
}

function isMasked({ world }: Battle, { position: from, shell }: Gun, target: Vector): boolean {
  const shot = intercept({ from, target, speed: shell.speed, gravity: GRAVITY });
  if (!shot) return false;
  const arc = Array.from({ length: CHORDS + 1 }, (_, index) => {
    const time = (shot.time * index) / CHORDS;
    const { x, y, z } = shot.velocity;
    return { x: from.x + x * time, y: from.y + (y + (GRAVITY.y * time) / 2) * time, z: from.z + z * time };
  });
  return arc.slice(1).some((to, index) => world.cast({ from: arc[index], to, mask: LAYERS.land }));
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
