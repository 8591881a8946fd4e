import { button, element } from "./dom.js";

export interface LevelCard {
  name: string;
  /** One sentence on what awaits. */
  briefing: string;
}

/** How a battle ended. */
export interface Result {
  won: boolean;
  /** A sentence under the heading. */
  summary: string;
  /** From 1 to 3, for a win. The best is remembered and shown beside the level. */
  stars?: number;
  figures?: [label: string, value: string][];
}

export type Choice = [label: string, choose: () => void];

function starRow(stars: number): HTMLElement {
  const row = element("span", "stars", ...[1, 2, 3].map((rank) => element("i", rank <= stars ? "star lit" : "star")));
  row.role = "img";
  row.ariaLabel = `${stars} of 3 stars`;
  return row;
}

function menu(choices: Choice[]): HTMLElement {
  return element("div", "menu", ...choices.map(([label, choose]) => button("choice", choose, label)));
}

export function titleScreen(
  game: { title: string; tagline: string; levels: readonly LevelCard[] },
  starsOf: (level: number) => number,
  start: (level: number) => void,
): HTMLElement {
  const cards = game.levels.map(({ name, briefing }, level) =>
    button(
      "choice level",
      () => start(level),
      element("span", "level-number", String(level + 1)),
      element("span", "level-text", element("strong", "", name), element("small", "", briefing)),
      starRow(starsOf(level)),
    ),
  );
  const firstNotWon = cards.find((_, level) => starsOf(level) === 0);
  if (firstNotWon) firstNotWon.autofocus = true;
  const home = element("a", "home", "‹ gunnery");
  home.href = "../";
  const heading = element("header", "", home, element("h1", "", game.title), element("p", "tagline", game.tagline));
  return element("section", "screen title", heading, element("div", "menu", ...cards));
}

export function pauseScreen(level: LevelCard, choices: Choice[]): HTMLElement {
  const card = element("div", "card", element("h2", "", "Paused"), element("p", "", level.briefing), menu(choices));
  return element("section", "screen", card);
}

export function resultScreen({ won, summary, stars = 1, figures = [] }: Result, choices: Choice[]): HTMLElement {
  const entries = figures.map(([label, value]) =>
    element("div", "", element("dt", "", label), element("dd", "", value)),
  );
  const card = element(
    "div",
    won ? "card" : "card defeat",
    element("h2", "", won ? "Victory" : "Defeat"),
    won ? starRow(stars) : "",
    element("p", "", summary),
    element("dl", "figures", ...entries),
    menu(choices),
  );
  return element("section", "screen", card);
}

const STEPS: Record<string, number> = { Up: -1, Left: -1, Down: 1, Right: 1 };

/** Works a screen's menu by arrows, d-pad or stick. Enter and Space already press the button in focus. */
export function steerMenu(screen: HTMLElement, signal: string): void {
  const choices = [...screen.querySelectorAll<HTMLElement>(".choice")];
  const present = choices.indexOf(document.activeElement as HTMLElement);
  const step = STEPS[signal.replace(/^(Arrow|PadStick|Pad)/, "")];
  if (step) choices.at((present + step) % choices.length)?.focus();
  else if (signal === "PadA") choices[Math.max(0, present)]?.click();
}
