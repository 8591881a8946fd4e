import type { ShellOptions, TurretOptions } from "gunnery/2d";

export type MonsterKind = keyof typeof MONSTERS;
type Weapon = "gun" | "boomerang" | "spark" | "rocket";
/** The `data` of a shell. Curses are the monsters' bullets. */
export type Bullet = Weapon | "curse";
export type Upgrade = Weapon | "boots" | "heart";

/** Seconds until dawn. */
export const NIGHT = 150;
/** The screen always shows a circle of this radius from corner to corner, and monsters appear just outside it. */
export const VIEW = 600;
export const HERO_RADIUS = 11;
export const TOP_LEVEL = 5;
/** Each side's bullets have the other side's layer as their `mask`, and so pass through their own. */
export const [MONSTER_LAYER, HERO_LAYER] = [1, 2];
export const CURSE = { radius: 5, damage: 10, lifetime: 5, team: "monsters", mask: HERO_LAYER, data: "curse" } as const;

/** `from` is when they first come, in seconds, and `share` how common they are. */
export const MONSTERS = {
  ghoul: { radius: 9, health: 3, speed: 42, bite: 16, worth: 1, from: 0, share: 10 },
  bat: { radius: 7, health: 1, speed: 92, bite: 10, worth: 1, from: 20, share: 3 },
  ogre: { radius: 20, health: 45, speed: 34, bite: 45, worth: 8, from: 45, share: 0.35 },
};

export const UPGRADES: Record<Upgrade, [name: string, about: string]> = {
  gun: ["Gun", "Aims itself, and fires faster and through more."],
  boomerang: ["Boomerangs", "They circle back, and cut again and again."],
  spark: ["Sparks", "A spiral that grows into a storm."],
  rocket: ["Rockets", "They seek, speed up and explode."],
  boots: ["Boots", "Run faster, and pull in gems from further."],
  heart: ["Heart", "Heals you."],
};

export interface Volley {
  perSecond: number;
  speed: number;
  /** Radians from each shot's heading to the next. */
  turn: number;
  shell: ShellOptions<Bullet>;
}

/** The weapons that fire all round the hero, by their level. */
export const VOLLEYS: Record<Exclude<Weapon, "gun">, (level: number) => Volley> = {
  // A curve of 2.4 radians a second at this speed is a circle of radius 100, which ends where it began.
  boomerang: (level) => ({
    perSecond: 0.9 * level,
    speed: 240,
    turn: 2.4,
    shell: { curve: 2.4, pierce: Infinity, rehit: 0.15, radius: 14, damage: 1 + level, lifetime: 2.6 },
  }),
  spark: (level) => ({
    perSecond: 30 * level ** 2.6,
    speed: 140 + 60 * Math.random(),
    turn: (2 * Math.PI) / (level + 2) + 0.09 / level ** 2.6,
    shell: { curve: -0.45, radius: 2, damage: 1 / level ** 0.6, lifetime: 3 },
  }),
  rocket: (level) => ({
    perSecond: 0.9 * level,
    speed: 40,
    turn: 2.4,
    shell: {
      thrust: { acceleration: 420, maxSpeed: 560 },
      homing: { turnRate: 3, retarget: true },
      radius: 4,
      damage: 6 + 3 * level,
      splash: 50 + 8 * level,
      lifetime: 3,
    },
  }),
};

export function gunAt(level: number): TurretOptions<unknown, Bullet> {
  return {
    reload: 0.36 / level,
    shell: {
      speed: 700,
      radius: 3,
      damage: 2 + level,
      pierce: level - 1,
      lifetime: 0.8,
      mask: MONSTER_LAYER,
      data: "gun",
    },
  };
}
