import { DEFAULT_LIFETIME, ShellSpec } from "../flight/shell-spec.js";
import { Traverse } from "./traverse.js";

/** All about a gun that decides which shots it has. */
export class Weapon {
  shell = new ShellSpec();
  speed = 1;
  /** Left out, they are the default and the shell's reach. */
  lifetime: number | undefined;
  range: number | undefined;
  minRange = 0;
  barrelLength = 0;
  spread = 0;
  lead: boolean | "learn" = true;
  lob: boolean | "auto" = false;
  readonly traverse = new Traverse();

  /** Seconds that a shell lives, if its flight is planned to take `time`. One that the game set is never stretched. */
  lifetimeFor(time: number): number {
    return this.lifetime ?? Math.max(DEFAULT_LIFETIME, 2 * time);
  }
}
