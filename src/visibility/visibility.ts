import { Shooter } from "../aiming/shooter.js";
import type { Environment } from "../flight/environment.js";
import type { Occlusion, OcclusionQuery } from "./occlusion-query.js";

/** Works out which of a crowd are worth a try. */
export class Visibility {
  readonly #occlusion: Occlusion;
  readonly #eye: Shooter;

  constructor(env: Environment, occlusion: Occlusion) {
    this.#occlusion = occlusion;
    this.#eye = env.scratch.add(new Shooter(env));
  }

  /** Whether being hidden proves that the gun has no shot at an enemy. Otherwise a hidden enemy only waits longer. */
  isProof({ isStraight, weapon, env }: Shooter): boolean {
    return isStraight && !weapon.indirect && weapon.shell.minSpeed === undefined && !env.resolveHit;
  }

  /** What is hidden from the gun: from its own shots if `isProof`, and otherwise from a plain line of sight. */
  around(shooter: Shooter): OcclusionQuery {
    if (this.isProof(shooter)) return this.#occlusion.around(shooter, false);
    const { weapon, source, env, now } = shooter;
    const eye = this.#eye.arm(weapon.lineOfSight(), source);
    eye.now = now;
    eye.present.set(env.scene.present, now - env.scene.start);
    eye.pivot.copy(shooter.pivot);
    eye.orientation.copy(shooter.orientation);
    eye.velocity.copy(shooter.velocity);
    return this.#occlusion.around(eye, true);
  }

  /** What cached shadows already show to be hidden from a quick try, if the gun has any. */
  kept(shooter: Shooter): OcclusionQuery | undefined {
    return shooter.isStraight && !shooter.env.resolveHit ? this.#occlusion.kept?.(shooter) : undefined;
  }
}
