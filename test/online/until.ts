import { vi } from "vitest";

/** Waits for a condition, for long enough on the slowest machine. */
export function until(isMet: () => unknown): Promise<unknown> {
  const check = () => {
    if (!isMet()) throw new Error(`It never came true: ${isMet}`);
  };
  return vi.waitFor(check, { timeout: 60_000, interval: 10 });
}
