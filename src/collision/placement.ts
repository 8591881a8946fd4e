import { clamp } from "../math/angles.js";
import { Vec } from "../math/vec.js";
import type { Path } from "./contact.js";
import { OUTSIDE, type Surface } from "./geometry.js";
import { Motion, Pose } from "./motion.js";

/** Stands in for the extent of a plane. */
export const ENDLESS = 1e60;

/** Seconds over which the velocity of a point on a chain of parts is measured. */
const MOMENT = 1e-5;

const link = new Pose();
const pose = new Pose();
const arm = new Vec();

/** A body unpacked to be swept against: its motion, and what the sweep needs of its `Geometry`. */
export class Placement extends Motion {
  /** Of the body. */
  id = 0;
  surface!: Surface;
  round = false;
  isPointsOnly = false;
  convex = false;
  readonly min = new Vec();
  readonly max = new Vec();
  reach = 0;
  detailSize = 0;
  /** The way that surfaces must face to stop a shell, in its own frame, or true for outward. */
  oneWay: Vec | true | undefined;

  /**
   * For a part that moves: the motion of each body from the top of its assembly down to the part, each in the frame of
   * the one before. The part's `velocity` is then that of its chord, and its `turnRate` is an upper bound.
   */
  motionChain: readonly Motion[] | undefined;
  /** Bounds on the acceleration of its origin, and on how far that gets from the chord. */
  maxAcceleration = 0;
  maxDeviation = 0;

  /** Whether its frame has to be found afresh for each moment of a sweep. */
  get spins(): boolean {
    return this.motionChain !== undefined || (this.turnRate > 0 && !this.round);
  }

  /** The furthest that any of it gets, in so many seconds, from where its velocity alone would take it. */
  swing(seconds: number): number {
    const { maxDeviation, reach, turnRate } = this;
    return maxDeviation + (this.round || turnRate === 0 ? 0 : reach * Math.min(2, turnRate * seconds));
  }

  /** Takes its motion over so many seconds from a chain of links. */
  follow(links: readonly Motion[], duration: number): void {
    this.motionChain = links;
    pose.time = 0;
    this.start.copy(this.locate(pose));
    pose.time = duration;
    this.velocity.copy(this.locate(pose).position).subtract(this.start.position);
    this.velocity.scale(1 / duration);
    this.#boundLinks(links, duration);
    this.maxDeviation = (this.maxAcceleration * duration * duration) / 8;
    if (this.turnRate === 0) this.motionChain = undefined;
  }

  /** Takes its motion, for any length of time, from a chain of links that only turn on the first. It stays where it is. */
  orbit(links: readonly Motion[]): this {
    this.motionChain = links;
    this.velocity.copy(links[0].velocity);
    this.maxDeviation = 2 * this.#boundLinks(links, 0);
    return this;
  }

  /** Sets the bounds on its turn rate and acceleration, and returns one on its distance from the first link. */
  #boundLinks(links: readonly Motion[], duration: number): number {
    // Bounds on the origin's distance and speed in the frame of each link, from the last outward.
    let distance = 0;
    let speed = 0;
    this.maxAcceleration = this.turnRate = 0;
    for (let index = links.length - 1; index >= 0; index--) {
      const { start, velocity, turnRate } = links[index];
      this.maxAcceleration += turnRate * (2 * speed + turnRate * distance);
      this.turnRate += turnRate;
      speed += turnRate * distance + velocity.length();
      if (index > 0) distance += start.position.length() + velocity.length() * duration;
    }
    return distance;
  }

  /** Stops its turning. It then goes straight, and at the given time matches its old pose and the velocity of a point. */
  straighten(time: number, localPoint: Vec): this {
    pose.time = time;
    const then = new Pose().copy(this.locate(pose));
    const velocity = this.velocityAt(then.toWorld(localPoint.clone()), time, new Vec());
    this.halt();
    this.start.copy(then).position.addScaled(this.velocity.copy(velocity), -time);
    return this;
  }

  override locate(out: Pose): Pose {
    const { motionChain } = this;
    if (!motionChain) return super.locate(out);
    motionChain[0].locate(out);
    link.time = out.time;
    for (let index = 1; index < motionChain.length; index++) out.carry(motionChain[index].locate(link));
    return out;
  }

  override halt(): void {
    super.halt();
    this.motionChain = undefined;
    this.maxAcceleration = this.maxDeviation = 0;
  }

  /** Stops it where it is so many seconds along its motion. */
  freeze(time: number): this {
    pose.time = time;
    if (this.moves) this.start.copy(this.locate(pose));
    this.halt();
    return this;
  }

  /** How fast the bit of it that is at a point of the world moves, so many seconds along its motion. */
  velocityAt(point: Vec, time: number, out: Vec): Vec {
    if (!this.motionChain) {
      arm.copy(point).subtract(this.start.position).addScaled(this.velocity, -time);
      return out.copy(this.axis).cross(arm).scale(this.turnRate).add(this.velocity);
    }
    pose.time = time;
    out.copy(this.locate(pose).toLocal(arm.copy(point)));
    pose.time = time + MOMENT;
    this.locate(pose).toWorld(out);
    pose.time = time - MOMENT;
    return out.subtract(this.locate(pose).toWorld(arm)).scale(0.5 / MOMENT);
  }

  /** Fills in the box that holds it as it starts: the least x, y and z, then the greatest. */
  bound(box: Float64Array): Float64Array {
    const { min, max, start } = this;
    const size = Math.min(this.reach, ENDLESS);
    start.position.write(box, 0);
    for (let axis = 0; axis < 3; axis++) {
      // A world axis in the body's frame picks out the corners of the bounds that reach furthest along it.
      const { x, y, z } = start.orientation.unrotate(arm.set(+(axis === 0), +(axis === 1), +(axis === 2)));
      const least =
        (x && x * (x > 0 ? min.x : max.x)) + (y && y * (y > 0 ? min.y : max.y)) + (z && z * (z > 0 ? min.z : max.z));
      const most =
        (x && x * (x > 0 ? max.x : min.x)) + (y && y * (y > 0 ? max.y : min.y)) + (z && z * (z > 0 ? max.z : min.z));
      box[axis + 3] = box[axis] + Math.min(most, size);
      box[axis] += Math.max(least, -size);
    }
    return box;
  }

  /** The point of its bounds that is nearest a point of the world, as it starts. */
  nearestInBounds(point: Vec): Vec {
    const { min, max, start } = this;
    const local = start.toLocal(point.clone());
    return start.toWorld(
      local.set(clamp(local.x, min.x, max.x), clamp(local.y, min.y, max.y), clamp(local.z, min.z, max.z)),
    );
  }

  /** Half the width of its bounds along a unit vector of the world, as it starts. */
  halfWidthAlong(direction: Vec): number {
    const { min, max, reach } = this;
    if (this.round || reach === Infinity) return reach;
    const { x, y, z } = this.start.orientation.unrotate(arm.copy(direction));
    return (Math.abs(x) * (max.x - min.x) + Math.abs(y) * (max.y - min.y) + Math.abs(z) * (max.z - min.z)) / 2;
  }

  /** False if a path in its frame stays to one side of its bounds. */
  isNear(path: Path): boolean {
    const { min, max } = this;
    const { start, travel } = path;
    const pad = path.radius + 2 * path.slack;
    return (
      start.x + Math.max(travel.x, 0) >= min.x - pad &&
      start.x + Math.min(travel.x, 0) <= max.x + pad &&
      start.y + Math.max(travel.y, 0) >= min.y - pad &&
      start.y + Math.min(travel.y, 0) <= max.y + pad &&
      start.z + Math.max(travel.z, 0) >= min.z - pad &&
      start.z + Math.min(travel.z, 0) <= max.z + pad
    );
  }

  /** The primitive that contains a point of the body's frame, or `OUTSIDE`. */
  primitiveAt(point: Vec): number {
    const { min, max } = this;
    const { x, y, z } = point;
    const inBounds = x >= min.x && x <= max.x && y >= min.y && y <= max.y && z >= min.z && z <= max.z;
    return inBounds ? this.surface.primitiveAt(point) : OUTSIDE;
  }

  /** Whether a point of the world is inside it as it starts. */
  contains(point: Vec): boolean {
    return this.primitiveAt(this.start.toLocal(arm.copy(point))) !== OUTSIDE;
  }
}
