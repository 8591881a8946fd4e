import type { Motion } from "../collision/motion.js";
import type { Hit } from "../collision/sweep.js";
import { FASTEST_SPEED } from "../input/limits.js";
import { Vec } from "../math/vec.js";
import type { Shell } from "./shell.js";

/** A rebound that would rise less than this from the surface is too slow to leave it. */
const LOWEST_HOP = 0.001;

/** Works out how a shell comes off scenery. */
export class Rebound {
  readonly #velocity = new Vec();
  readonly #surfaceVelocity = new Vec();
  readonly #arm = new Vec();

  /** Returns false if the shell cannot leave the surface. */
  plan(shell: Shell, motion: Motion, hit: Hit): boolean {
    const { flight, clock } = shell.stretch;
    const { restitution } = shell.spec;
    const { normal } = hit;
    const { turnRate } = motion;
    const arm = this.#arm
      .copy(hit.point)
      .subtract(motion.start.position)
      .addScaled(motion.velocity, -(clock + hit.age));
    const surface = this.#surfaceVelocity.copy(motion.axis).cross(arm).scale(turnRate).add(motion.velocity);
    const relative = flight.velocityAt(hit.age, this.#velocity).subtract(surface);
    const speed = relative.length();
    const approach = -relative.dot(normal);
    const parting = approach * restitution;
    // Gravity presses it back, and so may a turning surface, by at most the Coriolis and centrifugal terms.
    const pressing = Math.max(0, -flight.gravity.dot(normal)) + turnRate * (2 * speed + turnRate * arm.length());
    if (hit.startedInside || parting <= 1e-12 * speed || parting * parting < 2 * pressing * LOWEST_HOP) return false;
    return (
      relative
        .addScaled(normal, approach + parting)
        .add(surface)
        .length() <=
      2 * FASTEST_SPEED
    );
  }

  /** Starts the planned flight. */
  apply(shell: Shell, hit: Hit, time: number): void {
    const { flight } = shell.stretch;
    // The clock cannot hold the exact moment, so the shell rides on the surface for the difference.
    flight.origin.copy(hit.position).addScaled(this.#surfaceVelocity, time - shell.launchedAt - hit.age);
    flight.velocity.copy(this.#velocity);
    shell.launchedAt = time;
    shell.rebounded = true;
    shell.spec.bounce--;
  }
}
