import { element } from "./dom.js";

/** After this long without a press, the player is taken to have stopped firing. */
export const CEASE_FIRE_MS = 1200;
/** The longest gap between the two halves of a double tap or a double click. */
export const DOUBLE_TAP_MS = 500;
const STEPS: Record<string, number> = { Up: -1, Left: -1, Down: 1, Right: 1 };
/** CSS pixels for each step up or down a long text. */
const SCROLL = 80;

/** Makes a screen's choices wait until nothing has been pressed for `milliseconds`, so that none is pressed by accident. */
export function delayChoices(screen: HTMLElement, milliseconds: number): HTMLElement {
  screen.classList.add("waiting");
  screen.dataset.delay = String(milliseconds);
  return screen;
}

/** Shows one screen at a time, and works its choices by keys or gamepad. */
export class Menus {
  readonly element = element("div", "screens");
  #screen: HTMLElement | undefined;
  #delay: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    addEventListener("pointerdown", () => this.noteFiring());
  }

  show(screen: HTMLElement | undefined): void {
    clearTimeout(this.#delay);
    this.#screen?.remove();
    this.#screen = screen;
    if (screen) this.element.prepend(screen);
    this.#focusFirst();
    this.noteFiring();
  }

  /** For a screen that comes unasked. A late shot must not press one of its choices. */
  interrupt(screen: HTMLElement): void {
    this.show(delayChoices(screen, CEASE_FIRE_MS));
  }

  /** Starts the delay of a screen's choices again, if they are still hidden. */
  noteFiring(): void {
    if (!this.#isWaiting) return;
    clearTimeout(this.#delay);
    this.#delay = setTimeout(() => {
      this.#screen?.classList.remove("waiting");
      // The player may have begun to type in a field meanwhile.
      if (!this.#screen?.contains(document.activeElement)) this.#focusFirst();
    }, Number(this.#screen?.dataset.delay));
  }

  /** Follows the arrows, the d-pad or the stick. Enter and Space already press the button in focus. */
  steer(signal: string): void {
    if (this.#isWaiting) return;
    const choices = this.#choices;
    const present = choices.indexOf(document.activeElement as HTMLElement);
    const step = STEPS[signal.replace(/^(Arrow|PadStick|Pad)/, "")];
    if (step) {
      choices.at((present + step) % choices.length)?.focus();
      this.element.querySelector(".long-text")?.scrollBy(0, step * SCROLL);
    } else if (signal === "PadA") choices[Math.max(0, present)]?.click();
  }

  get #isWaiting(): boolean {
    return this.#screen?.classList.contains("waiting") ?? false;
  }

  get #choices(): HTMLElement[] {
    return [...this.element.querySelectorAll<HTMLElement>(".choice")];
  }

  #focusFirst(): void {
    const first = this.#choices.find((choice) => choice.autofocus) ?? this.#choices.at(0);
    // A finger that has stayed on the space bar since the battle must not press it.
    first?.addEventListener("keydown", (event) => event.repeat && event.preventDefault());
    first?.focus();
  }
}
