import { MathUtils } from "three";
import type { Sailing } from "./sailing.js";

/** One for each quarter of the throttle, from -0.5 to 1. */
const ORDERS = ["Astern", "Back", "Stop", "Slow", "Half", "Fast", "Full"];
const NOTCH = 0.25;
/** Seconds between notches while the lever is held over. */
const REPEAT = 0.28;
/** Metres a second below which a ship looks still. */
const STILL = 0.5;
/** Metres a second below which a ship that touches something is held by it, and is not just brushing past. */
const HELD = 4;
const TROUBLE = { shore: "Aground", hull: "Collision" };

/** The engine's lever. It moves in notches, so that the throttle is always just what its order says. */
export class Telegraph {
  #push = 0;
  #untilNext = 0;

  /** Returns the new throttle. `push` is 1 for ahead, -1 for astern and 0 for hands off. */
  work(throttle: number, push: number, seconds: number): number {
    this.#untilNext = push === this.#push ? this.#untilNext - seconds : 0;
    this.#push = push;
    if (this.#untilNext > 0) return throttle;
    this.#untilNext += REPEAT;
    return MathUtils.clamp(throttle + push * NOTCH, -0.5, 1);
  }
}

/** The order, or what keeps the ship from answering it. */
export function engineOrder({ helm, speed, touching }: Sailing): string {
  if (touching && Math.abs(speed) < HELD) return TROUBLE[touching];
  return helm.throttle === 0 && Math.abs(speed) > STILL ? "Stopping" : ORDERS[Math.round(helm.throttle / NOTCH) + 2];
}
