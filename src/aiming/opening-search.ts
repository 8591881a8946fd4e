import type { Plan, TrialResult } from "./plan.js";
import type { Shooter } from "./shooter.js";
import type { Target } from "./target.js";

/** What a gun brings to aiming at one body, besides where it stands. */
export interface SearchHints {
  /** The open plan that it already has, for this body or another. */
  readonly previous?: Plan | undefined;
  /** `"centre"` tries only that. `"quick"` also tries the last opening, and searches where that is exact. Default `"full"`. */
  readonly effort?: "centre" | "quick" | "full";
  /** The gun is in a crowd, so any opening will do: it spends less on finding the widest, and does so less often. */
  readonly isThrifty?: boolean;
  /** It is only checking that its shot is still open, and is not about to fire. */
  readonly isRoutine?: boolean;
  /** It does not matter why a shot fails. */
  readonly needsNoReason?: boolean;
}

export const QUICK: SearchHints = { effort: "quick", needsNoReason: true };

export function isFull({ effort = "full" }: SearchHints): boolean {
  return effort === "full";
}

/** Looks for a shot at a target other than at its centre. */
export interface OpeningSearch {
  /** Whether it works out the openings of this gun, and so is both cheap and complete. Otherwise it samples. */
  isExact(shooter: Shooter): boolean;
  /** Opens the plan, or adds its own reason for failure. `centre` is what became of the shot at the centre. */
  find(shooter: Shooter, target: Target, plan: Plan, hints: SearchHints, centre: TrialResult): void;
}
