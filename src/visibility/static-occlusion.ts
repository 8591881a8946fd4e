import type { GunSpec } from "../aiming/gun-spec.js";
import type { Shooter } from "../aiming/shooter.js";
import { STILL_SCENERY } from "../bodies/teams.js";
import type { Environment } from "../flight/environment.js";
import { assign } from "../math/assign.js";
import { Vec } from "../math/vec.js";
import { DepthMap } from "./depth-map.js";
import type { Occlusion, OcclusionQuery } from "./occlusion-query.js";
import { ShadowOcclusion } from "./shadow-occlusion.js";

/** How often a gun with few enemies must ask from the same place before it is worth casting all round it. */
const ASKS_BEFORE_KEEPING = 8;

/** The shadows of the still scenery round one gun, and the values that they were worked out from. */
class StillShadows {
  revision = -1;
  readonly pivot = new Vec();
  readonly ahead = new Vec();
  sideways = 0;
  asked = 0;
  map: DepthMap | undefined;
}

/** Keeps the shadows that do not change for each gun that stands still, so that a query casts only the others. */
export class StaticOcclusion implements Occlusion {
  readonly #env: Environment;
  readonly #occlusion: ShadowOcclusion;
  readonly #working = new DepthMap();
  readonly #kept = new WeakMap<GunSpec, StillShadows>();
  readonly #ahead = new Vec();

  constructor(env: Environment) {
    this.#env = env;
    this.#occlusion = new ShadowOcclusion(env);
  }

  around(shooter: Shooter): OcclusionQuery {
    const still = this.#keptFor(shooter, 1)?.map;
    if (!still)
      return this.#occlusion.begin(shooter, shooter.obstacles, this.#working.clear()).shadeDeadZone().narrow();
    const others = shooter.obstacles & ~STILL_SCENERY;
    const hasOthers = this.#env.scene.broadPhase.tree.listRoots(others, []) > 0;
    return hasOthers
      ? this.#occlusion.begin(shooter, others, this.#working.copy(still)).narrow()
      : this.#occlusion.begin(shooter, 0, still);
  }

  kept(shooter: Shooter): OcclusionQuery | undefined {
    const still = this.#keptFor(shooter, ASKS_BEFORE_KEEPING)?.map;
    return still && this.#occlusion.begin(shooter, 0, still);
  }

  #keptFor(shooter: Shooter, patience: number): StillShadows | undefined {
    const { weapon, pivot, orientation, velocity, sideways } = shooter;
    const { revision } = this.#env.scene.broadPhase;
    if (!velocity.isZero()) return undefined;
    const kept = this.#kept.get(weapon) ?? new StillShadows();
    const ahead = orientation.rotate(this.#ahead.set(1, 0, 1));
    if (
      kept.revision !== revision ||
      kept.sideways !== sideways ||
      !kept.pivot.equals(pivot) ||
      !kept.ahead.equals(ahead)
    ) {
      assign(kept, { revision, sideways, asked: 0, map: undefined }).pivot.copy(pivot);
      kept.ahead.copy(ahead);
      this.#kept.set(weapon, kept);
    } else if (!kept.map && ++kept.asked >= patience + (patience > 1 ? Math.abs(pivot.x | 0) % patience : 0)) {
      kept.map = new DepthMap();
      this.#occlusion.begin(shooter, STILL_SCENERY, kept.map).shadeDeadZone().castToRange();
    }
    return kept;
  }
}
