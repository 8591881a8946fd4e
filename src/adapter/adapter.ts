import { checkFlag, checkNumber } from "../input/checks.js";
import { type EventOf, Listeners } from "./listeners.js";

/** Longest frame that an adapter simulates, in seconds, so that a tab that was hidden fires no backlog. */
export const LONGEST_FRAME = 0.25;

/** Something that an adapter keeps in the game's scene. */
export interface Drawing<World> {
  draw(world: World, shellColor: number): void;
  destroy(): void;
}

/** How a renderer makes each of its drawings. */
export type Drawers<World> = Record<"tracers" | "overlay", () => Drawing<World>>;

/** What the Phaser and three.js adapters have in common: a world, listeners, and the switches for drawing. */
export abstract class Adapter<World, Event extends { type: string }> {
  /** The engine's world, for `fire`, `cast`, `blast` and bodies with nothing to follow. The adapter steps it. */
  readonly world: World;
  readonly #listeners = new Listeners<Event>();
  readonly #drawers: Drawers<World>;
  readonly #drawings = new Map<keyof Drawers<World>, Drawing<World>>();
  #ended = false;
  #debug = false;
  #drawShells = true;
  #shellColor = 0xffd479;

  protected constructor(world: World, drawers: Drawers<World>) {
    this.world = world;
    this.#drawers = drawers;
  }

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

  /** Ends it, and takes the tracers and the overlay out of the scene. */
  destroy(): void {
    this.#ended = true;
    this.draw();
  }

  protected checkRunning(call: string): void {
    if (this.#ended) throw new RangeError(`${call}: this gunnery has ended; call createGunnery for a new one`);
  }

  protected emit(events: readonly Event[]): void {
    this.#listeners.emit(events);
  }

  protected draw(): void {
    this.#show("tracers", this.#drawShells);
    this.#show("overlay", this.#debug);
  }

  #show(name: keyof Drawers<World>, isWanted: boolean): void {
    if (isWanted && !this.#ended) {
      const drawing = this.#drawings.get(name) ?? this.#drawers[name]();
      this.#drawings.set(name, drawing);
      drawing.draw(this.world, this.#shellColor);
    } else {
      this.#drawings.get(name)?.destroy();
      this.#drawings.delete(name);
    }
  }
}
