import { Contact, type Path, sweepPoint } from "../collision/contact.js";
import { sweepSegment } from "../collision/segment.js";
import { Vec } from "../math/vec.js";

/** Corners in an order that makes `a` to `b` the longest side. It may have no area, or be one point. */
export class Triangle {
  readonly a = new Vec();
  readonly b = new Vec();
  readonly c = new Vec();
}

const found = new Contact();

/** Lowers `contact` and returns true if the path comes within its radius of the face, a side or a corner sooner. */
export function sweepTriangle(path: Path, { a, b, c }: Triangle, contact: Contact): boolean {
  const { start, travel, radius, slack } = path;
  const length = Math.sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y) + (b.z - a.z) * (b.z - a.z));
  if (length === 0) return sweepPoint(path, a, contact);

  // A frame with u along the longest side and v toward c. Unlike a cross product of two sides, it holds for slivers.
  const ux = (b.x - a.x) / length;
  const uy = (b.y - a.y) / length;
  const uz = (b.z - a.z) / length;
  const apex = (c.x - a.x) * ux + (c.y - a.y) * uy + (c.z - a.z) * uz;
  const roughX = c.x - a.x - ux * apex;
  const roughY = c.y - a.y - uy * apex;
  const roughZ = c.z - a.z - uz * apex;
  const lean = roughX * ux + roughY * uy + roughZ * uz;
  const width = Math.sqrt(roughX * roughX + roughY * roughY + roughZ * roughZ - lean * lean);

  if (width > slack / 4) {
    const vx = (roughX - ux * lean) / width;
    const vy = (roughY - uy * lean) / width;
    const vz = (roughZ - uz * lean) / width;
    const nx = uy * vz - uz * vy;
    const ny = uz * vx - ux * vz;
    const nz = ux * vy - uy * vx;
    const signedHeight = (start.x - a.x) * nx + (start.y - a.y) * ny + (start.z - a.z) * nz;
    const signedClimb = travel.x * nx + travel.y * ny + travel.z * nz;
    const side = (Math.abs(signedHeight) > slack ? signedHeight : -signedClimb) < 0 ? -1 : 1;
    const height = side * signedHeight;
    const climb = side * signedClimb;
    const startsNear = height <= radius + slack;
    if (!startsNear && height + climb > radius + slack) return false;

    const fraction = startsNear ? 0 : Math.min(1, (radius - height) / climb);
    if (fraction > contact.fraction) return false;
    const x = start.x + travel.x * fraction - a.x;
    const y = start.y + travel.y * fraction - a.y;
    const z = start.z + travel.z * fraction - a.z;
    const u = x * ux + y * uy + z * uz;
    const v = x * vx + y * vy + z * vz;
    const rest = length - apex;
    // How far inside the two short sides it is, times their lengths (at most width + apex or rest).
    const insideCa = u * width - v * apex;
    const insideBc = (length - u) * width - v * rest;
    const isBetweenEnds = u >= -slack && u <= length + slack;
    if (isBetweenEnds && v >= -slack && insideCa >= -slack * (width + apex) && insideBc >= -slack * (width + rest)) {
      if (path.leaving && climb >= 0) return false;
      found.fraction = fraction;
      found.gap = startsNear ? Math.abs(height) : radius;
      found.point.x = a.x + ux * u + vx * v;
      found.point.y = a.y + uy * u + vy * v;
      found.point.z = a.z + uz * u + vz * v;
      found.normal.x = nx * side;
      found.normal.y = ny * side;
      found.normal.z = nz * side;
      return contact.take(found);
    }

    // Most paths stay well outside one side for as long as they are near the plane.
    const pad = radius + 2 * slack;
    const before = climb < 0 ? -Math.min(fraction, (2 * slack) / -climb) : 0;
    const after = Math.min(1 - fraction, (2 * pad) / Math.abs(climb));
    const du = travel.x * ux + travel.y * uy + travel.z * uz;
    const dv = travel.x * vx + travel.y * vy + travel.z * vz;
    const gainCa = du * width - dv * apex;
    const gainBc = -du * width - dv * rest;
    if (v + Math.max(dv * before, dv * after) < -pad) return false;
    if (insideCa + Math.max(gainCa * before, gainCa * after) < -pad * (width + apex)) return false;
    if (insideBc + Math.max(gainBc * before, gainBc * after) < -pad * (width + rest)) return false;
  }

  const sides =
    +sweepSegment(path, a, b, contact) + +sweepSegment(path, b, c, contact) + +sweepSegment(path, c, a, contact);
  return sides + +sweepPoint(path, a, contact) + +sweepPoint(path, b, contact) + +sweepPoint(path, c, contact) > 0;
}
