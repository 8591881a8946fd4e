import type { Contact, Path } from "../collision/contact.js";
import { OUTSIDE, type Surface } from "../collision/geometry.js";
import { isPassingPlane } from "../collision/piercing.js";
import { type Primitives, PrimitiveTree, widenToPoint } from "../collision/primitive-tree.js";
import { sweepTriangle, Triangle } from "./triangle.js";

/** More surface points than this are thinned out, to keep `extremePointsOf` quick. */
const MOST_SPOTS = 100_000;
/** How far a spot lies from its corner toward the middle of the triangle, so that a shot at it is no graze. */
const SPOT_INSET = 0.1;

const triangle = new Triangle();

/** The surface of a mesh. A point cloud is triangles whose three corners are one point. */
export class Triangles implements Surface, Primitives {
  /** Flat xyz. */
  readonly points: Float64Array;
  readonly indices: Uint32Array;
  readonly isThin = true;
  readonly #tree: PrimitiveTree;

  /** Takes over both lists. */
  constructor(points: Float64Array, indices: Uint32Array) {
    this.points = points;
    this.indices = indices;
    const centres = new Float64Array(indices.length);
    for (let at = 0; at < indices.length; at += 3) {
      const a = indices[at];
      const b = indices[at + 1];
      const c = indices[at + 2];
      let ab = 0;
      let bc = 0;
      let ca = 0;
      for (let axis = 0; axis < 3; axis++) {
        const pa = points[3 * a + axis];
        const pb = points[3 * b + axis];
        const pc = points[3 * c + axis];
        centres[at + axis] = Math.min(pa, pb, pc) + Math.max(pa, pb, pc);
        ab += (pb - pa) * (pb - pa);
        bc += (pc - pb) * (pc - pb);
        ca += (pa - pc) * (pa - pc);
      }
      // Put the longest side first.
      if (ab >= bc && ab >= ca) continue;
      indices[at] = bc >= ca ? b : c;
      indices[at + 1] = bc >= ca ? c : a;
      indices[at + 2] = bc >= ca ? a : b;
    }
    this.#tree = new PrimitiveTree(this, centres);
  }

  sweep(path: Path, contact: Contact): boolean {
    return this.#tree.search(path, contact, true);
  }

  primitiveAt(): number {
    return OUTSIDE;
  }

  surfacePoints(): number[] {
    const { points, indices } = this;
    const surfacePoints: number[] = [];
    for (let corner = 0; corner < indices.length; corner += Math.ceil(indices.length / MOST_SPOTS)) {
      const first = corner - (corner % 3);
      for (let axis = 0; axis < 3; axis++) {
        const at = (index: number): number => points[3 * indices[index] + axis];
        surfacePoints.push(at(corner) + SPOT_INSET * ((at(first) + at(first + 1) + at(first + 2)) / 3 - at(corner)));
      }
    }
    return surfacePoints;
  }

  visit(primitive: number, path: Path, contact: Contact): boolean {
    this.#load(primitive, triangle);
    if (path.piercedFaces?.some((face) => this.#isPassing(face, path))) return false;
    if (!sweepTriangle(path, triangle, contact)) return false;
    contact.primitive = primitive;
    return true;
  }

  #load(primitive: number, out: Triangle): Triangle {
    const { points, indices } = this;
    out.a.read(points, 3 * indices[3 * primitive]);
    out.b.read(points, 3 * indices[3 * primitive + 1]);
    out.c.read(points, 3 * indices[3 * primitive + 2]);
    return out;
  }

  /** Whether the loaded triangle belongs to a pierced face that the path is still going through. */
  #isPassing(face: number, path: Path): boolean {
    const { a, b, c } = this.#load(face, new Triangle());
    const corners = [triangle.a, triangle.b, triangle.c];
    const isSame = a.equals(triangle.a) && b.equals(triangle.b) && c.equals(triangle.c);
    const normal = b.subtract(a).cross(c.subtract(a));
    return normal.isZero() ? isSame : isPassingPlane(path, a, normal.normalize(), corners);
  }

  widen(primitive: number, boxes: Float64Array, at: number): void {
    for (let corner = 0; corner < 3; corner++)
      widenToPoint(this.points, this.indices[3 * primitive + corner], boxes, at);
  }
}
