import { element } from "./dom.js";
import { type Choice, cardScreen, menu, starRow } from "./screens.js";
import { MOST_STARS } from "./stars.js";

/** How a battle ended. */
export interface Result {
  won: boolean;
  /** "Victory" or "Defeat" unless given. */
  heading?: string;
  /** A sentence under the heading. */
  summary: string;
  /** From 1 to 3, for a win. The best is remembered and shown beside the level. */
  stars?: number;
  figures?: [label: string, value: string][];
}

/** The last words of a game. */
export interface Ending {
  heading: string;
  summary: string;
}

/** The result of the last level as the end of the whole game, given the best stars of each level. */
export function endingOf(result: Result, { heading, summary }: Ending, best: number[]): Result {
  const total = best.reduce((sum, stars) => sum + stars);
  const most = MOST_STARS * best.length;
  const farewell = total === most ? "Every star is yours." : "There are stars still to win.";
  return {
    ...result,
    heading,
    summary: `${summary} ${farewell}`,
    figures: [...(result.figures ?? []), ["All stars", `${total} of ${most}`]],
  };
}

export function resultScreen(result: Result, choices: Choice[]): HTMLElement {
  const { won, heading = won ? "Victory" : "Defeat", summary, stars = 1, figures = [] } = result;
  const entries = figures.map(([label, value]) =>
    element("div", "", element("dt", "", label), element("dd", "", value)),
  );
  return cardScreen(
    won ? "victory" : "defeat",
    heading,
    won ? starRow(stars) : "",
    element("p", "", summary),
    element("dl", "figures", ...entries),
    menu(choices),
  );
}
