import { button, element } from "./dom.js";
import { MOST_STARS } from "./stars.js";

export interface LevelCard {
  name: string;
  /** One sentence on what awaits. */
  briefing: string;
}

export type Choice = [label: string, choose: () => void];

export function starRow(stars: number): HTMLElement {
  const icons = Array.from({ length: MOST_STARS }, (_, index) => element("i", index < stars ? "star lit" : "star"));
  const row = element("span", "stars", ...icons);
  row.role = "img";
  row.ariaLabel = `${stars} of ${MOST_STARS} stars`;
  return row;
}

export function menu(choices: Choice[]): HTMLElement {
  return element("div", "menu", ...choices.map(([label, choose]) => button("choice", choose, label)));
}

export function homeLink(): HTMLElement {
  return Object.assign(element("a", "home", "‹ gunnery"), { href: "../" });
}

/** A card in the middle of the window. `kind` is a class for its styles. */
export function cardScreen(kind: string, heading: string, ...contents: (Node | string)[]): HTMLElement {
  return element("section", "screen", element("div", `card ${kind}`, element("h2", "", heading), ...contents));
}

/** `stars` are those of each level. The `others` are listed after the levels. */
export function titleScreen(
  game: { title: string; tagline: string; levels: readonly LevelCard[] },
  stars: number[],
  start: (level: number) => void,
  others: Choice[],
): HTMLElement {
  const cards = game.levels.map(({ name, briefing }, level) =>
    button(
      "choice level",
      () => start(level),
      element("span", "level-number", String(level + 1)),
      element("span", "level-text", element("strong", "", name), element("small", "", briefing)),
      starRow(stars[level]),
    ),
  );
  const firstNotWon = cards.find((_, level) => stars[level] === 0);
  if (firstNotWon) firstNotWon.autofocus = true;
  const choices = menu(others);
  choices.prepend(...cards);
  const name = element("h1", "", game.title);
  const heading = element("header", "", homeLink(), name, element("p", "tagline", game.tagline));
  return element("section", "screen title", heading, choices);
}

export function pauseScreen(level: LevelCard, choices: Choice[]): HTMLElement {
  return cardScreen("paused", "Paused", element("p", "", level.briefing), menu(choices));
}
