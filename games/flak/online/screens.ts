import { button, element } from "../../common/dom.js";
import { type Choice, cardScreen, menu } from "../../common/screens.js";
import { MAX_NAME_LENGTH } from "./protocol.js";

export function messageScreen(heading: string, text: string, choices: Choice[]): HTMLElement {
  return cardScreen("message", heading, element("p", "", text), menu(choices));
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
  return cardScreen("lobby", "Flak online", element("p", "", text), textField("Your name", field), menu(buttons));
}

/** The battle goes on behind it. */
export function roomScreen(roster: HTMLElement, choices: Choice[]): HTMLElement {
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
  return cardScreen("room", "The battle goes on", roster, invitation, menu(choices));
}

/** `lead` is the player's side's score less the other's. */
export function verdictScreen(lead: number, roster: HTMLElement, rematch: () => void, leave: Choice): HTMLElement {
  const heading = lead === 0 ? "A draw" : lead > 0 ? "Victory" : "Defeat";
  const playAgain = (): void => {
    choices.firstElementChild?.replaceChildren("Waiting for the others");
    rematch();
  };
  const choices = menu([["Play again", playAgain], leave]);
  return cardScreen(`room ${lead > 0 ? "victory" : "defeat"}`, heading, roster, choices);
}
