import { checkFunction, refuse } from "../input/checks.js";
import type { ShellEvent } from "../shells/events.js";

type Listener = (...values: never[]) => void;

const NO_LISTENERS: Record<ShellEvent["type"] | "beforeStep" | "afterStep", readonly Listener[]> = {
  fire: [],
  hit: [],
  expire: [],
  beforeStep: [],
  afterStep: [],
};

/** Hands each event, and each step, to those who asked for its type. */
export class Listeners {
  readonly #byType = new Map(Object.entries(NO_LISTENERS));

  /** Returns a function that stops listening. */
  on(type: string, listener: Listener): () => void {
    const present = this.#byType.get(type);
    if (!present) refuse("on: type", `one of "${[...this.#byType.keys()].join('", "')}"`, type, RangeError);
    checkFunction("on: listener", listener);
    // Lists are replaced, never edited, so a listener may add or remove others while it runs.
    this.#byType.set(type, [...present, listener]);
    return () => {
      this.#byType.set(type, this.#byType.get(type)?.filter((other) => other !== listener) ?? []);
    };
  }

  emit(type: string, ...values: unknown[]): void {
    for (const listener of this.#byType.get(type) ?? []) listener(...(values as never[]));
  }
}
