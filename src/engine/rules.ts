import type { BaseShape, ShapeDescription } from "../collision/shape.js";
import type { SamplingRules } from "../flight/sight.js";
import type { Quat } from "../math/quat.js";
import type { Space } from "../math/space.js";
import type { Dimension } from "../options/dimension.js";
import type { AimingRules } from "../turrets/turret-system.js";

/** What a 2D or a 3D world gives the shared engine. */
export interface DimensionRules<D extends Dimension = Dimension>
  extends Space<D["vector"]>,
    AimingRules,
    SamplingRules {
  /** Checks a game's rotation and copies it into `out`. Returns the angle to remember in 2D. */
  readRotation(name: string, value: unknown, out: Quat): number;
  rotation(orientation: Quat, angle: number): D["rotation"];
  /** Checks the description as the function that it names would. */
  makeShape(description: ShapeDescription): BaseShape<string>;
}
