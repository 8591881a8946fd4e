import "./theme.css";
import "./screens.css";
import "./hud.css";
import "./touch.css";
import "./key.css";
import type { Binding, Controls } from "./controls.js";
import { element } from "./dom.js";
import { DEFEAT, VICTORY } from "./effects.js";
import { guideScreen, type Topic } from "./guide.js";
import { Hints } from "./hints.js";
import { Input } from "./input.js";
import { type OverlayColours, overlayKey } from "./key.js";
import { Menus } from "./menus.js";
import { Notices } from "./notices.js";
import { type Ending, endingOf, type Result, resultScreen } from "./result.js";
import { type Choice, type LevelCard, pauseScreen, titleScreen } from "./screens.js";
import { Sound } from "./sound.js";
import { Stars } from "./stars.js";
import { Tools } from "./tools.js";

export type PageState = "title" | "playing" | "paused" | "won" | "lost";

export interface PageOptions<Action extends string> {
  title: string;
  tagline: string;
  levels: readonly LevelCard[];
  /** Listed on the title, after the levels. */
  extras?: Choice[];
  /** What is said when the last level is won. */
  ending: Ending;
  controls: Controls<Action>;
  /** The text of "How to play". */
  guide: readonly Topic[];
  overlayColours: OverlayColours;
  /** Begin a level afresh; they count from 0. */
  onStart(level: number): void;
  /** The player has gone back to the title: let the game play itself. The page opens there without this call. */
  onTitle(): void;
  /** For engines that must be told; others can read `state` each frame. */
  onPause?(isPaused: boolean): void;
}

/** The actions that every game has. */
const PAGE_ACTIONS = {
  overlay: { label: "How it works", keys: ["KeyH"], pad: "Y", touch: true },
  pause: { label: "Pause", keys: ["Escape", "KeyP"], pad: "Start" },
  mute: { label: "Mute", keys: ["KeyM"], pad: "Back" },
} satisfies Record<string, Binding>;

/** A longer frame, as after a spell in another tab, counts as this many seconds. */
const LONGEST_FRAME = 0.25;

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
  readonly notices = new Notices();
  readonly sound = new Sound();
  readonly input: Input<Action>;
  /** The pause screen of a battle that is not a level. It is given the choices that every pause has. */
  pauseScreen: ((choices: Choice[]) => HTMLElement) | undefined;
  #options: PageOptions<Action>;
  #state: PageState = "title";
  #level = 0;
  #result: Result | undefined;
  #stars: Stars;
  #key: HTMLElement;
  #hints: Hints;
  #menus = new Menus();
  #tools = new Tools(this.sound, () => this.#togglePause());

  constructor(options: PageOptions<Action>) {
    this.#options = options;
    this.#stars = new Stars(options.title, options.levels.length);
    const controls = { ...options.controls, actions: { ...options.controls.actions, ...PAGE_ACTIONS } };
    this.input = new Input<Action>(controls, this.stage, (signal, action) => this.#onSignal(signal, action));
    this.#hints = new Hints(controls);
    this.#key = overlayKey(options.overlayColours);
    this.#key.hidden = true;
    this.hud.append(this.panel, this.#key, this.notices.element);
    this.#menus.element.append(this.#hints.element);
    document.body.classList.add("game");
    document.body.append(this.stage, this.hud, this.input.element, this.#menus.element, this.#tools.element);

    addEventListener("blur", () => this.#pause());
    document.addEventListener("visibilitychange", () => document.hidden && this.#pause());
    this.showTitle();
    this.#everyFrame(0, 0);
  }

  get state(): PageState {
    return this.#state;
  }

  /** Whether the game should draw its adapter's overlay. The player's choice lasts from battle to battle. */
  get showsOverlay(): boolean {
    return !this.#key.hidden && this.#state !== "title";
  }

  /**
   * Call it the moment that a battle is decided: the first result stands, and its stars are saved.
   * It does nothing unless a battle is being played, so a game that plays itself may call it too.
   */
  decide(result: Result): void {
    if (this.#state !== "playing" || this.#result) return;
    this.#result = result;
    if (result.won) this.#stars.award(this.#level, result.stars ?? 1);
  }

  /** Call it when the last blow has been seen. */
  showResult(): void {
    const result = this.#result;
    if (this.#state !== "playing" || !result) return;
    const { levels, ending } = this.#options;
    const { best } = this.#stars;
    const isLast = this.#level === levels.length - 1;
    const next = isLast ? best.indexOf(0) : this.#level + 1;
    const choices = this.#waysOut(result.won ? "Play again" : "Retry");
    if (result.won && next >= 0) choices.unshift(["Next battle", () => this.#start(next)]);
    this.showVerdict(result.won, resultScreen(result.won && isLast ? endingOf(result, ending, best) : result, choices));
  }

  /** Ends a battle with that screen. */
  showVerdict(won: boolean, screen: HTMLElement): void {
    this.sound.play(won ? VICTORY : DEFEAT);
    this.enter(won ? "won" : "lost");
    this.#menus.interrupt(screen);
  }

  #start(level: number): void {
    this.#level = level;
    this.#result = undefined;
    this.enter("playing");
    this.notices.announce(this.#options.levels[level].briefing);
    this.#options.onStart(level);
  }

  showTitle(): void {
    this.#result = undefined;
    const guide = this.#guideChoice(() => this.showTitle());
    const screen = titleScreen(this.#options, this.#stars.best, (level) => this.#start(level), [
      ...(this.#options.extras ?? []),
      guide,
    ]);
    this.enter("title", screen);
  }

  #showPause(): void {
    const guide = this.#guideChoice(() => this.#showPause());
    const level = this.#options.levels[this.#level];
    const choices: Choice[] = [["Resume", () => this.enter("playing")], guide];
    this.enter("paused", this.pauseScreen?.(choices) ?? pauseScreen(level, [...choices, ...this.#waysOut("Restart")]));
  }

  #pause(): void {
    // Once a battle is decided there is nothing left to pause.
    if (this.#result) this.showResult();
    else if (this.#state === "playing") this.#showPause();
  }

  #togglePause(): void {
    if (this.#state === "title") this.showTitle();
    else if (this.#state === "paused") this.enter("playing");
    else this.#pause();
  }

  #guideChoice(back: () => void): Choice {
    const { guide, overlayColours } = this.#options;
    return ["How to play", () => this.#menus.show(guideScreen(guide, overlayKey(overlayColours), back))];
  }

  #waysOut(again: string): Choice[] {
    const leave = (): void => {
      this.showTitle();
      this.#options.onTitle();
    };
    return [
      [again, () => this.#start(this.#level)],
      ["Choose a battle", leave],
    ];
  }

  /** For screens and battles of a game's own, beside its levels. */
  enter(state: PageState, screen?: HTMLElement): void {
    const wasPaused = this.#state === "paused";
    this.#state = state;
    document.body.dataset.state = state;
    this.#menus.show(screen);
    this.input.reset();
    this.sound.droning = state === "playing";
    if (wasPaused !== (state === "paused")) this.#options.onPause?.(!wasPaused);
  }

  #onSignal(signal: string, action: string | undefined): void {
    // A gamepad sends no event that the sound could listen for.
    if (signal.startsWith("Pad")) this.sound.wake();
    if (action === "mute") this.#tools.toggleMute();
    else if (action === "pause") this.#togglePause();
    else if (action === "overlay") this.#key.hidden = !this.#key.hidden;
    else if (action) this.#menus.noteFiring();
    this.#menus.steer(signal);
  }

  #everyFrame(now: number, before: number): void {
    requestAnimationFrame((next) => this.#everyFrame(next, now));
    const { input, sound } = this;
    input.poll();
    if (this.#state === "playing") this.notices.advance(Math.min((now - before) / 1000, LONGEST_FRAME));
    if (document.body.dataset.device !== input.device) document.body.dataset.device = input.device;
    this.#hints.show({ device: input.device, hasUnknownPad: input.hasUnknownPad, isSoundBlocked: sound.isBlocked });
  }
}
