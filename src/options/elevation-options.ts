import type { Dimension } from "./dimension.js";
import { between, numberOption, OptionGroup, type TableFor, vectorOption } from "./option.js";

/** How far a barrel may dip and rise, relative to its mount. */
export interface ElevationLimits {
  /** Radians. Default −π/2. */
  min?: number | undefined;
  /** Radians. Default π/2. */
  max?: number | undefined;
}

/** The options that only a 3D turret has. */
export interface ElevationOptionsOf<D extends Dimension> {
  /** Radians a second. Default `turnRate`. */
  elevationRate?: number | undefined;
  /** Radians, relative to the mount. Default ±π/2. */
  elevationLimits?: ElevationLimits | undefined;
  /** The axis that it turns about, in the mount's frame. Default +y. */
  up?: D["vector"] | undefined;
}

export const ELEVATION_TABLE = {
  elevationRate: numberOption(undefined, between(0, Infinity)),
  elevationLimits: new OptionGroup({
    min: numberOption(-Math.PI / 2, between(-Math.PI / 2, Math.PI / 2)),
    max: numberOption(Math.PI / 2, between(-Math.PI / 2, Math.PI / 2)),
  } satisfies TableFor<ElevationLimits>),
  up: vectorOption(undefined),
} satisfies TableFor<ElevationOptionsOf<Dimension>>;
