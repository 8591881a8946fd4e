import marketSquare from "../levels/market-square.json";
import { type Level, readLevel } from "../rules/level.js";

export const SEATS = 6;
export const SIDE_NAMES = ["West", "East"];
/** A battle ends when one side has knocked out so many tanks, or after so many seconds. */
export const WINNING_SCORE = 20;
export const TIME_LIMIT = 300;
/** Seconds until a tank that was knocked out returns. */
export const RESPAWN_SECONDS = 4;

export const ARENA: Level = readLevel(marketSquare, SEATS);

/** Each side has the tanks and guns that start in its half of the map. */
export function sideOf({ x }: { x: number }): number {
  return x < ARENA.width / 2 ? 0 : 1;
}
