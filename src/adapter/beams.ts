import type { Dimension } from "../index.js";
import type { AnyEvent } from "./core.js";

/** How long a beam stays on the screen, in the world's seconds. */
const BEAM_SECONDS = 0.1;

/** The path of a beam, from the muzzle through each point that it hit. */
export interface Beam<D extends Dimension> {
  readonly time: number;
  readonly radius: number;
  readonly points: D["vector"][];
}

/** A beam is over within its step and never among the world's shells, so it is drawn from its events. */
export class Beams<D extends Dimension> {
  readonly #byShell = new Map<number, Beam<D>>();

  note(event: AnyEvent<D>): void {
    const { time, shell, position, turret } = event;
    if (event.type !== "fire") this.#byShell.get(shell)?.points.push({ ...position });
    else if (turret?.shell.speed !== Infinity) this.#byShell.delete(shell);
    else this.#byShell.set(shell, { time, radius: turret.shell.radius ?? 0, points: [{ ...position }] });
  }

  /** The beams to draw at the world's present time. It forgets older ones, and any that a restore has undone. */
  at(now: number): Beam<D>[] {
    for (const [shell, { time }] of this.#byShell) {
      if (time > now || time <= now - BEAM_SECONDS) this.#byShell.delete(shell);
    }
    return [...this.#byShell.values()];
  }
}
