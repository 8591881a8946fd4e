import { Caster, type Filter } from "../bodies/caster.js";
import type { Collider } from "../bodies/collider.js";
import type { BodyView } from "../bodies/view.js";
import { NO_WALLS } from "../collision/parabola.js";
import { ageInside, withPiercedWall } from "../collision/piercing.js";
import type { Hit } from "../collision/sweep.js";
import { castWork, MESH_WORK } from "../flight/work.js";
import type { Shooter } from "./shooter.js";
import type { Trajectory } from "./trajectory.js";

/** Trial shots need less precision than real ones, and there are many more of them. */
export const TRIAL_SAG = 1e-7;

/** A shot that would have to pierce more walls than this counts as blocked. */
const MOST_WALLS_PASSED = 32;

/** Which bodies a trial shot must not touch, and where they will be. */
export interface Obstacles {
  readonly view: BodyView;
  readonly kinds: number;
  readonly accepts: Filter;
  /** The target's root. A shell that pierces any part of the target passes all of it, so that counts as blocked. */
  readonly goal?: Collider;
}

/** Finds the first obstacle that stops a trial shot. It flies on through those that the game's rules let it. */
export class ObstacleFinder {
  /** The shell's age at the last obstacle that was found. */
  age = 0;
  /** How many obstacles the last shot went through. */
  passed = 0;
  readonly #caster = new Caster();

  constructor(tolerance = TRIAL_SAG) {
    this.#caster.sweep.tolerance = tolerance;
  }

  get hit(): Hit {
    return this.#caster.hit;
  }

  find(
    { env, weapon, source }: Shooter,
    flight: Trajectory,
    obstacles: Obstacles,
    until: number,
  ): Collider | undefined {
    const caster = this.#caster;
    const { view, kinds, goal } = obstacles;
    let { accepts } = obstacles;
    let pierced = NO_WALLS;
    this.passed = 0;
    for (let index = 0; ; index++) {
      const ball = flight.segment(index, weapon.shell.radius, 0, until);
      if (!ball) return undefined;
      ball.piercedAge = 0;
      for (; ; this.passed++) {
        ball.pierced = pierced;
        const body = caster.cast(ball, view, kinds, accepts);
        env.work += castWork(ball, body ? caster.hit.age : ball.until) + (body?.convex === false ? MESH_WORK : 0);
        if (!body) break;
        this.age = ball.clock + caster.hit.age;
        if (!env.resolveHit || this.passed === MOST_WALLS_PASSED || source.owns(body)) return body;
        const { outcome } = flight.foresee(ball, body, caster.hit);
        const before = accepts;
        if (outcome === "ignore") {
          accepts = (other) => other !== body && before(other);
        } else if (outcome !== "pierce" || source.isFriend(body)) {
          return body;
        } else if (body.team === undefined) {
          pierced = withPiercedWall(pierced, body.id, caster.hit);
          ball.piercedAge = ageInside(ball, caster.hit.age);
        } else {
          if (body.root === goal) return body;
          accepts = (other) => other.root !== body.root && before(other);
        }
      }
    }
  }
}
