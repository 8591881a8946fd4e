import { Vec } from "../math/vec.js";

/** A straight move of a ball, in a shape's own frame. */
export class Path {
  readonly start = new Vec();
  readonly travel = new Vec();
  radius = 0;
  /** A bound on rounding error. Passing this close counts as touching, so that nothing slips through a seam. */
  slack = 0;
  /** Set after a rebound: what the ball starts against counts only if it is moving into it. */
  leaving = false;
  /** Faces of a thin surface that the ball has pierced. It passes them, and their planes, until it is clear of them. */
  piercedFaces: readonly number[] | undefined;

  copy(other: Path): this {
    this.piercedFaces = other.piercedFaces;
    this.start.copy(other.start);
    this.travel.copy(other.travel);
    this.radius = other.radius;
    this.slack = other.slack;
    this.leaving = other.leaving;
    return this;
  }
}

/** The earliest touch found so far along a path. Of those at its very start, the nearest. */
export class Contact {
  fraction = 1;
  /** From the ball's centre to the surface. */
  gap = Infinity;
  readonly point = new Vec();
  readonly normal = new Vec();
  /** The index of the edge, triangle, point or tile. */
  primitive = 0;
  /** For a surface that does not stop everything: which touches count. */
  filter: ((touch: Contact) => boolean) | undefined;

  reset(): this {
    this.fraction = 1;
    this.gap = Infinity;
    this.primitive = 0;
    return this;
  }

  /** If `other` comes first and passes the filter, copies all but its `primitive` and returns true. */
  take(other: Contact): boolean {
    if (other.fraction > this.fraction || (other.fraction === this.fraction && other.gap >= this.gap)) return false;
    if (this.filter && !this.filter(other)) return false;
    this.fraction = other.fraction;
    this.gap = other.gap;
    this.point.copy(other.point);
    this.normal.copy(other.normal);
    return true;
  }
}

const found = new Contact();

/**
 * The swept fuse: a path that passes a point at distance d touches it sqrt(r² − d²) before the foot of the
 * perpendicular. Lowers `contact` and returns true if that is sooner.
 */
export function sweepPoint(path: Path, point: Vec, contact: Contact): boolean {
  const { radius, slack } = path;
  const { x: dx, y: dy, z: dz } = path.travel;
  const x = path.start.x - point.x;
  const y = path.start.y - point.y;
  const z = path.start.z - point.z;
  const reachSquared = (radius + slack) * (radius + slack);
  const closing = -(x * dx + y * dy + z * dz);
  const startsClear = x * x + y * y + z * z > reachSquared;
  if (closing <= 0 && (startsClear || path.leaving)) return false;

  let fraction = 0;
  if (startsClear) {
    const lengthSquared = dx * dx + dy * dy + dz * dz;
    const foot = closing / lengthSquared;
    const missX = x + dx * foot;
    const missY = y + dy * foot;
    const missZ = z + dz * foot;
    const missSquared = missX * missX + missY * missY + missZ * missZ;
    if (!(missSquared <= reachSquared)) return false;
    fraction = Math.max(0, foot - Math.sqrt(Math.max(0, radius * radius - missSquared) / lengthSquared));
    if (fraction > contact.fraction) return false;
  }

  const { normal } = found;
  normal.x = x + dx * fraction;
  normal.y = y + dy * fraction;
  normal.z = z + dz * fraction;
  const gap = Math.sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
  // Dead on the point, the offset is all rounding and gives no direction.
  if (gap <= slack) normal.copy(path.travel).negate();
  normal.normalize();
  found.fraction = fraction;
  // The slack lets a face win a tie, since its normal says more.
  found.gap = gap + slack;
  found.point.copy(point);
  return contact.take(found);
}
