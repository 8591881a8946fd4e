import { battleByHand } from "./scenes/battle-by-hand.js";
import { stage, stageIn3d } from "./scenes/battle-on-gunnery.js";
import { army, type Battle, dangerClose, outOfRange, town, wall } from "./scenes/battles.js";
import { homing, pointDefence } from "./scenes/missiles.js";
import { blast, boss, dungeon, hills } from "./scenes/terrain.js";
import { blocked, removals, rollback, snapshotAndRestore, teleports } from "./scenes/upkeep.js";
import { type Playthrough, playThrough, type Step } from "./timing.js";

interface Scene {
  readonly gunnery: () => Step;
  /** What the baseline is given, if it has a row. */
  readonly battle?: () => Battle;
  readonly isSolid?: boolean;
  readonly steps?: number;
}

/** Five seconds, in which the armies do not yet meet. */
const STEPS = 300;

const alone = (battle: () => Battle): Scene => ({ gunnery: () => stage(battle()).step });
const compared = (battle: () => Battle): Scene => ({ ...alone(battle), battle });

export const BATTLES: Record<string, Scene> = {
  "army 30": compared(() => army(30)),
  "army 50": compared(() => army(50)),
  "army 100": compared(() => army(100)),
  "army 100 in 3D": { gunnery: () => stageIn3d(army(100)), battle: () => army(100), isSolid: true },
  "army 500": compared(() => army(500)),
  "army 500 × 10": alone(() => army(5000)),
  wall: compared(() => wall(0)),
  "wall with gravity": alone(() => wall(200)),
  town: compared(() => ({ ...town(1), hasPriority: true })),
  "town × 10": alone(() => ({ ...town(10), hasPriority: true })),
  "town without priority": compared(() => town(1)),
  dungeon: { gunnery: dungeon },
  hills: { gunnery: hills },
  "danger close": alone(dangerClose),
  boss: { gunnery: boss },
  "blast on 100²": { gunnery: () => blast(100) },
  "blast on 1000²": { gunnery: () => blast(1000) },
  "out of range": alone(() => outOfRange(1)),
  "out of range × 10": alone(() => outOfRange(10)),
  removals: { gunnery: () => removals(1000), steps: 60 },
  "removals × 10": { gunnery: () => removals(10_000), steps: 60 },
  teleports: { gunnery: () => teleports(1), steps: 60 },
  "teleports × 10": { gunnery: () => teleports(10), steps: 60 },
  blocked: { gunnery: () => blocked(false) },
  "blocked and pestered": { gunnery: () => blocked(true) },
  "one step": { gunnery: () => rollback(false) },
  "snapshot and restore": { gunnery: snapshotAndRestore },
  "snapshot, step, restore, step": { gunnery: () => rollback(true) },
  homing: { gunnery: homing },
  "point defence": { gunnery: pointDefence },
};

export function isBattle(name: string): boolean {
  return Object.hasOwn(BATTLES, name);
}

export async function runBattle(
  name: string,
  engine: string,
  steps = BATTLES[name].steps ?? STEPS,
): Promise<Playthrough> {
  const { gunnery, battle, isSolid } = BATTLES[name];
  if (engine === "gunnery") return playThrough(gunnery, steps);
  if (engine !== "rapier" || !battle) throw new RangeError(`"${name}" does not run on "${engine}"`);
  const { flatSight, solidSight } = await import("./peers/rapier-sight.js");
  const plan = battle();
  return playThrough(() => battleByHand(plan, (isSolid ? solidSight : flatSight)(plan.units)), steps);
}
