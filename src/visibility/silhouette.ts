import type { Shooter } from "../aiming/shooter.js";
import { hasAlliesToSpare } from "../aiming/spread-cone.js";
import type { Collider } from "../bodies/collider.js";
import type { Edge } from "../collision/edge.js";
import type { Motion } from "../collision/motion.js";
import { assign } from "../math/assign.js";
import { atan2, FULL_TURN } from "../math/trig.js";
import { Vec } from "../math/vec.js";

/** A shell that strays may also graze, so an ally's shadow is a little wider than the spread. */
const SPREAD_MARGIN = 1.04;

/** An edge as a gun sees it: from where its shots start, with x along bearing 0. */
export class Segment {
  ax = 0;
  ay = 0;
  bx = 0;
  by = 0;
  thickness = 0;

  half(which: 0 | 1): Segment {
    const half: Segment = Object.assign(new Segment(), this);
    const [x, y] = [(this.ax + this.bx) / 2, (this.ay + this.by) / 2];
    return assign(half, which === 0 ? { bx: x, by: y } : { ax: x, ay: y });
  }
}

/**
 * Works out which bearings send a straight shell into an edge of a moving body, and when it gets there.
 *
 * Seen from the body the shell is a ray, so the edge is bounded by the two rays that pass its ends at the shell's
 * radius. A ray d comes from the bearing u with speed·u − velocity = λ·d, for some λ above 0.
 */
export class Silhouette {
  /** Radians, going up from `from` and maybe on round through π. */
  from = 0;
  to = 0;
  /** Bounds on the seconds that the shell takes to reach the edge, counted as if it left from the pivot. */
  soonest = 0;
  latest = 0;
  /** The bearings and `soonest` hold. They do for a body that is faster than the shell only if it comes toward the gun. */
  hasSpan = true;
  /** `latest` holds too: the edge is out of the barrel's reach, and its body is slower than the shell. */
  isSound = true;
  /** The least speed at which a shell gains on the body. */
  slowest = 0;
  /** Where rays start, in the body's frame, and how far from there a shell may really start. */
  readonly origin = new Vec();
  clearance = 0;

  #shooter!: Shooter;
  #speed = 0;
  #sideways = 0;
  /** Bearings 0 and π/2, in the world and in the body's frame. */
  readonly #ahead = new Vec();
  readonly #aside = new Vec();
  readonly #localAhead = new Vec();
  readonly #localAside = new Vec();
  /** The body's velocity, less the velocity that the shell inherits. */
  readonly #velocity = new Vec();
  #relativeSpeed = 0;
  readonly #segment = new Segment();
  readonly #rightmost = new Vec();
  readonly #leftmost = new Vec();
  readonly #other = new Vec();

  /** `to`, taken on past π where that makes it no less than `from`. */
  get end(): number {
    return this.to < this.from ? this.to + FULL_TURN : this.to;
  }

  /** Measures bearings from `ahead` toward `aside`, with the barrel so far toward `aside` when it points ahead. */
  begin(shooter: Shooter, ahead: Vec, aside: Vec, sideways: number): void {
    this.#shooter = shooter;
    this.#speed = shooter.weapon.speed;
    this.#sideways = sideways;
    this.#ahead.copy(ahead);
    this.#aside.copy(aside);
  }

  face({ start, velocity }: Motion): void {
    const { pivot, inherited, weapon } = this.#shooter;
    const relative = this.#other.copy(velocity).subtract(inherited);
    // A shell from the muzzle is one that left the pivot earlier, when the body was further back.
    start.toLocal(this.origin.copy(pivot).addScaled(relative, weapon.barrelLength / weapon.speed));
    start.orientation.unrotate(this.#localAhead.copy(this.#ahead));
    start.orientation.unrotate(this.#localAside.copy(this.#aside));
    this.#velocity.set(relative.dot(this.#ahead), relative.dot(this.#aside), 0);
    this.#relativeSpeed = relative.length();
    this.slowest = weapon.speed - this.#relativeSpeed;
    this.clearance = weapon.barrelLength * (1 + (2 * this.#relativeSpeed) / weapon.speed) + Math.abs(this.#sideways);
  }

  /** An edge of the body that it faces. The result is good until the next call. */
  see({ a, b, thickness }: Edge): Segment {
    const segment = this.#segment;
    const { x, y } = this.origin;
    const ahead = this.#localAhead;
    const aside = this.#localAside;
    segment.ax = (a.x - x) * ahead.x + (a.y - y) * ahead.y;
    segment.ay = (a.x - x) * aside.x + (a.y - y) * aside.y;
    segment.bx = (b.x - x) * ahead.x + (b.y - y) * ahead.y;
    segment.by = (b.x - x) * aside.x + (b.y - y) * aside.y;
    segment.thickness = thickness;
    return segment;
  }

  /** Fills in the times and `isSound`. */
  time({ ax, ay, bx, by, thickness }: Segment, shellRadius: number): void {
    const dx = bx - ax;
    const dy = by - ay;
    const foot = Math.min(1, Math.max(0, -(ax * dx + ay * dy) / (dx * dx + dy * dy || 1)));
    const x = ax + dx * foot;
    const y = ay + dy * foot;
    const nearest = Math.sqrt(x * x + y * y) - shellRadius - thickness;
    const furthest = Math.sqrt(Math.max(ax * ax + ay * ay, bx * bx + by * by));
    const offset = Math.abs(this.#sideways);
    this.hasSpan = nearest > this.clearance;
    this.isSound = this.hasSpan && this.slowest > 0;
    this.soonest = (nearest - offset) / (this.#speed + this.#relativeSpeed);
    this.latest = this.isSound ? (furthest + offset) / this.slowest : Infinity;
  }

  /** Fills in the bearings. */
  span({ ax, ay, bx, by, thickness }: Segment, shellRadius: number): void {
    const radius = shellRadius + thickness;
    const other = this.#other;
    const low = this.#tangent(this.#rightmost.set(ax, ay, radius));
    this.#tangent(other.set(bx, by, radius));
    if (low.x * other.y - low.y * other.x < 0) low.copy(other);
    const high = this.#tangent(this.#leftmost.set(ax, ay, -radius));
    this.#tangent(other.set(bx, by, -radius));
    if (high.x * other.y - high.y * other.x > 0) high.copy(other);
    this.from = this.#bearingOf(low, 1);
    this.to = this.#bearingOf(high, 1);
    // Seen end-on, rounding may swap the two; that is no span of a whole turn.
    if (this.to < this.from && this.to > this.from - 1e-9) this.to = this.from;
  }

  /** Radians by which a body's shadow is widened, so that no stray shell hits an ally. */
  marginFor(body: Collider): number {
    const { source, weapon } = this.#shooter;
    return weapon.spread > 0 && source.isFriend(body) && hasAlliesToSpare(this.#shooter)
      ? SPREAD_MARGIN * weapon.spread
      : 0;
  }

  /** Adds the bearings that pass each end of an edge, on both sides. */
  addBearingsPast({ ax, ay, bx, by, thickness }: Segment, shellRadius: number, out: number[]): void {
    const radius = shellRadius + thickness;
    for (let corner = 0; corner < (radius > 0 ? 4 : 2); corner++) {
      const distance = corner < 2 ? radius : -radius;
      const ray = this.#tangent(corner & 1 ? this.#other.set(bx, by, distance) : this.#other.set(ax, ay, distance));
      out.push(this.#bearingOf(ray, 1));
      // A body that outruns the shell can also be met along the same ray by a shot that it overtakes.
      if (this.#relativeSpeed >= this.#speed) out.push(this.#bearingOf(ray, -1));
    }
  }

  /** Turns a point into the ray that passes it at the distance in its z, on its lower side if that is positive. */
  #tangent(point: Vec): Vec {
    const { x, y, z: distance } = point;
    const lengthSquared = x * x + y * y || 1;
    // A barrel's offset is square to the bearing, which is not quite the ray when the body moves.
    const slant = (this.#velocity.x * y - this.#velocity.y * x) / this.#speed;
    const miss =
      distance + (this.#sideways && this.#sideways * Math.sqrt(Math.max(0, 1 - (slant * slant) / lengthSquared)));
    const along = Math.sqrt(Math.max(0, lengthSquared - miss * miss));
    point.x = (x * along + y * miss) / lengthSquared;
    point.y = (y * along - x * miss) / lengthSquared;
    return point;
  }

  #bearingOf(ray: Vec, root: 1 | -1): number {
    const velocity = this.#velocity;
    const across = velocity.x * ray.y - velocity.y * ray.x;
    const along =
      root * Math.sqrt(Math.max(0, this.#speed * this.#speed - across * across)) -
      (velocity.x * ray.x + velocity.y * ray.y);
    this.hasSpan &&= along > 0 && Math.abs(across) < this.#speed;
    return atan2(along * ray.y + velocity.y, along * ray.x + velocity.x);
  }
}
