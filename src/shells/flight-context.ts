import type { Filter } from "../bodies/caster.js";
import type { Collider } from "../bodies/collider.js";
import type { BodyView } from "../bodies/view.js";
import type { HitCause, ShellEvent } from "./events.js";
import type { Shell } from "./shell.js";

/** Where a shell is flown: a span of the running step, a span of the past, a preview, or a gun's simulation. */
export interface FlightContext {
  /** The bodies, whose motions begin at `start`. Both times are on the world's clock. */
  readonly view: BodyView;
  readonly start: number;
  readonly end: number;
  /** The shell is not real. */
  readonly isForeseen: boolean;
  /** So much has happened that shells end at their next contact, before memory runs out. */
  readonly isFlooded: boolean;
  /** Whether what a shell does next, at `time`, must wait for what others do sooner. A bend only starts a new parabola. */
  mustWait(shell: Shell, time: number, isBend: boolean): boolean;
  /** A view may still show a body that has been killed in this context. */
  isAlive(body: Collider, time: number): boolean;
  /** Returns true if that kills it. */
  hurt(body: Collider, damage: number, time: number, cause: HitCause): boolean;
  report(event: ShellEvent): void;
  /** Where it is set, splash is worked out only for the bodies that it accepts. */
  readonly splashFilter?: Filter;
  /** The shell has flown its parabola up to this age. Unless it goes on along it, it then leaves it or ends. */
  mark?(shell: Shell, age: number, goesOn?: boolean): void;
}
