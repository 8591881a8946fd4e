import { element } from "./dom.js";

/** Milliseconds without a press, after which the player is taken to have stopped firing. */
const LULL = 1200;
const STEPS: Record<string, number> = { Up: -1, Left: -1, Down: 1, Right: 1 };
/** CSS pixels for each step up or down a long text. */
const SCROLL = 80;

/** Shows one screen at a time, and works its choices by keys or gamepad. */
export class Menus {
  readonly element = element("div", "screens");
  #screen: HTMLElement | undefined;
  #lull: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    addEventListener("pointerdown", () => this.noteFiring());
  }

  show(screen: HTMLElement | undefined): void {
    clearTimeout(this.#lull);
    this.#screen?.remove();
    this.#screen = screen;
    if (screen) this.element.prepend(screen);
    this.#focusFirst();
  }

  /** For a screen that comes unasked. Its choices appear after a lull, so that a late shot cannot press one. */
  interrupt(screen: HTMLElement): void {
    screen.classList.add("waiting");
    this.show(screen);
    this.noteFiring();
  }

  /** Puts off the choices of a screen that is waiting for a lull. */
  noteFiring(): void {
    if (!this.#isWaiting) return;
    clearTimeout(this.#lull);
    this.#lull = setTimeout(() => {
      this.#screen?.classList.remove("waiting");
      this.#focusFirst();
    }, LULL);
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
