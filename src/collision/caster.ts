import type { Vec } from "../math/vec.js";
import { type BroadPhase, SCENERY } from "./broad-phase.js";
import { type Collider, Found } from "./collider.js";
import type { Figure } from "./figure.js";
import { Stretch } from "./flight.js";
import { Forecast } from "./forecast.js";
import { Probe } from "./probe.js";
import { Hit, Sweep } from "./sweep.js";

/** Keeps the earliest of the hits that it is offered. */
export class FirstHit {
  hit = new Hit();
  body: Collider | undefined;
  readonly sweep = new Sweep();

  reset(): void {
    this.body = undefined;
    this.sweep.limit = Infinity;
  }

  offer(stretch: Stretch, body: Collider, figure: Figure): void {
    const { sweep } = this;
    if (!sweep.against(stretch, figure)) return;
    if (this.body && sweep.hit.age === this.hit.age && body.serial > this.body.serial) return;
    this.body = body;
    const { hit } = sweep;
    sweep.hit = this.hit;
    sweep.limit = hit.age;
    this.hit = hit;
  }
}

/** Instant shots. A hit's age is its fraction of the line. */
export class Caster {
  readonly forecast = new Forecast();
  readonly first = new FirstHit();
  readonly #broadPhase: BroadPhase;
  readonly #line = new Stretch();
  readonly #probe = new Probe();
  readonly #found = new Found();

  constructor(broadPhase: BroadPhase) {
    this.#broadPhase = broadPhase;
  }

  /** The first of the wanted bodies that passes `accepts`, with the details in `first.hit`. */
  cast(from: Vec, to: Vec, radius: number, wanted: number, accepts: (body: Collider) => boolean): Collider | undefined {
    const line = this.#line.line(from, to);
    line.radius = radius;
    this.#probe.cover(line).horizon = this.forecast.ahead;
    const { bodies, count } = this.#broadPhase.collect(this.#probe, wanted, this.#found);
    this.first.reset();
    for (let index = 0; index < count; index++) {
      const body = bodies[index];
      if (accepts(body)) this.first.offer(line, body, this.forecast.frozen(body));
    }
    return this.first.body;
  }

  /** The scenery, if any, that hides the point of a hit from the shell. A fuse does not sense through it. */
  screen(hit: Hit, mask: number, owner: Collider | undefined): Collider | undefined {
    const body = this.cast(
      hit.position,
      hit.point,
      0,
      SCENERY,
      (other) => (other.layer & mask) !== 0 && other !== owner,
    );
    // Ground that the target merely stands on does not hide it.
    return this.first.hit.age < 1 - 1e-9 ? body : undefined;
  }
}
