import type { Collider } from "./collider.js";
import { Figure } from "./figure.js";
import { Pose } from "./motion.js";

/** The bodies as they stand at one moment of a step, supposing that from then on they keep their velocity. */
export class Forecast {
  /** Seconds into the step. */
  time = 0;
  /** Seconds of keeping their velocity before the motion begins. */
  ahead = 0;
  readonly #figure = new Figure();
  readonly #pose = new Pose();

  /** The body keeping its velocity. Without `out`, it is good until the next call. */
  drifting(body: Collider, out = this.#figure): Figure {
    body.load(out);
    if (!body.moving) return out;
    const pose = this.#pose;
    const { position, orientation } = out.start;
    const { ahead } = this;
    pose.time = this.time;
    out.locate(pose);
    position.x = pose.position.x + out.drift.x * ahead;
    position.y = pose.position.y + out.drift.y * ahead;
    position.z = pose.position.z + out.drift.z * ahead;
    orientation.copy(pose.orientation);
    out.velocity.copy(out.drift);
    out.turnRate = 0;
    return out;
  }

  /** The body standing still. */
  frozen(body: Collider, out = this.#figure): Figure {
    this.drifting(body, out).velocity.set(0, 0, 0);
    return out;
  }
}
