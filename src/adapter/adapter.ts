import { checkFlag, checkNumber } from "../input/checks.js";
import { type EventOf, Listeners } from "./listeners.js";

/** Longest frame that an adapter simulates, in seconds, so that a tab that was hidden fires no backlog. */
export const LONGEST_FRAME = 0.25;

/** What the Phaser and three.js adapters have in common: listeners, and the switches for drawing. */
export abstract class Adapter<Event extends { type: string }> {
  readonly #listeners = new Listeners<Event>();
  #debug = false;
  #drawShells = true;
  #shellColor = 0xffd479;

  /** Calls `listener` with each "fire", "hit" or "expire" event, after the step. Returns a function that stops it. */
  on<Type extends Event["type"]>(type: Type, listener: (event: EventOf<Event, Type>) => void): () => void {
    return this.#listeners.on(type, listener);
  }

  /** Draws every hull, and each turret's arc, line of fire, aim point and status. False by default. */
  get debug(): boolean {
    return this.#debug;
  }

  set debug(shown: boolean) {
    checkFlag("debug", shown);
    this.#debug = shown;
    this.draw();
  }

  /** Draws shells as tracers. True by default; a game that draws its own from `world.shells` turns it off. */
  get drawShells(): boolean {
    return this.#drawShells;
  }

  set drawShells(shown: boolean) {
    checkFlag("drawShells", shown);
    this.#drawShells = shown;
    this.draw();
  }

  /** The colour of the tracers, as 0xRRGGBB. 0xffd479 by default. */
  get shellColor(): number {
    return this.#shellColor;
  }

  set shellColor(color: number) {
    checkNumber("shellColor", color, 0, 0xffffff);
    this.#shellColor = color;
  }

  protected emit(events: readonly Event[]): void {
    this.#listeners.emit(events);
  }

  /** Brings the tracers and the overlay up to date. */
  protected abstract draw(): void;
}
