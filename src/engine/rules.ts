import type { TurnLimits } from "../aiming/turn-limits.js";
import type { BaseShape, ShapeDescription } from "../collision/shape.js";
import type { SamplingRules } from "../flight/sight.js";
import type { Quat } from "../math/quat.js";
import type { Space } from "../math/space.js";
import type { Dimension } from "../options/dimension.js";
import type { OptionContext, OptionGroup } from "../options/option.js";
import type { ResolvedTurret, TurretTable } from "../options/turret-options.js";
import type { AimingRules } from "../turrets/turret-system.js";

/** What a 2D or a 3D world gives the shared engine. */
export interface DimensionRules<D extends Dimension = Dimension>
  extends Space<D["vector"]>,
    AimingRules,
    SamplingRules {
  /** Checks a game's rotation and copies it into `out`. Returns the angle to remember in 2D. */
  readRotation(name: string, value: unknown, out: Quat): number;
  rotation(orientation: Quat, angle: number): D["rotation"];
  readonly turretOptions: OptionGroup<TurretTable>;
  /** In 3D: puts a turret's elevation options into its limits, and returns the frame that it aims in, if that is tilted. */
  readElevation?(prefix: string, options: ResolvedTurret, limits: TurnLimits): Quat | undefined;
  /** Checks the description as the function that it names would. */
  makeShape(description: ShapeDescription): BaseShape<string>;
}

/** What reading a turret's options needs of its world. */
export interface TurretContext extends OptionContext {
  readonly space: DimensionRules;
}
