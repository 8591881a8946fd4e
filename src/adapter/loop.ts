import type { Dimension } from "../index.js";
import { checkFlag, checkNumber } from "../input/checks.js";
import { SHORTEST_INTERVAL } from "../input/limits.js";
import { Beams } from "./beams.js";
import type { Drawing, EngineBinding } from "./binding.js";
import type { AnyBody, AnyEvent, AnyWorld } from "./core.js";
import { isImplicitMount } from "./links/body-role.js";
import { Links } from "./links/links.js";
import { Listeners } from "./listeners.js";

/** Longest frame that is simulated, in seconds, so that a tab that was hidden fires no backlog. */
const LONGEST_FRAME = 0.25;
/** A step is due even if the time falls short of it by this fraction, which is only rounding. */
const STEP_TOLERANCE = 1e-6;

/** The half of an adapter that keeps time: it steps the world, calls the listeners and draws. */
export abstract class Loop<D extends Dimension, SceneNode extends object, Event extends { type: string }> {
  /** @internal */
  protected links: Links<D, SceneNode>;
  readonly #listeners = new Listeners();
  readonly #drawings = new Map<"tracers" | "overlay", Drawing<D>>();
  readonly #beams = new Beams<D>();
  #ended = false;
  #debug = false;
  #drawShells = true;
  #shellColor = 0xffd479;
  #timeScale = 1;
  #fixedStep: number | undefined;
  /** Seconds that have passed and are too few for a fixed step. */
  #pending = 0;

  /** @internal */
  protected constructor(world: AnyWorld<D>, binding: EngineBinding<D, SceneNode>) {
    this.links = new Links(world, binding);
  }

  /** Calls `listener` with each "fire", "hit" or "expire" event, after its step. Returns a function that stops it. */
  on<Type extends Event["type"]>(type: Type, listener: (event: Extract<Event, { type: Type }>) => void): () => void;
  /** Calls `listener` with the length of each step, before the scene is read for it: the place to move objects. */
  on(type: "beforeStep", listener: (seconds: number) => void): () => void;
  /** Calls `listener` after each step, once the guns are posed and its events have been heard. */
  on(type: "afterStep", listener: (seconds: number, events: readonly Event[]) => void): () => void;
  on(type: string, listener: (...values: never[]) => void): () => void {
    return this.#listeners.on(type, listener);
  }

  /** Multiplies time: 0.5 is slow motion, 4 is fast-forward and 0 pauses. 1 by default. */
  get timeScale(): number {
    return this.#timeScale;
  }

  set timeScale(factor: number) {
    this.#timeScale = checkNumber("timeScale", factor, 0, 1000);
  }

  /** The length of every step, in seconds; a frame then takes as many as are due. By default each frame is one step. */
  get fixedStep(): number | undefined {
    return this.#fixedStep;
  }

  set fixedStep(seconds: number | undefined) {
    this.#fixedStep = seconds === undefined ? seconds : checkNumber("fixedStep", seconds, SHORTEST_INTERVAL, 1);
  }

  /** Draws every shape, and each turret's arc, line of fire, aim point and status. False by default. */
  get debug(): boolean {
    return this.#debug;
  }

  set debug(shown: boolean) {
    this.#debug = checkFlag("debug", shown);
    this.#draw();
  }

  /** Draws shells as tracers, and beams as lines. True by default; a game that draws its own from `world.shells` turns it off. */
  get drawShells(): boolean {
    return this.#drawShells;
  }

  set drawShells(shown: boolean) {
    this.#drawShells = checkFlag("drawShells", shown);
    this.#draw();
  }

  /** The colour of the tracers, as 0xRRGGBB. 0xffd479 by default. */
  get shellColor(): number {
    return this.#shellColor;
  }

  set shellColor(color: number) {
    this.#shellColor = checkNumber("shellColor", color, 0, 0xffffff);
  }

  /** Stops the adapter for good, and takes the tracers and the overlay out of the scene. */
  destroy(): void {
    this.#ended = true;
    this.#draw();
  }

  /** @internal */
  protected checkRunning(call: string): void {
    if (this.#ended) throw new RangeError(`${call}: this gunnery has ended; call createGunnery for a new one`);
  }

  /**
   * One frame. `clockRate` is how fast the engine's own clock runs.
   * @internal
   */
  protected advance(seconds: number, clockRate = 1): Event[] {
    this.checkRunning("update");
    this.links.rate = clockRate * this.#timeScale;
    this.#pending += Math.min(checkNumber("update: seconds", seconds, 0), LONGEST_FRAME) * this.links.rate;
    const events: Event[] = [];
    const length = this.#fixedStep ?? this.#pending;
    const isDue = (): boolean => length > 0 && this.#pending >= length * (1 - STEP_TOLERANCE) && !this.#ended;
    if (!isDue()) {
      this.links.sync();
      this.links.write();
    } else if (this.#fixedStep !== undefined) {
      // What the game has moved in this frame is shared out among the steps.
      this.links.setGoals(this.#pending);
    }
    while (isDue()) {
      this.#pending = Math.max(this.#pending - length, 0);
      for (const event of this.#step(length)) events.push(event);
    }
    this.#draw();
    return events;
  }

  /** @internal */
  protected identifyBody(body: AnyBody<D>, part: number): object {
    return this.links.identify(body, part);
  }

  #step(seconds: number): Event[] {
    this.links.catchUp();
    this.#listeners.emit("beforeStep", seconds);
    const { links } = this;
    links.read(seconds);
    const events = links.world.step(seconds);
    for (const event of events) this.#translate(event);
    if (this.#drawShells) for (const event of events) this.#beams.note(event);
    links.write();
    for (const event of events) this.#listeners.emit(event.type, event);
    this.#listeners.emit("afterStep", seconds, events);
    return events as unknown as Event[];
  }

  /** Puts an event in the game's terms: the game knows its own objects and the bodies that it added, but no generated ones. */
  #translate(event: AnyEvent<D>): void {
    if (isImplicitMount(event.owner)) delete event.owner;
    if (event.type === "fire") {
      event.target &&= this.links.ownerOf(event.target);
      return;
    }
    for (const reached of event.splash ?? []) {
      Object.assign(reached, this.identifyBody(reached.body, -1), { body: this.links.ownerOf(reached.body) });
    }
    if (event.type === "expire") return;
    const { body, part, localPoint } = event;
    const owner = this.links.ownerOf(body);
    Object.assign(event, this.identifyBody(body, part));
    if (owner !== body) Object.assign(event, { body: owner, localPoint: owner.toLocal(body.toWorld(localPoint)) });
  }

  #draw(): void {
    this.#show("tracers", this.#drawShells);
    this.#show("overlay", this.#debug);
  }

  #show(name: "tracers" | "overlay", isWanted: boolean): void {
    const isShown = isWanted && !this.#ended;
    const present = this.#drawings.get(name);
    if (present && (present.isLost || !isShown)) {
      present.destroy();
      this.#drawings.delete(name);
    }
    if (!isShown) return;
    const drawing = this.#drawings.get(name) ?? this.links.binding[name]();
    this.#drawings.set(name, drawing);
    drawing.draw(this.links.world, this.#shellColor, this.#beams.at(this.links.world.time));
  }
}
