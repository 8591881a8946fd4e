import type { Ending, Result } from "../common/result.js";
import type { Battle } from "./rules/battle.js";

export const ENDING: Ending = {
  heading: "The sea is ours",
  summary: "The flagship has gone down with all her escort. Set a course for home.",
};

/** The share of the hull that must be left for the second star and the third. */
const STAR_SHARES = [0.35, 0.65];

export function debrief(battle: Battle): Result {
  const { outcome, player, tally, duration } = battle;
  const { share } = player.condition;
  const left = battle.enemiesOf(player).length;
  const seconds = Math.round(duration);
  return {
    won: outcome === "won",
    summary:
      outcome === "won"
        ? "These waters are ours."
        : `Sunk, with ${left} of the enemy left. They aim where you are heading, so turn when they fire.`,
    stars: 1 + STAR_SHARES.filter((least) => share >= least).length,
    figures: [
      ["Time", `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`],
      ["Hits", `${tally.hits} of ${tally.fired}`],
      ["Hull", `${Math.ceil(100 * share)}%`],
    ],
  };
}
