import type { Ending, Result } from "../common/result.js";
import type { Battle } from "./rules/battle.js";

export const ENDING: Ending = {
  heading: "The guns are silent",
  summary: "The keep has fallen, and the last 88 with it. Your crew climbs out into the quiet.",
};

const ADVICE = [
  "An 88 turns slowly. Come at it from where it is not looking.",
  "A gun needs only a corner of you. Hide all of the tank.",
  "A ricochet round goes round corners, and hits harder.",
  "Fuel drums take the guns beside them along.",
];

/** The most damage that still earns two stars, and three. */
const STAR_LIMITS = [110, 45];

export function minutes(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

export function resultOf({ tally, level, enemies }: Battle, { won, time }: { won: boolean; time: number }): Result {
  const damage = Math.round(tally.damageTaken);
  const missed = STAR_LIMITS.find((limit) => damage > limit);
  const praise = `${level.name} is yours.${missed ? ` Take ${missed} damage or less for another star.` : ""}`;
  return {
    won,
    summary: won ? praise : ADVICE[(tally.shots + enemies.length) % ADVICE.length],
    stars: 1 + STAR_LIMITS.filter((limit) => damage <= limit).length,
    figures: [
      ["Time", minutes(time)],
      ["Shots", String(tally.shots)],
      won ? ["Damage taken", String(damage)] : ["Enemies left", String(enemies.length)],
    ],
  };
}
