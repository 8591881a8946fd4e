import type { Sight } from "../turrets/sight.js";
import type { Surveyor } from "../turrets/survey.js";
import { Horizon } from "./horizon.js";

/** A gun is surveyed once nothing has changed for this many looks, and up to as many again, so that not all are at once. */
const PATIENCE = 8;

/** Surveys the guns that stand still and fire straight, and drops a survey when anything that it rests on changes. */
export class HorizonSurveyor implements Surveyor {
  readonly #sight: Sight;
  #stagger = 0;

  constructor(sight: Sight) {
    this.#sight = sight;
  }

  current(): Horizon | undefined {
    const sight = this.#sight;
    const { gun, pivot, pose, range, carried, lead } = sight.emplacement;
    const { revision } = sight.scene.broadPhase;
    const { z, w } = pose.orientation;
    const { surveyedAt: was, sideways } = gun;
    const holds =
      was[0] === revision &&
      was[1] === pivot.x &&
      was[2] === pivot.y &&
      was[3] === z &&
      was[4] === w &&
      was[5] === range &&
      was[6] === sideways;
    if (!holds || !carried.isZero() || !lead.gravity.isZero()) {
      gun.surveyedAt = [revision, pivot.x, pivot.y, z, w, range, sideways];
      gun.survey = undefined;
      this.#stagger = (this.#stagger + 1) % PATIENCE;
      gun.looksToSurvey = PATIENCE + this.#stagger;
    } else if (gun.looksToSurvey > 0 && --gun.looksToSurvey === 0) {
      gun.survey = Horizon.survey(sight);
    }
    return gun.survey as Horizon | undefined;
  }
}
