import type { Collider } from "../bodies/collider.js";
import type { View } from "../bodies/view.js";
import type { ShellEvent } from "./events.js";
import type { Shell } from "./shell.js";

/** Where a shell is flown: a span of the running step, a span of the past, or a preview. */
export interface Stage {
  /** The bodies, whose motions begin at `start`. Both times are on the world's clock. */
  readonly view: View;
  readonly start: number;
  readonly end: number;
  /** So much has happened that shells end at their next contact, before memory runs out. */
  readonly isFlooded: boolean;
  /** Whether what a shell does next, at `time`, must wait for what others do sooner. A bend only starts a new parabola. */
  mustWait(shell: Shell, time: number, isBend: boolean): boolean;
  /** A view may still show a body that has been killed on this stage. */
  isAlive(body: Collider, time: number): boolean;
  /** Returns true if that kills it. */
  hurt(victim: Collider, damage: number, time: number): boolean;
  report(event: ShellEvent): void;
  /** The shell has flown its parabola up to this age. Unless it goes on along it, it then leaves it or ends. */
  mark?(shell: Shell, age: number, goesOn?: boolean): void;
}
