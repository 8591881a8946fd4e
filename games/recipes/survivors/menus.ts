import { game, upgrade } from "./progress.js";
import { TOP_LEVEL, UPGRADES, type Upgrade } from "./rules.js";

export const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
export const menu = byId("menu");
export const choices = byId("choices");
const PAUSED = "Paused";

/** The game stands still while a menu is open. */
export function ask(
  heading: string,
  message: string,
  answers: [name: string, about: string, act?: () => void][],
): void {
  const buttons = answers.map(([name, about, act], index) => {
    const button = document.createElement("button");
    button.append(
      answers.length > 1 ? `${index + 1}. ${name}` : name,
      Object.assign(document.createElement("small"), { textContent: about }),
    );
    button.onclick = () => {
      menu.hidden = true;
      act?.();
    };
    return button;
  });
  byId("heading").textContent = heading;
  byId("message").textContent = message;
  choices.replaceChildren(...buttons);
  menu.hidden = false;
  buttons[0].focus();
}

export function offerUpgrades(): void {
  const isOfUse = (name: Upgrade): boolean => (name === "heart" ? game.health < 70 : game.levels[name] < TOP_LEVEL);
  const open = (Object.keys(UPGRADES) as Upgrade[]).filter(isOfUse);
  while (open.length > 3) open.splice(Math.floor(Math.random() * open.length), 1);
  if (open.length === 0) upgrade("heart");
  else {
    const label = (name: Upgrade): string =>
      `${UPGRADES[name][0]} ${"★".repeat(name === "heart" ? 0 : game.levels[name] + 1)}`;
    ask(
      `Level ${game.level + 1}`,
      "",
      open.map((name) => [label(name), UPGRADES[name][1], () => upgrade(name)]),
    );
  }
}

export function togglePause(): void {
  if (menu.hidden) ask(PAUSED, "", [["Resume", ""]]);
  else if (byId("heading").textContent === PAUSED) menu.hidden = true;
}
