import type { Visitor } from "../bodies/body-tree.js";
import type { Collider } from "../bodies/collider.js";
import type { Scene } from "../bodies/scene.js";
import type { View } from "../bodies/view.js";
import type { Placement } from "../collision/placement.js";
import type { Probe } from "../collision/probe.js";
import { Vec } from "../math/vec.js";
import type { Forecaster } from "./forecaster.js";

/** The bodies as a shell that is fired now will find them: each heads for where it will be as the shell passes. */
export class Future implements View {
  readonly #scene: Scene;
  readonly #forecaster: Forecaster;
  readonly #origin = new Vec();
  readonly #place = new Vec();
  #now = 0;
  #speed = 1;

  constructor(scene: Scene, forecaster: Forecaster) {
    this.#scene = scene;
    this.#forecaster = forecaster;
  }

  /** For a shell that leaves a point at a time on the world's clock, and gets away from it at about this speed. */
  set(now: number, origin: Vec, speed: number): this {
    this.#now = now;
    this.#origin.copy(origin);
    this.#speed = speed;
    return this;
  }

  search(probe: Probe, kinds: number, visitor: Visitor): void {
    this.#scene.broadPhase.tree.search(probe, kinds, visitor);
  }

  place(body: Collider, out: Placement): Placement {
    const { position } = body.load(out).freeze(this.#now - this.#scene.start).start;
    const { pace } = body;
    if (pace === 0) return out;
    const forecaster = this.#forecaster;
    const { velocity } = out;
    const flight = position.distanceTo(this.#origin) / this.#speed;
    forecaster.velocityOf(body, position, this.#now, flight, velocity);
    if (!forecaster.isSteady(body, this.#now)) {
      const passing = this.#place.copy(position).addScaled(velocity, flight).distanceTo(this.#origin) / this.#speed;
      forecaster.velocityOf(body, position, this.#now, passing, velocity, flight);
    }
    const speed = velocity.largest();
    // Searches allow for no more than its pace.
    if (speed > pace) velocity.scale(pace / speed);
    return out;
  }
}
