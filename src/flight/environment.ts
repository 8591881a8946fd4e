import type { Scene } from "../bodies/scene.js";
import type { Scratch } from "../bodies/scratch.js";
import type { Forecaster } from "../forecast/forecaster.js";
import type { Space } from "../math/space.js";
import type { FlightModel } from "./flight-model.js";
import type { SamplingRules } from "./sight.js";

/** What shells and guns read of their world. */
export interface Environment {
  readonly space: Space & SamplingRules;
  readonly scene: Scene;
  readonly flightModel: FlightModel;
  readonly forecaster: Forecaster;
  readonly scratch: Scratch;
  /** The game's rules for a hit. */
  readonly resolveHit: ((hit: never) => unknown) | undefined;
  /** Counts the work that guns pay for: see `work.ts`. */
  work: number;
}
