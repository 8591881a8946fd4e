import { EVERYTHING, SCENERY } from "../collision/broad-phase.js";
import { Caster } from "../collision/caster.js";
import { type Collider, Found } from "../collision/collider.js";
import { Stretch } from "../collision/flight.js";
import { Probe } from "../collision/probe.js";
import { Sweep } from "../collision/sweep.js";
import { Vec, ZERO } from "../math/vec.js";
import { Aiming } from "../turrets/aiming.js";
import { Gun } from "../turrets/gun.js";
import { Plan } from "../turrets/plan.js";
import { Sight } from "../turrets/sight.js";
import type { Engine } from "./engine.js";

export interface Reached {
  readonly body: Collider;
  readonly point: Vec;
  readonly distance: number;
  /** For a two-sided surface, the normal on the blast's side, unless it is dead on the surface. */
  readonly side: Vec | undefined;
}

/** Directions that run along no usual wall, so that at least one leads away from any wall or corner. */
const SKEW = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) =>
  new Vec().set(bits & 1 ? 0.8 : -0.8, bits & 2 ? 0.6 : -0.6, bits & 4 ? 0.5 : -0.5),
);

/** Finds the bodies that a blast reaches, and whether they are in cover. */
export class Blast {
  readonly #engine: Engine;
  readonly #caster: Caster;
  readonly #sight: Sight;
  readonly #aiming: Aiming;
  readonly #ball = new Stretch();
  readonly #sweep = new Sweep();
  readonly #probe = new Probe();
  readonly #found = new Found();
  /** A body is exposed if a gun at the blast, with the blast's reach, could hit it. */
  readonly #gun = new Gun();
  readonly #plan = new Plan();

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#caster = new Caster(engine.scene.broadPhase);
    this.#sight = new Sight(engine.scene, engine.rules, ZERO);
    this.#sight.instant = true;
    this.#aiming = new Aiming(this.#sight, engine.rules.createSearch(this.#sight));
    this.#gun.lead = false;
  }

  /** Nearest first. */
  reach(position: Vec, radius: number, mask: number): Reached[] {
    const ball = this.#ball.line(position, position);
    ball.radius = radius;
    const near = this.#engine.scene.broadPhase.collect(this.#probe.cover(ball), EVERYTHING, this.#found).toArray();
    return near
      .flatMap((body) => ((body.layer & mask) === 0 ? [] : this.#touch(body, position, radius)))
      .sort((a, b) => a.distance - b.distance || a.body.serial - b.body.serial);
  }

  #touch(body: Collider, position: Vec, radius: number): Reached[] {
    const figure = this.#caster.forecast.frozen(body);
    if (!this.#sweep.against(this.#ball, figure)) return [];
    const { hit } = this.#sweep;
    const { isThin } = figure.surface;
    // On a thin surface the hit's own point leans to one side, so the true one is needed to tell sides apart.
    const point = isThin ? figure.start.toWorld(hit.localPoint.clone()) : hit.point.clone();
    const height = position.clone().subtract(point).dot(hit.normal);
    const isOff = Math.abs(height) > 2 * Number.EPSILON * (position.length() + hit.localPoint.length());
    const side = isThin && isOff ? hit.normal.clone().scale(Math.sign(height)) : undefined;
    return [{ body, point, side, distance: Math.min(radius, point.distanceTo(position)) }];
  }

  /** Where it spreads from. A blast on a wall, as a shell's usually is, spreads from just off the wall. */
  sources(position: Vec, reached: readonly Reached[]): Vec[] {
    const hair = 1e-6 + 1e-12 * position.length();
    const walls = reached.filter(({ body, distance }) => body.team === undefined && distance < hair / 16);
    if (walls.length === 0) return [position];
    const flat = this.#engine.rules.dimensions === 2;
    return SKEW.slice(0, flat ? 4 : 8)
      .map(({ x, y, z }) => new Vec().set(x, y, flat ? 0 : z))
      .filter((direction) => walls.every(({ side }) => !side || side.dot(direction) > 0))
      .map((direction) => direction.scale(hair).add(position));
  }

  isCovered({ body, point }: Reached, sources: readonly Vec[], radius: number, mask: number): boolean {
    const caster = this.#caster;
    const gun = this.#gun;
    const isCover = (other: Collider): boolean => other !== body && (other.layer & mask) !== 0;
    if (sources.some((source) => !caster.cast(source, point, 0, SCENERY, isCover) || caster.first.hit.age > 1 - 1e-9)) {
      return false;
    }
    gun.range = radius;
    gun.speed = radius || 1;
    gun.shell.mask = mask;
    // Bare points have no outline, so they need a shell of some size to find them.
    gun.shell.radius = gun.shell.reach = body.geometry.bare ? 1e-9 * radius : 0;
    return !sources.some((source) => {
      gun.position.copy(source);
      this.#sight.place(gun, 0);
      return this.#aiming.plan(body, this.#plan);
    });
  }
}
