import { Battle, type Report } from "../../games/warships/rules/battle.js";
import { LEADER } from "../../games/warships/rules/classes.js";
import { type Deployment, MISSIONS } from "../../games/warships/rules/missions.js";

export const STEP = 1 / 15;

/** Runs until the battle is decided or the time is up. */
export function fight(battle: Battle, seconds: number, eachStep = (_report: Report) => {}) {
  const end = battle.world.time + seconds;
  while (!battle.outcome && battle.world.time < end) eachStep(battle.update(STEP));
}

/** The player's ship against one enemy. */
export function stage(enemy: Omit<Deployment, "team">, islands = [], start: Partial<Deployment> = {}) {
  const player: Deployment = { type: LEADER, team: "blue", x: 0, z: 0, heading: 0, ...start };
  return new Battle({ ...MISSIONS[0], islands, forces: [player, { ...enemy, team: "red" }] }, 1);
}

/** Keeps every ship where it was deployed, on the swell. */
export function anchor({ units }: Battle) {
  for (const { sailing, deployment } of units) {
    const { x, z, heading } = deployment;
    Object.assign(sailing, { x, z, heading: (heading * Math.PI) / 180, speed: 0, rudder: 0 });
  }
}
