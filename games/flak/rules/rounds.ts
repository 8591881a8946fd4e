import type { ShellOptions, TurretOptions } from "gunnery/2d";
import { STOPS_SHELLS } from "./layers.js";

/** How a shell looks, and what it does to brickwork. It travels with the shell as its `data`. */
export interface Round {
  name: "explosive" | "ricochet" | "mortar" | "heavy" | "banked" | "light" | "fuel";
  /** The shell's own `splash`. */
  splash: number;
}

/** No shell of Flak's homes, so none refers to a unit. */
export type Shell = Omit<TurretOptions<unknown, Round>["shell"], "homing">;

/** How far the player's gun reaches. An 88 reaches further, so it cannot be picked off from safety. */
export const PLAYER_RANGE = 430;

function direct(name: Round["name"], damage: number, speed: number, reach: number): Shell {
  return { data: { name, splash: 0 }, damage, speed, lifetime: reach / speed, radius: 1.5, mask: STOPS_SHELLS };
}

function bursting(name: Round["name"], damage: number, splash: number): ShellOptions<Round> {
  return { data: { name, splash }, damage, splash, mask: STOPS_SHELLS };
}

export const EXPLOSIVE = direct("explosive", 40, 950, PLAYER_RANGE);
export const RICOCHET: Shell = { ...direct("ricochet", 60, 850, 760), bounce: 3, pierce: 1 };
export const FLAK_SHELL = direct("heavy", 22, 820, 700);
export const TANK_SHELL = direct("heavy", 14, 560, 520);
/** It is slow, so that a tank which sees its path can drive out of it. */
export const ENEMY_RICOCHET: Shell = { ...direct("banked", 18, 480, 700), bounce: 1 };
export const TWIN_SHELL = direct("light", 3, 640, 460);

export const PLAYER_BOMB: Shell = { ...bursting("mortar", 100, 80), speed: 300, overfly: true, airburst: true };
/** It is slow, so that there is time to drive out of its ring. */
export const ENEMY_BOMB: Shell = { ...bursting("mortar", 28, 64), speed: 140, overfly: true, airburst: true };
/** Fuel goes up as a shell that bursts where it stands. */
export const FUEL_BLAST = { ...bursting("fuel", 300, 125), velocity: { x: 0, y: 0 }, lifetime: 0.001 };
