import { checkFunction, refuse } from "../input/checks.js";

/** The member of a union of events that has the given `type`. */
export type EventOf<Event, Type> = Extract<Event, { type: Type }>;

/** Hands each of a step's events to those who asked for its type. */
export class Listeners<Event extends { type: string }> {
  #byType = new Map<string, ((event: never) => void)[]>([
    ["fire", []],
    ["hit", []],
    ["expire", []],
  ]);

  /** Returns a function that stops listening. */
  on<Type extends Event["type"]>(type: Type, listener: (event: EventOf<Event, Type>) => void): () => void {
    const present = this.#byType.get(type);
    if (!present) refuse("on: type", '"fire", "hit" or "expire"', type, RangeError);
    checkFunction("on: listener", listener);
    // Lists are replaced, never edited, so a listener may add or remove others while it runs.
    this.#byType.set(type, [...present, listener]);
    return () => {
      this.#byType.set(type, this.#byType.get(type)?.filter((other) => other !== listener) ?? []);
    };
  }

  emit(events: readonly Event[]): void {
    for (const event of events) {
      for (const listener of this.#byType.get(event.type) ?? []) listener(event as never);
    }
  }
}
