import type { ShellOptions } from "gunnery/2d";
import { STOPS_SHELLS } from "./layers.js";

/** What a shell does when it arrives. It travels with the shell as its `data`. */
export interface Round {
  name: "explosive" | "ricochet" | "mortar" | "heavy" | "light";
  damage: number;
  /** The radius of its blast, in which `damage` falls off to half. */
  splash: number;
  /** Seconds in the air, for a round that is lobbed over everything. */
  hangTime?: number;
}

export type Shell = ShellOptions<Round> & { speed: number; data: Round };

/** How far the player's gun reaches. An 88 reaches further, so it cannot be picked off from safety. */
export const PLAYER_RANGE = 430;

function direct(data: Round, speed: number, reach: number): Shell {
  return { data, speed, lifetime: reach / speed, radius: 1.5, mask: STOPS_SHELLS };
}

export const EXPLOSIVE = direct({ name: "explosive", damage: 40, splash: 0 }, 950, PLAYER_RANGE);
export const RICOCHET: Shell = {
  ...direct({ name: "ricochet", damage: 60, splash: 0 }, 850, 760),
  bounce: 3,
  pierce: 1,
};
export const FLAK_SHELL = direct({ name: "heavy", damage: 22, splash: 0 }, 820, 700);
export const TANK_SHELL = direct({ name: "heavy", damage: 14, splash: 0 }, 560, 520);
export const TWIN_SHELL = direct({ name: "light", damage: 3, splash: 0 }, 640, 460);

export const PLAYER_BOMB: Round = { name: "mortar", damage: 85, splash: 70, hangTime: 1.1 };
export const ENEMY_BOMB: Round = { name: "mortar", damage: 24, splash: 58, hangTime: 2.1 };
export const FUEL_BLAST = { damage: 170, splash: 92 };

/** Seen from above, a mortar bomb is a shell that touches nothing and expires where it comes down. */
export function lobbed(data: Round, distance: number): Shell {
  const lifetime = data.hangTime ?? 1;
  return { data, lifetime, speed: Math.max(distance, 1) / lifetime, mask: 0 };
}
