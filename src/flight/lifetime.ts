import type { ShellSpec } from "../options/shell-options.js";

/** Seconds. */
export const DEFAULT_LIFETIME = 10;

/** Seconds that a turret's shell lives, if its flight is planned to take so long. One that the game set is kept. */
export function lifetimeOf({ lifetime }: ShellSpec, plannedFlight: number): number {
  return lifetime ?? Math.max(DEFAULT_LIFETIME, 2 * plannedFlight);
}
