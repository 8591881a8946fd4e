import type { Quat } from "../math/quat.js";
import type { GivenTurret, ResolvedTurret } from "../options/turret-options.js";
import type { Aim, TurnLimits } from "./turn-limits.js";

/**
 * What a gun is: its options with their defaults filled in, and what follows from them. It is replaced, never edited.
 * `gunSpecOf` makes one.
 */
export type GunSpec = ResolvedTurret & {
  readonly given: GivenTurret;
  /** The muzzle speed, and the top speed with thrust. Both are 1 for a beam, whose age is a distance. */
  readonly speed: number;
  readonly topSpeed: number;
  readonly limits: TurnLimits;
  readonly rest: Aim;
  /** The frame that it aims in, within its mount's. */
  readonly frame: Quat;
  /** The gun's line of sight: a thin beam that can point anywhere, and is stopped by what stops the gun's shells. */
  readonly lineOfSight: () => GunSpec;
};
