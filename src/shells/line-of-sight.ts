import { Caster } from "../bodies/caster.js";
import type { Collider } from "../bodies/collider.js";
import { COVER, SCENERY } from "../bodies/teams.js";
import type { BodyView } from "../bodies/view.js";
import { SweptBall } from "../collision/parabola.js";
import { Placement } from "../collision/placement.js";
import { Sweep } from "../collision/sweep.js";
import type { SamplingRules, Sight } from "../flight/sight.js";
import type { Vec } from "../math/vec.js";

/** Finds whether any of a body can be seen from a point. */
export class LineOfSight {
  readonly #rules: SamplingRules;
  readonly #caster = new Caster();
  readonly #sweep = new Sweep();
  readonly #ray = new SweptBall();
  readonly #target = new Placement();

  constructor(rules: SamplingRules) {
    this.#rules = rules;
  }

  /** What lies between two points, other than at the very end. */
  blocker(from: Vec, to: Vec, view: BodyView): Collider | undefined {
    const caster = this.#caster;
    const body = caster.cast(caster.line(from, to), view, SCENERY | COVER, () => true);
    return caster.hit.age > 1 - 1e-9 ? undefined : body;
  }

  showsAny(sight: Sight): boolean {
    const { from, body, radius, view } = sight;
    view.place(body, this.#target);
    // Bare points have no outline, so a ray needs some width to find them.
    this.#ray.radius = body.isPointsOnly ? 1e-9 * radius : 0;
    for (const direction of this.#rules.raysAt(sight, this.#target, (end) => this.blocker(from, end, view))) {
      const end = direction.normalize().scale(radius).add(from);
      const reaches = this.#sweep.against(this.#ray.line(from, end), this.#target);
      if (reaches && !this.blocker(from, this.#sweep.hit.position, view)) return true;
    }
    return false;
  }
}
