import { type Application, type Container, type Ticker, UPDATE_PRIORITY } from "pixi.js";
import { World, type WorldOptions } from "../2d/index.js";
import { Adapter } from "../adapter/adapter.js";
import type { FlatTypes } from "../adapter/flat/types.js";
import { isContainer, pixiBinding } from "./binding.js";
import type { GunneryEvent, Struck } from "./types.js";

/** After the game's own listeners, and before the application renders. */
const PRIORITY = UPDATE_PRIORITY.LOW + 1;

/** A container to be the world, and a ticker to step it. An `Application` is one. */
export type Host = Pick<Application, "stage" | "ticker">;

/**
 * A world that follows a PixiJS container.
 * `B`, `S` and `T` are the types of `data` on bodies, shells and turrets.
 */
export class Gunnery<B = Container, S = unknown, T = unknown> extends Adapter<FlatTypes<Container, Struck, B, S, T>> {
  readonly #root: Container;
  readonly #ticker: Ticker | undefined;

  /** @internal */
  constructor(host: Host | Container, world: World<B, S, T> | WorldOptions | undefined) {
    const [root, ticker] = isContainer(host) ? [host, undefined] : [host?.stage, host?.ticker];
    if (!isContainer(root) || (root !== host && !ticker)) {
      throw new TypeError("createGunnery: wants a Container, or an Application after `await app.init()`");
    }
    super(World, world, pixiBinding(root));
    this.#root = root.once("destroyed", this.destroy, this);
    this.#ticker = ticker?.add(this.#tick, this, PRIORITY);
  }

  /**
   * Reads the scene, simulates `seconds` (0.25 at most), poses the guns, calls the listeners and returns the events.
   * With a ticker this is done for you; otherwise call it each frame, after moving objects and before rendering.
   */
  update(seconds: number): GunneryEvent<B, S, T>[] {
    return this.advance(seconds);
  }

  /** Stops stepping and drawing. Destroying the stage calls it. */
  override destroy(): void {
    this.#root.off("destroyed", this.destroy, this);
    // A destroyed ticker has no listeners left to remove, and would throw.
    if (this.#ticker?.count) this.#ticker.remove(this.#tick, this);
    super.destroy();
  }

  #tick({ deltaMS, speed }: Ticker): void {
    // The cap on a frame's length is for real time, so it must not undo fast-forward.
    this.advance(speed > 0 ? deltaMS / speed / 1000 : 0, Math.max(speed, 0));
  }
}
