import type { Motion } from "../collision/motion.js";
import { atan2 } from "../math/trig.js";
import { Vec } from "../math/vec.js";
import type { Emplacement } from "../turrets/emplacement.js";
import type { Edge } from "./edge.js";

/**
 * Works out which bearings send a straight shell into an edge of a moving body, and when it gets there.
 *
 * In the body's frame the shell is a ray, so the edge is bounded by the two rays that pass its ends at the shell's
 * radius. A ray d in that frame comes from the bearing u with speed·u − velocity = λ·d, for some λ above 0.
 */
export class Silhouette {
  /** Radians from the reference direction, going up from `from` and maybe on round through π. */
  from = 0;
  to = 0;
  /** Bounds on the seconds that the shell takes to reach the edge, counted as if it left from the pivot. */
  soonest = 0;
  latest = 0;
  /** False if the edge is too near the barrel, or its body too fast, for the rest to hold. */
  isSound = true;

  /** In the body's frame: where rays start, the reference direction, and the body's velocity relative to the shell's launch. */
  readonly origin = new Vec();
  /** How far from `origin` a shell may really start. */
  clearance = 0;
  readonly #reference = new Vec();
  readonly #velocity = new Vec();
  #pace = 0;
  #speed = 0;
  #sideways = 0;
  readonly #rightmost = new Vec();
  readonly #leftmost = new Vec();
  readonly #other = new Vec();

  /** `reference` is the unit vector, in the world, that bearings are measured from. */
  face({ pivot, carried, gun }: Emplacement, reference: Vec, { start, velocity }: Motion): void {
    const relative = this.#velocity.copy(velocity).subtract(carried);
    // A shell from the muzzle is one that left the pivot earlier, when the body was further back.
    start.toLocal(this.origin.copy(pivot).addScaled(relative, gun.barrelLength / gun.speed));
    start.orientation.unrotate(relative);
    start.orientation.unrotate(this.#reference.copy(reference));
    this.#pace = relative.length();
    this.#speed = gun.speed;
    this.#sideways = gun.sideways;
    this.clearance = gun.barrelLength * (1 + (2 * this.#pace) / gun.speed) + Math.abs(gun.sideways);
  }

  /** Fills in the times and `isSound`. */
  time({ a, b, thickness }: Edge, shellRadius: number): void {
    const radius = shellRadius + thickness;
    const ax = a.x - this.origin.x;
    const ay = a.y - this.origin.y;
    const dx = b.x - a.x;
    const dy = b.y - a.y;
    const foot = Math.min(1, Math.max(0, -(ax * dx + ay * dy) / (dx * dx + dy * dy || 1)));
    const nearest = Math.sqrt((ax + dx * foot) * (ax + dx * foot) + (ay + dy * foot) * (ay + dy * foot)) - radius;
    const furthest = Math.sqrt(Math.max(ax * ax + ay * ay, (ax + dx) * (ax + dx) + (ay + dy) * (ay + dy)));
    const offset = Math.abs(this.#sideways);
    this.isSound = nearest > this.clearance && this.#pace < this.#speed;
    this.soonest = (nearest - offset) / (this.#speed + this.#pace);
    this.latest = this.isSound ? (furthest + offset) / (this.#speed - this.#pace) : Infinity;
  }

  /** Fills in the bearings. */
  span({ a, b, thickness }: Edge, shellRadius: number): void {
    const radius = shellRadius + thickness;
    const other = this.#other;
    const low = this.#tangent(a, radius, this.#rightmost);
    this.#tangent(b, radius, other);
    if (low.x * other.y - low.y * other.x < 0) low.copy(other);
    const high = this.#tangent(a, -radius, this.#leftmost);
    this.#tangent(b, -radius, other);
    if (high.x * other.y - high.y * other.x > 0) high.copy(other);
    this.from = this.#bearingOf(low, 1);
    this.to = this.#bearingOf(high, 1);
    // Seen end-on, rounding may swap the two; that is no span of a whole turn.
    if (this.to < this.from && this.to > this.from - 1e-9) this.to = this.from;
  }

  /** Adds the bearing that passes a point at a distance, on its lower side if that is positive. */
  addBearingsPast(point: Vec, distance: number, out: number[]): void {
    const ray = this.#tangent(point, distance, this.#other);
    out.push(this.#bearingOf(ray, 1));
    // A body that outruns the shell can also be met along the same ray by a shot that it overtakes.
    if (this.#pace >= this.#speed) out.push(this.#bearingOf(ray, -1));
  }

  #tangent(point: Vec, distance: number, out: Vec): Vec {
    const x = point.x - this.origin.x;
    const y = point.y - this.origin.y;
    const lengthSquared = x * x + y * y || 1;
    // A barrel's offset is square to the bearing, which is not quite the ray when the body moves.
    const drift = (this.#velocity.x * y - this.#velocity.y * x) / this.#speed;
    const miss =
      distance + (this.#sideways && this.#sideways * Math.sqrt(Math.max(0, 1 - (drift * drift) / lengthSquared)));
    const along = Math.sqrt(Math.max(0, lengthSquared - miss * miss));
    out.x = (x * along + y * miss) / lengthSquared;
    out.y = (y * along - x * miss) / lengthSquared;
    return out;
  }

  #bearingOf(ray: Vec, root: 1 | -1): number {
    const velocity = this.#velocity;
    const reference = this.#reference;
    const across = velocity.x * ray.y - velocity.y * ray.x;
    const along =
      root * Math.sqrt(Math.max(0, this.#speed * this.#speed - across * across)) -
      (velocity.x * ray.x + velocity.y * ray.y);
    const x = along * ray.x + velocity.x;
    const y = along * ray.y + velocity.y;
    return atan2(reference.x * y - reference.y * x, reference.x * x + reference.y * y);
  }
}
