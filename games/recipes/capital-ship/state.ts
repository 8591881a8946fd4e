import type { Gunnery } from "gunnery/three";
import { createRef, type RefObject, useEffect, useEffectEvent } from "react";
import { type Group, Vector3 } from "three";
import { useGunnery } from "../../../examples/fiber.js";
import { MISSILE, SALVO, type Side } from "./rules.js";

export type Ship = ReturnType<typeof newShip>;
export type Battle = ReturnType<typeof newBattle>;

/** `turnRate` is in radians a second. */
function newShip(side: Side, start: Vector3, turnRate: number) {
  const [hull, shield, ...engines] = Array.from({ length: 4 }, () => createRef<Group>());
  const state = { waypoint: start.clone(), speed: 0, salvoAt: 0, shieldHitAt: -Infinity };
  return { side, start, turnRate, hull, shield, engines, ...state };
}

export function newBattle(round: number) {
  const navy = newShip("navy", new Vector3(-70, 0, 20), 0.75);
  const raider = newShip("raider", new Vector3(70, 0, -20), 0.11 + 0.05 * round);
  return { round, navy, raider, target: 0, jump: 0, isBelow: false };
}

export const bodyOf = (gunnery: Gunnery, { current }: RefObject<Group | null>) =>
  (current && gunnery.bodyOf(current)) || undefined;
export const healthOf = (gunnery: Gunnery, part: RefObject<Group | null>): number =>
  Math.max(bodyOf(gunnery, part)?.health ?? 1, 0);
/** The share of its engines that still run. */
export const powerOf = (gunnery: Gunnery, { engines }: Ship): number =>
  engines.filter((engine) => healthOf(gunnery, engine) > 0).length / engines.length;
export const targetOf = ({ raider, target }: Battle): RefObject<Group | null> =>
  [raider.hull, ...raider.engines][target];

/** Calls `move` before each step, with its length in the world's time. */
export function useStep(move: (seconds: number) => void): void {
  const gunnery = useGunnery();
  const onStep = useEffectEvent(move);
  useEffect(() => gunnery.on("beforeStep", (seconds) => onStep(seconds)), [gunnery]);
}

/** Launches four missiles, up and down by turns, if the tubes are loaded. */
export function fireSalvo(gunnery: Gunnery, ship: Ship, at: RefObject<Group | null>): void {
  const [owner, target] = [bodyOf(gunnery, ship.hull), bodyOf(gunnery, at)];
  if (!owner || !target || gunnery.world.time < ship.salvoAt) return;
  ship.salvoAt = gunnery.world.time + SALVO;
  for (const [tube, y] of [1, -1, 1, -1].entries()) {
    const position = owner.toWorld({ x: 2 - tube, y: 3 * y, z: 0 });
    const velocity = new Vector3(tube - 1.5, 2 * y, 1.5 - tube).setLength(36);
    gunnery.world.fire({ ...MISSILE, owner, position, velocity, homing: { target, turnRate: 1.8 } });
  }
}
