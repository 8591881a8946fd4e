import type { Engine } from "../engine/engine.js";
import { capture } from "../engine/snapshot.js";
import { refuse } from "../input/checks.js";

/** A world as it was at one moment, for `world.restore`. */
export interface Snapshot {
  /** The world's clock at that moment. */
  readonly time: number;
}

/**
 * Keeps its contents in private fields. In a `WeakMap` they would survive minor garbage collections, which doubles
 * their cost.
 */
export class WorldSnapshot implements Snapshot {
  readonly time: number;
  readonly #engine: Engine;
  readonly #restore: () => void;

  constructor(engine: Engine) {
    this.time = engine.scene.start;
    this.#engine = engine;
    this.#restore = capture(engine);
  }

  static restore(snapshot: unknown, engine: Engine): void {
    const isOurs =
      typeof snapshot === "object" && snapshot !== null && #engine in snapshot && snapshot.#engine === engine;
    if (!isOurs) refuse("restore: snapshot", "a snapshot of this world", snapshot, TypeError);
    snapshot.#restore();
  }
}
