import { SCENERY, TEAMED } from "../collision/broad-phase.js";
import { type Collider, Found } from "../collision/collider.js";
import { Stretch } from "../collision/flight.js";
import { Probe } from "../collision/probe.js";
import { Sweep } from "../collision/sweep.js";
import { Vec } from "../math/vec.js";
import type { Sight } from "./sight.js";
import type { Lay } from "./traverse.js";

/** Thin cones that together cover a spread of 1: where each points, and how wide they are. */
interface Cover {
  readonly errors: readonly (readonly [toRight: number, upward: number])[];
  readonly width: number;
}

const ONE_SHOT: Cover = { errors: [[0, 0]], width: 0 };
const FAN: Cover = { errors: Array.from({ length: 65 }, (_, step) => [step / 32 - 1, 0]), width: 1 / 64 };
/** A square grid, with the points outside the disc drawn in to its rim. */
const DISC: Cover = {
  errors: Array.from({ length: 169 }, (_, step) => {
    const toRight = (step % 13) / 6 - 1;
    const upward = Math.floor(step / 13) / 6 - 1;
    const beyond = Math.max(1, Math.sqrt(toRight * toRight + upward * upward));
    return [toRight / beyond, upward / beyond];
  }),
  width: 0.12,
};

/** Looks for an ally that a stray or piercing shell could hit. */
export class Allies {
  readonly #sight: Sight;
  readonly #shot = new Stretch();
  readonly #sweep = new Sweep();
  readonly #probe = new Probe();
  readonly #allies = new Found();
  readonly #scenery = new Found();
  readonly #velocity = new Vec();

  constructor(sight: Sight) {
    this.#sight = sight;
  }

  /** The shot along `lay` itself is known to reach the target. */
  endangered(lay: Lay): Collider | undefined {
    const sight = this.#sight;
    const { emplacement, lifetime } = sight;
    const { spread, shell, speed } = emplacement.gun;
    if (spread === 0 && shell.pierce === 0) return undefined;
    const shot = this.#shot;
    const cover = spread === 0 ? ONE_SHOT : emplacement.space.dimensions === 2 ? FAN : DISC;
    emplacement.launch(lay, shot.flight);
    shot.until = lifetime;
    shot.radius = shell.radius + spread * speed * lifetime;
    this.#probe.cover(shot).horizon = lifetime;
    const { bodies, count } = sight.scene.broadPhase.collect(this.#probe, TEAMED, this.#allies);

    for (let index = 0; index < count; index++) {
      const ally = bodies[index];
      if (!sight.obstructs(ally)) continue;
      emplacement.deflect(shot.flight, 0, 0);
      if (!this.#coneTouches(ally, spread)) continue;
      for (const [toRight, upward] of cover.errors) {
        emplacement.deflect(shot.flight, toRight * spread, upward * spread);
        if (this.#coneTouches(ally, cover.width * spread) && !this.#isStoppedBy(this.#sweep.hit.age)) return ally;
      }
    }
    return undefined;
  }

  /** Sweeps with the cone's width at its far end, and again with its width just past the ally. */
  #coneTouches(ally: Collider, halfAngle: number): boolean {
    const { lifetime, emplacement } = this.#sight;
    const { shell, speed } = emplacement.gun;
    const growth = halfAngle * speed;
    let until = lifetime;
    for (let round = 0; round < 3; round++) {
      const radius = shell.radius + growth * until;
      if (!this.#touches(ally, radius, until)) return false;
      const { age } = this.#sweep.hit;
      const closing = this.#shot.flight
        .velocityAt(age, this.#velocity)
        .subtract(this.#sight.motionOf(ally).velocity)
        .length();
      until = Math.min(until, age + (2.5 * (ally.geometry.radius + radius)) / closing);
    }
    return true;
  }

  /** Whether the target or scenery takes the shell before it is so old. */
  #isStoppedBy(age: number): boolean {
    const sight = this.#sight;
    const { radius, pierce } = sight.emplacement.gun.shell;
    if (pierce === 0 && this.#touches(sight.target, radius, age)) return true;
    this.#shot.radius = radius;
    this.#shot.until = age;
    this.#probe.cover(this.#shot).horizon = age;
    return sight.scene.broadPhase
      .collect(this.#probe, SCENERY, this.#scenery)
      .toArray()
      .some((body) => sight.obstructs(body) && this.#touches(body, radius, age));
  }

  #touches(body: Collider, radius: number, until: number): boolean {
    this.#shot.radius = radius;
    this.#shot.until = until;
    return this.#sweep.against(this.#shot, this.#sight.motionOf(body));
  }
}
