import type { Visitor } from "../bodies/body-tree.js";
import type { Collider } from "../bodies/collider.js";
import type { Scene } from "../bodies/scene.js";
import type { BodyView } from "../bodies/view.js";
import { Motion } from "../collision/motion.js";
import type { Placement } from "../collision/placement.js";
import type { Probe } from "../collision/probe.js";
import { Vec } from "../math/vec.js";
import type { Forecaster } from "./forecaster.js";
import { addSpin } from "./spin.js";

/** The bodies as a shell that is fired now will find them: each heads for where it will be as the shell passes. */
export class ForecastView implements BodyView {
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
    const { position } = this.#freeze(body, out).start;
    if (body.maxSpeed === 0) return out;
    const flight = position.distanceTo(this.#origin) / this.#speed;
    if (body.isSpinForecast) return this.placeTurning(body, flight, out);
    const forecaster = this.#forecaster;
    const { velocity } = out;
    forecaster.velocityOf(body, position, this.#now, flight, velocity);
    if (!forecaster.isSteady(body, this.#now)) {
      const passing = this.#place.copy(position).addScaled(velocity, flight).distanceTo(this.#origin) / this.#speed;
      forecaster.velocityOf(body, position, this.#now, passing, velocity, flight);
    }
    capSpeed(velocity, body);
    return out;
  }

  /** The motion of a body that turns steadily, or rides on one that does, for a shell that flies so many seconds. */
  placeTurning(body: Collider, flight: number, out: Placement): Placement {
    const links: Motion[] = [];
    for (let link: Collider | undefined = body; link; link = link.parent) {
      const motion = addSpin(link, this.#scene.start, new Motion());
      motion.start.copy(this.#freeze(link, out).start);
      // Each link but the first is in the frame of the one before.
      if (links.length > 0) links[0].start.relativeTo(motion.start);
      links.unshift(motion);
    }
    const [{ start, velocity }] = links;
    capSpeed(this.#forecaster.velocityOf(body.assembly, start.position, this.#now, flight, velocity), body.assembly);
    this.#freeze(body, out);
    return links.length > 1 ? out.orbit(links) : out.copy(links[0]);
  }

  #freeze(body: Collider, out: Placement): Placement {
    return body.load(out).freeze(this.#now - this.#scene.start);
  }
}

/** Searches allow for no more than a body's `maxSpeed`. */
function capSpeed(velocity: Vec, { maxSpeed }: Collider): void {
  const speed = velocity.largest();
  if (speed > maxSpeed) velocity.scale(maxSpeed / speed);
}
