import type { Visitor } from "../bodies/body-tree.js";
import type { Filter } from "../bodies/caster.js";
import type { Collider } from "../bodies/collider.js";
import { EVERYTHING } from "../bodies/teams.js";
import { BodyList, type BodyView, FrozenView } from "../bodies/view.js";
import { SweptBall } from "../collision/parabola.js";
import { Placement } from "../collision/placement.js";
import { Probe } from "../collision/probe.js";
import { Sweep } from "../collision/sweep.js";
import type { Environment } from "../flight/environment.js";
import { givesCover } from "../flight/fuse.js";
import type { Dimensions } from "../math/space.js";
import { Vec } from "../math/vec.js";
import { LineOfSight } from "./line-of-sight.js";

/** A ball in the world at one moment. */
export interface Sphere {
  readonly position: Vec;
  readonly radius: number;
  readonly view: BodyView;
  /** Seconds into the view. */
  readonly time: number;
  /** The layers that it reaches and that give cover, and the bodies that do neither. */
  readonly mask: number;
  readonly ignored: readonly Collider[];
  /** Nothing is wanted unless it reaches one of these. */
  readonly needs?: Filter | undefined;
}

/** A body that a ball touches. */
export interface Reached {
  readonly body: Collider;
  readonly point: Vec;
  readonly primitive: number;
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
  readonly #dimensions: Dimensions;
  readonly #lineOfSight: LineOfSight;
  readonly #frozen = new FrozenView();
  readonly #ball = new SweptBall();
  readonly #sweep = new Sweep();
  readonly #placement = new Placement();
  readonly #probe = new Probe();
  constructor(space: Environment["space"]) {
    this.#dimensions = space.dimensions;
    this.#lineOfSight = new LineOfSight(space);
  }

  /** Nearest first. A shield is reached only from outside, unless `isAnySide` is set. */
  reach({ position, radius, view, time, mask, ignored, needs }: Sphere, isAnySide = false): Reached[] {
    const ball = this.#ball.line(position, position);
    ball.radius = radius;
    const { bodies, count } = new BodyList().gather(this.#frozen.set(view, time), this.#probe.cover(ball), EVERYTHING);
    if (needs && !bodies.some(needs)) return [];
    const reached: Reached[] = [];
    for (let index = 0; index < count; index++) {
      const body = bodies[index];
      if ((body.layer & mask) === 0 || ignored.includes(body.original)) continue;
      const touch = isAnySide || !this.#isShieldRound(body, position) ? this.#touch(body, position, radius) : undefined;
      if (touch) reached.push(touch);
    }
    return reached.length < 2 ? reached : reached.sort((a, b) => a.distance - b.distance || a.body.id - b.body.id);
  }

  /** Returns the test of whether scenery hides all of a body that is in reach. */
  cover(sphere: Sphere, reached: readonly Reached[]): (one: Reached) => boolean {
    const { view, time, mask, ignored } = sphere;
    const hides: Filter = (body) => givesCover(body, mask) || (body.oneWay === true && (body.layer & mask) !== 0);
    const isCover: Filter = (body) => hides(body) && !ignored.includes(body.original);
    const sources = this.#sources(
      sphere.position,
      reached.filter(({ body }) => isCover(body)),
    );
    return ({ body, point, distance }) => {
      const others = new FrozenView().set(coverFor(body, view, isCover), time);
      const shows = (from: Vec): boolean => !this.#lineOfSight.blocker(from, point, others);
      const showsAny = (from: Vec): boolean =>
        this.#lineOfSight.showsAny({ from, body, radius: sphere.radius, view: others });
      return distance > 0 && !sources.some(shows) && !sources.some(showsAny);
    };
  }

  #touch(body: Collider, position: Vec, radius: number): Reached | undefined {
    const placement = this.#frozen.place(body, this.#placement);
    placement.oneWay = undefined;
    if (!this.#sweep.against(this.#ball, placement)) return undefined;
    const { hit } = this.#sweep;
    const { isThin } = placement.surface;
    // On a thin surface the hit's own point leans to one side, so the true one is needed to tell sides apart.
    const point = isThin ? placement.start.toWorld(hit.localPoint.clone()) : hit.point.clone();
    const height = position.clone().subtract(point).dot(hit.normal);
    const isOff = Math.abs(height) > 2 * Number.EPSILON * (position.length() + hit.localPoint.length());
    const side = isThin && isOff ? hit.normal.clone().scale(Math.sign(height)) : undefined;
    return { body, point, side, primitive: hit.primitive, distance: Math.min(radius, point.distanceTo(position)) };
  }

  #isShieldRound(body: Collider, position: Vec): boolean {
    if (body.oneWay !== true) return false;
    const placement = this.#frozen.place(body, this.#placement);
    return this.#around(position).every((source) => placement.contains(source));
  }

  /** Where it spreads from. A blast on a wall, as a shell's usually is, spreads from just off the wall. */
  #sources(position: Vec, cover: readonly Reached[]): Vec[] {
    const walls = cover.filter(({ distance }) => distance < hairAt(position) / 16);
    if (walls.length === 0) return [position];
    const isOutside = (source: Vec, { body, side }: Reached): boolean =>
      side
        ? side.dot(source.clone().subtract(position)) > 0
        : !(body.oneWay && this.#frozen.place(body, this.#placement).contains(source));
    return this.#around(position).filter((source) => walls.every((wall) => isOutside(source, wall)));
  }

  #around(position: Vec): Vec[] {
    const isFlat = this.#dimensions === 2;
    return SKEW.slice(0, isFlat ? 4 : 8).map(({ x, y, z }) =>
      new Vec()
        .set(x, y, isFlat ? 0 : z)
        .scale(hairAt(position))
        .add(position),
    );
  }
}

function hairAt(position: Vec): number {
  return 1e-6 + 1e-12 * position.length();
}

/** A view that shows only what can cover one body. */
function coverFor(body: Collider, view: BodyView, isCover: Filter): BodyView {
  return {
    search: (probe: Probe, kinds: number, visitor: Visitor): void =>
      view.search(probe, kinds, { visit: (other) => other !== body && isCover(other) && visitor.visit(other) }),
    place: (other: Collider, out: Placement): Placement => view.place(other, out),
  };
}
