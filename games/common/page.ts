import "./theme.css";
import "./screens.css";
import "./hud.css";
import type { Controls } from "./controls.js";
import { button, element } from "./dom.js";
import { DEFEAT, VICTORY } from "./effects.js";
import { hintElements } from "./hints.js";
import { Input } from "./input.js";
import { loadNumber, saveNumber } from "./saved.js";
import {
  type Choice,
  type LevelCard,
  pauseScreen,
  type Result,
  resultScreen,
  steerMenu,
  titleScreen,
} from "./screens.js";
import { Sound } from "./sound.js";

export type PageState = "title" | "playing" | "paused" | "won" | "lost";

export interface PageOptions<Action extends string> {
  title: string;
  tagline: string;
  levels: readonly LevelCard[];
  controls: Controls<Action>;
  /** Begin a level afresh; they count from 0. */
  onStart(level: number): void;
  /** The player has gone back to the title: let the game play itself. The page opens there without this call. */
  onTitle(): void;
  /** For engines that must be told; others can read `state` each frame. */
  onPause?(isPaused: boolean): void;
}

const PAUSE_SIGNALS = ["Escape", "KeyP", "PadStart"];

/**
 * All that surrounds a game: its screens and the flow between them, input, hints and sound.
 * The state and the device in use are mirrored in `data-state` and `data-device` on the body, for styles.
 */
export class GamePage<Action extends string> {
  /** Fills the window. The game's canvas goes here. */
  readonly stage = element("div", "stage");
  /** Covers the stage during a battle and lets clicks through. Its `panel` is the top left corner. */
  readonly hud = element("div", "hud");
  readonly panel = element("div", "panel");
  readonly sound = new Sound();
  readonly input: Input<Action>;
  #options: PageOptions<Action>;
  #state: PageState = "title";
  #level = 0;
  #screens = element("div", "screens");
  #hints = element("div", "hints");
  #notices = element("div", "notices");
  #muteButton = button("tool mute", () => this.#setMuted(!this.sound.muted));

  constructor(options: PageOptions<Action>) {
    this.#options = options;
    this.input = new Input(options.controls, this.stage, (signal) => this.#onSignal(signal));
    const pauseButton = button("tool pause", () => this.#setPaused(this.#state === "playing"));
    pauseButton.ariaLabel = "Pause";
    this.#muteButton.ariaLabel = "Mute";
    this.#notices.role = "status";
    const tools = element("div", "tools", pauseButton, this.#muteButton);
    // A tool that kept the focus would be pressed again by the space bar.
    tools.addEventListener("mousedown", (event) => event.preventDefault());
    this.hud.append(this.panel, this.#notices);
    document.body.classList.add("game");
    document.body.append(this.stage, this.hud, this.input.element, this.#screens, this.#hints, tools);

    addEventListener("blur", () => this.#setPaused(true));
    document.addEventListener("visibilitychange", () => document.hidden && this.#setPaused(true));
    this.#setMuted(this.sound.muted);
    this.#showTitle();
    this.#everyFrame();
  }

  get state(): PageState {
    return this.#state;
  }

  /** Shows a line over the battle for a few seconds. */
  announce(text: string): void {
    this.#notices.replaceChildren(element("p", "notice", text));
  }

  /** Ends the battle. It does nothing unless one is being played, so a game that plays itself may call it too. */
  finish(result: Result): void {
    if (this.#state !== "playing") return;
    const key = this.#starsKey(this.#level);
    if (result.won) saveNumber(key, Math.max(result.stars ?? 1, loadNumber(key)));
    const choices = this.#waysOut(result.won ? "Play again" : "Retry");
    const next = this.#level + 1;
    if (result.won && next < this.#options.levels.length) choices.unshift(["Next battle", () => this.#start(next)]);
    this.sound.play(result.won ? VICTORY : DEFEAT);
    this.#enter(result.won ? "won" : "lost", resultScreen(result, choices));
  }

  #start(level: number): void {
    this.#level = level;
    this.#enter("playing");
    this.announce(this.#options.levels[level].briefing);
    this.#options.onStart(level);
  }

  #showTitle(): void {
    const starsOf = (level: number): number => loadNumber(this.#starsKey(level));
    const screen = titleScreen(this.#options, starsOf, (level) => this.#start(level));
    this.#enter("title", screen);
  }

  #setPaused(isPaused: boolean): void {
    if (!isPaused && this.#state === "paused") this.#enter("playing");
    else if (isPaused && this.#state === "playing") {
      const choices: Choice[] = [["Resume", () => this.#setPaused(false)], ...this.#waysOut("Restart")];
      this.#enter("paused", pauseScreen(this.#options.levels[this.#level], choices));
    }
  }

  #waysOut(again: string): Choice[] {
    const leave = (): void => {
      this.#showTitle();
      this.#options.onTitle();
    };
    return [
      [again, () => this.#start(this.#level)],
      ["Choose a battle", leave],
    ];
  }

  #enter(state: PageState, screen?: HTMLElement): void {
    const wasPaused = this.#state === "paused";
    this.#state = state;
    document.body.dataset.state = state;
    this.#screens.replaceChildren(screen ?? "");
    const first = screen?.querySelector<HTMLElement>("[autofocus]") ?? screen?.querySelector<HTMLElement>(".choice");
    // A finger still on the space bar when a battle ends must not dismiss the result.
    first?.addEventListener("keydown", (event) => event.repeat && event.preventDefault());
    first?.focus();
    this.input.reset();
    this.sound.droning = state === "playing";
    if (wasPaused !== (state === "paused")) this.#options.onPause?.(!wasPaused);
  }

  #onSignal(signal: string): void {
    if (signal === "KeyM") this.#setMuted(!this.sound.muted);
    else if (PAUSE_SIGNALS.includes(signal)) this.#setPaused(this.#state === "playing");
    else steerMenu(this.#screens, signal);
  }

  #setMuted(muted: boolean): void {
    this.sound.muted = muted;
    this.#muteButton.ariaPressed = String(muted);
  }

  #starsKey(level: number): string {
    return `${this.#options.title}.stars.${level}`;
  }

  #everyFrame(): void {
    requestAnimationFrame(() => this.#everyFrame());
    this.input.poll();
    if (document.body.dataset.device === this.input.device) return;
    document.body.dataset.device = this.input.device;
    this.#hints.replaceChildren(...hintElements(this.#options.controls, this.input.device));
  }
}
