import { button, element } from "../../common/dom.js";
import { DOUBLE_TAP_MS, delayChoices } from "../../common/menus.js";
import { type Choice, cardScreen, homeLink, menu } from "../../common/screens.js";
import { MAX_NAME_LENGTH } from "./protocol.js";

/** One screen here often follows another at once, so each is safe from the second half of a double tap. */
function onlineScreen(kind: string, heading: string, ...contents: Node[]): HTMLElement {
  return delayChoices(cardScreen(kind, heading, ...contents), DOUBLE_TAP_MS);
}

export function messageScreen(heading: string, text: string, choices: Choice[]): HTMLElement {
  return onlineScreen("message", heading, element("p", "", text), menu(choices));
}

function textField(label: string, field: HTMLInputElement): HTMLElement {
  // The game must not take a typed M for Mute, nor a move of the caret for one in the menu.
  field.addEventListener("keydown", (event) => /^(.|ArrowLeft|ArrowRight)$/.test(event.key) && event.stopPropagation());
  return element("label", "field", label, field);
}

/** `choices` are given the name as it then reads. The first is also made by Enter. */
export function lobbyScreen(text: string, name: string, choices: [string, (name: string) => void][]): HTMLElement {
  const field = Object.assign(element("input", ""), { value: name, maxLength: MAX_NAME_LENGTH, spellcheck: false });
  const typed = (): string => field.value.replace(/\p{Cc}/gu, " ").trim() || name;
  const buttons = choices.map(([label, choose]): Choice => [label, () => choose(typed())]);
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    // Or the same stroke would press the next screen's button.
    event.preventDefault();
    buttons[0][1]();
  });
  const screen = onlineScreen(
    "lobby",
    "Flak online",
    element("p", "", text),
    textField("Your name", field),
    menu(buttons),
  );
  screen.firstElementChild?.prepend(homeLink());
  return screen;
}

/** The roster and the room's link, before a battle or during one. */
export function roomScreen(heading: string, roster: HTMLElement, choices: Choice[]): HTMLElement {
  const link = Object.assign(element("input", ""), { value: location.href, readOnly: true });
  link.addEventListener("focus", () => link.select());
  const copy = button("copy", async () => {
    link.select();
    // A page that is not secure has no clipboard. The link is left selected.
    await navigator.clipboard?.writeText(link.value).then(() => copy.replaceChildren("Copied"));
  });
  copy.append("Copy");
  const invitation = textField("Invite", link);
  invitation.append(copy);
  return onlineScreen("room", heading, roster, invitation, menu(choices));
}

/** A private room before its first battle. Only the host is given `start`. */
export function waitingScreen(roster: HTMLElement, start: (() => void) | undefined, leave: Choice): HTMLElement {
  const screen = start
    ? roomScreen("Invite your friends", roster, [["Start the battle", start], leave])
    : roomScreen("Waiting for the host", roster, [leave]);
  screen.classList.add("before-battle");
  return screen;
}

/** `lead` is the player's side's score less the other's. There is no `rematch` in a room that is closing. */
export function resultScreen(
  lead: number,
  roster: HTMLElement,
  rematch: (() => void) | undefined,
  leave: Choice,
): HTMLElement {
  const heading = lead === 0 ? "A draw" : lead > 0 ? "Victory" : "Defeat";
  const playAgain = (): void => {
    choices.firstElementChild?.replaceChildren("Waiting for the others");
    rematch?.();
  };
  const choices = menu(rematch ? [["Play again", playAgain], leave] : [leave]);
  return cardScreen(`room ${lead > 0 ? "victory" : "defeat"}`, heading, roster, choices);
}
