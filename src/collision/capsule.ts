import { checkSize } from "../input/checks.js";
import { clamp } from "../math/angles.js";
import type { Dimensions } from "../math/space.js";
import { Vec } from "../math/vec.js";
import { Contact, Path, sweepPoint } from "./contact.js";
import { Edge, type EdgeVisitor, type Outline } from "./edge.js";
import { Geometry, OUTSIDE } from "./geometry.js";
import { sweepSegment } from "./segment.js";

const widened = new Path();
const found = new Contact();

/** All that is within a radius of a stretch of the y axis. The same sweep serves 2D and 3D. */
export class Capsule implements Outline {
  readonly isThin = false;
  readonly #axis = new Edge();

  constructor(radius: number, length: number) {
    this.#axis.a.y = -length / 2;
    this.#axis.b.y = length / 2;
    this.#axis.thickness = radius;
  }

  sweep(path: Path, contact: Contact): boolean {
    const { a, b, thickness } = this.#axis;
    const { start, travel } = path;
    // It is convex, so a path that starts by moving away from its axis never comes nearer.
    const beyond = start.y - clamp(start.y, a.y, b.y);
    if (path.leaving && start.x * travel.x + beyond * travel.y + start.z * travel.z >= 0) return false;
    widened.copy(path).radius += thickness;
    found.reset();
    const touchesSide = sweepSegment(widened, a, b, found);
    const touchesA = sweepPoint(widened, a, found);
    if (!(sweepPoint(widened, b, found) || touchesA || touchesSide)) return false;
    found.point.addScaled(found.normal, thickness);
    found.gap -= thickness;
    return contact.take(found);
  }

  primitiveAt({ x, y, z }: Vec): number {
    const { a, b, thickness } = this.#axis;
    const beyond = y - clamp(y, a.y, b.y);
    return x * x + beyond * beyond + z * z < thickness * thickness ? 0 : OUTSIDE;
  }

  surfacePoints(): number[] {
    const end = this.#axis.b.y + 0.9 * this.#axis.thickness;
    return [0, end, 0, 0, -end, 0];
  }

  visitEdges(path: Path, contact: Contact, visit: EdgeVisitor): boolean {
    return visit(path, this.#axis, contact);
  }
}

/** Checks the arguments of `capsule`, and measures it. */
export function capsuleGeometry(radius: number, length: number, dimensions: Dimensions): Geometry<Capsule> {
  checkSize("capsule: radius", radius);
  const max = new Vec().set(radius, checkSize("capsule: length", length) / 2 + radius, dimensions === 3 ? radius : 0);
  return new Geometry(new Capsule(radius, length), max.clone().negate(), max, { convex: true });
}
