import type { TurretStatus } from "gunnery/2d";
import { setText } from "../common/dom.js";

export type Tone = "good" | "bad" | "waiting" | "plain";

export const STATUS_TONES: Partial<Record<TurretStatus, Tone>> = {
  blocked: "bad",
  turning: "waiting",
  reloading: "good",
  ready: "good",
};

export function find<Found extends Element>(root: ParentNode, selector: string, type: new () => Found): Found {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} at ${selector}`);
  return found;
}

export function formatCount(count: number): string {
  return Math.round(count).toLocaleString("en");
}

export function checkbox(root: ParentNode, name: string): HTMLInputElement {
  return find(root, `input[name="${name}"]`, HTMLInputElement);
}

/** Finds a slider, and keeps its value written beside it. */
export function slider(root: ParentNode, name: string): HTMLInputElement {
  const input = find(root, `input[name="${name}"]`, HTMLInputElement);
  const shown = find(root, `input[name="${name}"] + output`, HTMLOutputElement);
  const show = (): void => setText(shown, formatCount(input.valueAsNumber));
  input.addEventListener("input", show);
  show();
  return input;
}

/** Returns a function that writes into an output. */
export function readout(root: ParentNode, selector: string): (text: string, tone?: Tone) => void {
  const output = find(root, selector, HTMLOutputElement);
  // It changes many times a second, which a screen reader would recite.
  output.ariaLive = "off";
  return (text, tone = "plain") => {
    setText(output, text);
    output.dataset.tone = tone;
  };
}

/** Makes a panel's Reset button put its controls back, and call `restore` for the rest. */
export function onReset(section: HTMLElement, restore: () => void): void {
  const form = find(section, "form", HTMLFormElement);
  find(form, "button", HTMLButtonElement).addEventListener("click", () => {
    form.reset();
    restore();
    for (const input of form.querySelectorAll("input")) input.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
