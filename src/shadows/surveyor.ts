import type { Battlefield, Shooter } from "../aiming/shooter.js";
import type { Skyline, Survey, Surveyor } from "../aiming/survey.js";
import type { Target } from "../aiming/target.js";
import type { Weapon } from "../aiming/weapon.js";
import { STILL } from "../bodies/teams.js";
import { Vec } from "../math/vec.js";
import { DepthMap } from "./depth-map.js";
import { ShadowSurvey } from "./survey.js";

/** How often a gun with few enemies must ask from the same place before it is worth casting all round it. */
const PATIENCE = 8;

/** The shadows of the still scenery round one gun, and all that they rest on. */
class StillShadows implements Skyline {
  revision = -1;
  readonly pivot = new Vec();
  readonly ahead = new Vec();
  sideways = 0;
  asked = 0;
  map: DepthMap | undefined;
  readonly #survey: ShadowSurvey;

  constructor(survey: ShadowSurvey) {
    this.#survey = survey;
  }

  hides(shooter: Shooter, { body, placement }: Target): boolean {
    return !!this.map && this.#survey.begin(shooter, 0, this.map).hidesMotion(body, placement);
  }
}

/** Keeps the shadows that do not change for each gun that stands still, so that a survey casts only the others. */
export class ShadowSurveyor implements Surveyor {
  readonly #field: Battlefield;
  readonly #survey: ShadowSurvey;
  readonly #working = new DepthMap();
  readonly #kept = new WeakMap<Weapon, StillShadows>();
  readonly #ahead = new Vec();

  constructor(field: Battlefield) {
    this.#field = field;
    this.#survey = new ShadowSurvey(field);
  }

  survey(shooter: Shooter): Survey {
    const { tree } = this.#field.scene.broadPhase;
    const still = this.#keptFor(shooter, 1)?.map;
    if (!still) return this.#survey.begin(shooter, shooter.obstacles, this.#working.clear()).shadeDeadZone();
    const others = shooter.obstacles & ~STILL;
    const hasOthers = tree.roots.some((root) => (tree.kindsOf(root) & others) !== 0);
    return this.#survey.begin(shooter, others, hasOthers ? this.#working.copy(still) : still);
  }

  skyline(shooter: Shooter): Skyline | undefined {
    const kept = this.#keptFor(shooter, PATIENCE);
    return kept?.map && kept;
  }

  #keptFor(shooter: Shooter, patience: number): StillShadows | undefined {
    const { weapon, pivot, orientation, velocity, sideways } = shooter;
    const { revision } = this.#field.scene.broadPhase;
    if (!velocity.isZero()) return undefined;
    const kept = this.#kept.get(weapon) ?? new StillShadows(this.#survey);
    const ahead = orientation.rotate(this.#ahead.set(1, 0, 1));
    if (
      kept.revision !== revision ||
      kept.sideways !== sideways ||
      !kept.pivot.equals(pivot) ||
      !kept.ahead.equals(ahead)
    ) {
      Object.assign(kept, { revision, sideways, asked: 0, map: undefined }).pivot.copy(pivot);
      kept.ahead.copy(ahead);
      this.#kept.set(weapon, kept);
    } else if (!kept.map && ++kept.asked >= patience + (patience > 1 ? Math.abs(pivot.x | 0) % patience : 0)) {
      kept.map = new DepthMap();
      this.#survey.begin(shooter, STILL, kept.map).shadeDeadZone().castToRange();
    }
    return kept;
  }
}
