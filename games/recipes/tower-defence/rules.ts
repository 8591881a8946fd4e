import type { Body, Turret, TurretOptions } from "gunnery/2d";

export type CreepKind = keyof typeof CREEPS;
export type TowerKind = keyof typeof TOWERS;
// The `data` of a body and of a turret. They are plain JSON, so the world saves them. A shell's is its tower's kind.
export type CreepData = { kind: CreepKind; travelled: number; fullHealth: number };
export type TowerData = { kind: TowerKind; level: number; aim: keyof typeof AIMS };
type Creep = Body<CreepData>;
export type Tower = Turret<CreepData, TowerKind, TowerData>;

export const CREEPS = {
  grunt: { health: 20, speed: 62, bounty: 5, gap: 0.8, size: 13, color: 0xf0654a, name: "grunt" },
  runner: { health: 12, speed: 125, bounty: 4, gap: 0.4, size: 10, color: 0xffd24a, name: "fast runner" },
  ghost: { health: 20, speed: 75, bounty: 7, gap: 0.9, size: 13, color: 0xd3a8ff, name: "cloaked ghost" },
  brute: { health: 130, speed: 42, bounty: 22, gap: 1.8, size: 19, color: 0xc23a63, name: "tough brute" },
};

export const WAVES: Partial<Record<CreepKind, number>>[] = [
  { grunt: 8 },
  { grunt: 6, runner: 8 },
  { brute: 2, grunt: 8 },
  { ghost: 8 },
  { runner: 24 },
  { brute: 4, ghost: 8 },
  { grunt: 16, runner: 16 },
  { brute: 7, ghost: 12, runner: 14 },
];

export const TOWERS = {
  gun: { cost: 40, range: 135, reload: 0.35, damage: 4, color: 0xffd479, about: "Cheap and quick." },
  mortar: { cost: 80, range: 230, reload: 2.2, damage: 26, color: 0xff9552, about: "Its splash hurts a crowd." },
  missile: { cost: 100, range: 260, reload: 1.8, damage: 36, color: 0x9be564, about: "Long range, for brutes." },
  beam: { cost: 70, range: 145, reload: 0.6, damage: 6, color: 0x62e0ff, about: "Pierces, and uncloaks ghosts." },
};
export const TOP_LEVEL = 3;
/** The share of a tower's cost, upgrades included, that selling it pays back. */
const REFUND = 0.7;

/** A tower shoots at the creep with the highest score. */
export const AIMS = {
  first: (creep: Creep): number => creep.data.travelled,
  strongest: (creep: Creep): number => creep.health,
};

export const damageOf = (kind: TowerKind, level: number): number => TOWERS[kind].damage * 1.8 ** (level - 1);
export const rangeOf = (kind: TowerKind, level: number): number => TOWERS[kind].range * (0.9 + 0.1 * level);

/** All of a tower's options follow from its data, so building and upgrading share them. */
export function optionsOf(data: TowerData): TurretOptions<CreepData, TowerKind, TowerData> {
  const { kind, level, aim } = data;
  const shell = { damage: damageOf(kind, level), data: kind };
  const weapons = {
    gun: { shell: { ...shell, speed: 520, radius: 2, lifetime: 0.6 } },
    mortar: { shell: { ...shell, speed: 210, splash: 55, overfly: true, airburst: true }, minRange: 60 },
    missile: { shell: { ...shell, speed: 270, radius: 4, homing: { turnRate: 6 }, lifetime: 3 }, spread: 0.9 },
    beam: { shell: { ...shell, speed: Infinity, pierce: Infinity } },
  };
  const mounting = { team: "towers", turnRate: 6, barrelLength: 22, reload: TOWERS[kind].reload };
  return { ...mounting, ...weapons[kind], range: rangeOf(kind, level), priority: AIMS[aim], data };
}

export const upgradeCost = ({ data }: Tower): number => TOWERS[data.kind].cost * data.level;

export function refundOf({ data: { kind, level } }: Tower): number {
  // The upgrades so far cost 1, 2, … times the price of building.
  return Math.round(REFUND * TOWERS[kind].cost * (1 + (level * (level - 1)) / 2));
}
