import type { Search } from "../aiming/aiming.js";
import type { Battlefield } from "../aiming/shooter.js";
import type { Surveyor } from "../aiming/survey.js";
import type { BaseShape, Recipe } from "../collision/shape.js";
import type { Quat } from "../math/quat.js";
import type { Space } from "../math/space.js";
import type { Dimension } from "../options/types.js";

/** All that 2D or 3D adds to the shared engine. */
export interface Rules<D extends Dimension = Dimension> extends Space<D["vector"]> {
  /** Checks a game's rotation and copies it into `out`. Returns the angle to remember in 2D. */
  readRotation(name: string, value: unknown, out: Quat): number;
  rotation(orientation: Quat, angle: number): D["rotation"];
  /** Checks the recipe as the function that it names would. */
  makeShape(recipe: Recipe): BaseShape<string>;
  createSearch(field: Battlefield): Search;
  createSurveyor?(field: Battlefield): Surveyor;
}
