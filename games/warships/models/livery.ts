import type { Team } from "../rules/classes.js";

export interface Livery {
  hull: number;
  /** The two tones of the splinter camouflage. */
  splinters: readonly [number, number];
  upperworks: number;
  deck: number;
  platform: number;
  /** Funnel bands, turret tops and the ensign: what tells friend from foe at a mile. */
  badge: number;
}

export const LIVERIES: Record<Team, Livery> = {
  blue: {
    hull: 0xaab6bf,
    splinters: [0x3f5872, 0x72899c],
    upperworks: 0xc6ced3,
    deck: 0xb39468,
    platform: 0x5c6975,
    badge: 0x2a6fc9,
  },
  red: {
    hull: 0x6b6d70,
    splinters: [0x2e3033, 0x97958f],
    upperworks: 0x8e8f8e,
    deck: 0x7d4a38,
    platform: 0x45464a,
    badge: 0xd23a28,
  },
};

export const SOOT = 0x17191c;
export const GUNMETAL = 0x454b52;
export const GLASS = 0x14283a;
export const CANVAS = 0xe9e4d6;
