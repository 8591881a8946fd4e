import type { Turret, World } from "gunnery/3d";
import type { GunOptions } from "gunnery/babylon";

/** The `data` of a body, and of a shell. */
export type Surface = "concrete" | "wood" | "steel" | "leg" | "torso" | "head";
export type Round = "bullet" | "grenade";
export type Weapon = "rifle" | "thrower";
export type Gun = Turret<Surface, Round>;
export type Triple = [number, number, number];

/** # is a wall, = a low wall, and - and | are fences. The player starts at @, the sentry at T, and soldiers at x. */
export const MAP = [
  "###################",
  "#x   #   x   #   x#",
  "#    #  ###  #    #",
  "#                 #",
  "#  --    T    --  #",
  "#                 #",
  "#  #   =   =   #  #",
  "#x #           # x#",
  "#  ##  |   |  ##  #",
  "#      | # |      #",
  "#                 #",
  "#  ==  --#--  ==  #",
  "#                 #",
  "#   #         #   #",
  "#   ##  = =  ##   #",
  "#        @        #",
  "###################",
];
export const CELL = 2;
export const WAVES: Weapon[][] = [
  ["rifle", "rifle", "rifle"],
  ["rifle", "thrower", "rifle", "rifle", "rifle", "rifle"],
  ["rifle", "thrower", "rifle", "rifle", "thrower", "rifle", "rifle", "thrower", "rifle"],
];
export const MOST_SOLDIERS = 5;
const DAMAGE_FACTORS: Partial<Record<Surface, number>> = { head: 4, leg: 0.7 };
/** The layer of all that stops a walker. */
export const WALLS = 2;

const BULLET = { data: "bullet", gravityScale: 0, lifetime: 1.5, friendlyFire: false } as const;
export const GRENADE = {
  ...({ data: "grenade", radius: 0.09, lifetime: 2.4, splash: 5.5, friendlyFire: false } as const),
  ...{ speed: 16, minSpeed: 4, bounce: Infinity, restitution: 0.3, friction: 2 },
};

export const GUNS = {
  carbine: {
    shell: { ...BULLET, speed: 220, damage: 26 },
    ...{ reload: 0.13, magazine: { size: 15, reload: 1.4 }, spread: 0.006, turnRate: Infinity, barrelLength: 0.6 },
  },
  hand: {
    shell: { ...GRENADE, damage: 220, lifetime: 2 },
    ...{ reload: 0.8, magazine: { size: 3, reload: Infinity }, turnRate: Infinity },
  },
  rifle: {
    shell: { ...BULLET, speed: 45, damage: 5 },
    ...{ reload: 0.2, magazine: { size: 5, reload: 2.2 }, windUp: 0.8, spread: 0.05, range: 22, turnRate: 5 },
    barrelLength: 0.8,
  },
  thrower: {
    shell: { ...GRENADE, damage: 55 },
    ...{ indirect: true, lob: "auto", lead: false, reload: 5, windUp: 1, range: 20, turnRate: 5 },
  },
  sentry: {
    shell: { ...BULLET, speed: 60, damage: 3 },
    ...{ reload: 0.07, magazine: { size: 25, reload: 3 }, windUp: 1.3, spread: 0.035, range: 23, turnRate: 1.2 },
    barrelLength: 1.5,
  },
} satisfies Record<string, GunOptions<Surface, Round>>;

/** Guns foresee these rules, so soldiers know that a fence is no cover. */
export const resolveHit: World<Surface, Round>["resolveHit"] = ({ body, data, damage, cause }) => {
  if (cause !== "hit" || data !== "bullet") return undefined;
  if (body.data === "wood") return { outcome: "pierce" };
  return { damage: damage * (DAMAGE_FACTORS[body.data] ?? 1) };
};
