import { Vec } from "../math/vec.js";
import { Contact, type Path, sweepPoint } from "./contact.js";
import type { Bounds, Surface } from "./geometry.js";

/** A piece of an outline. With both ends in one place it is a point, or with a thickness a circle. */
export class Edge {
  readonly a = new Vec();
  readonly b = new Vec();
  thickness = 0;
  primitive = 0;
}

export type EdgeVisitor = (path: Path, edge: Edge, contact: Contact) => boolean;

/** A 2D surface. */
export interface Outline extends Surface {
  /** Visits every edge that the path may reach before `contact`, and maybe others. True if any visit returned true. */
  visitEdges(path: Path, contact: Contact, visit: EdgeVisitor, bounds: Bounds): boolean;
}

const found = new Contact();

/** Lowers `contact` and returns true if the path comes within its radius of the edge sooner. */
export function sweepEdge(path: Path, edge: Edge, contact: Contact): boolean {
  const { a, b } = edge;
  const { start, travel, radius, slack } = path;
  const length = Math.sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));

  if (length > 0) {
    // In the edge's frame: distance along it from `a`, and height above its line on the side where the path starts.
    const ux = (b.x - a.x) / length;
    const uy = (b.y - a.y) / length;
    const signedHeight = (start.y - a.y) * ux - (start.x - a.x) * uy;
    const signedClimb = travel.y * ux - travel.x * uy;
    const side = (Math.abs(signedHeight) > slack ? signedHeight : -signedClimb) < 0 ? -1 : 1;
    const height = side * signedHeight;
    const climb = side * signedClimb;
    const startsNear = height <= radius + slack;
    if (!startsNear && height + climb > radius + slack) return false;

    const fraction = startsNear ? 0 : Math.min(1, (radius - height) / climb);
    if (fraction > contact.fraction) return false;
    const along = (start.x + travel.x * fraction - a.x) * ux + (start.y + travel.y * fraction - a.y) * uy;
    if (along >= -slack && along <= length + slack) {
      if (path.leaving && climb >= 0) return false;
      const foot = Math.min(Math.max(along, 0), length);
      found.fraction = fraction;
      found.gap = startsNear ? Math.abs(height) : radius;
      found.point.x = a.x + ux * foot;
      found.point.y = a.y + uy * foot;
      found.normal.x = -uy * side;
      found.normal.y = ux * side;
      if (!contact.take(found)) return false;
      contact.primitive = edge.primitive;
      return true;
    }
  }

  const touchesA = sweepPoint(path, a, contact);
  const touchesB = length > 0 && sweepPoint(path, b, contact);
  if (touchesA || touchesB) contact.primitive = edge.primitive;
  return touchesA || touchesB;
}
