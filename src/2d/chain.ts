import { Contact, Path } from "../collision/contact.js";
import { Edge, type EdgeVisitor, type Outline, sweepEdge } from "../collision/edge.js";
import { OUTSIDE } from "../collision/geometry.js";
import { isPassingPlane } from "../collision/piercing.js";
import { type Primitives, PrimitiveTree, widenToPoint } from "../collision/primitive-tree.js";
import { LARGEST_LENGTH } from "../input/limits.js";
import { Vec } from "../math/vec.js";

/** How points are joined: into a solid ring, an open line, or not at all. */
export type Joining = "ring" | "line" | "none";

/** With this few edges, trying them all is quicker than a tree. */
const FEW_EDGES = 12;

const edge = new Edge();
const ray = new Path();
const crossings = new Contact();

/** Flips `parity.primitive` if the edge crosses the ray, which runs along +x. */
function countCrossing({ start }: Path, { a, b }: Edge, parity: Contact): boolean {
  const straddles = a.y > start.y !== b.y > start.y;
  if (straddles && start.x - a.x < ((b.x - a.x) * (start.y - a.y)) / (b.y - a.y)) parity.primitive ^= 1;
  return false;
}

/** The outline of a polygon, a polyline or a point cloud. */
export class Chain implements Outline, Primitives {
  readonly isThin: boolean;
  /** Flat xyz. */
  readonly #points: Float64Array;
  readonly #joining: Joining;
  readonly #edges: number;
  readonly #tree: PrimitiveTree | undefined;
  #visit: EdgeVisitor = sweepEdge;

  constructor(points: Float64Array, joining: Joining) {
    this.isThin = joining === "line";
    this.#points = points;
    this.#joining = joining;
    this.#edges = points.length / 3 - (joining === "line" ? 1 : 0);
    if (this.#edges <= FEW_EDGES) return;
    const centres = points.slice(0, 3 * this.#edges);
    for (let primitive = 0; primitive < this.#edges; primitive++) {
      centres[3 * primitive] += points[3 * this.#endOf(primitive)];
      centres[3 * primitive + 1] += points[3 * this.#endOf(primitive) + 1];
    }
    this.#tree = new PrimitiveTree(this, centres);
  }

  sweep(path: Path, contact: Contact): boolean {
    return this.visitEdges(path, contact, sweepEdge);
  }

  /** Inside by the even-odd rule, so winding does not matter. */
  primitiveAt(point: Vec): number {
    if (this.#joining !== "ring") return OUTSIDE;
    ray.start.copy(point);
    ray.travel.x = 8 * LARGEST_LENGTH;
    ray.slack = 1e-100;
    this.visitEdges(ray, crossings.reset(), countCrossing);
    return crossings.primitive === 1 ? 0 : OUTSIDE;
  }

  surfacePoints(): Float64Array {
    return this.#points;
  }

  visitEdges(path: Path, contact: Contact, visit: EdgeVisitor): boolean {
    this.#visit = visit;
    let found = false;
    if (this.#tree) found = this.#tree.search(path, contact);
    else
      for (let primitive = 0; primitive < this.#edges; primitive++)
        if (this.visit(primitive, path, contact)) found = true;
    this.#visit = sweepEdge;
    return found;
  }

  visit(primitive: number, path: Path, contact: Contact): boolean {
    const points = this.#points;
    const end = this.#endOf(primitive);
    edge.a.x = points[3 * primitive];
    edge.a.y = points[3 * primitive + 1];
    edge.b.x = points[3 * end];
    edge.b.y = points[3 * end + 1];
    edge.primitive = primitive;
    if (this.#joining !== "ring" && path.piercedFaces?.some((face) => this.#isPassing(face, path))) return false;
    return this.#visit(path, edge, contact);
  }

  /** Whether the loaded edge belongs to a pierced face that the path is still going through. */
  #isPassing(face: number, path: Path): boolean {
    const start = new Vec().read(this.#points, 3 * face);
    const { x, y } = new Vec().read(this.#points, 3 * this.#endOf(face)).subtract(start);
    if (x === 0 && y === 0) return face === edge.primitive;
    return isPassingPlane(path, start, new Vec().set(-y, x, 0).normalize(), [edge.a, edge.b]);
  }

  widen(primitive: number, boxes: Float64Array, at: number): void {
    widenToPoint(this.#points, primitive, boxes, at);
    widenToPoint(this.#points, this.#endOf(primitive), boxes, at);
  }

  #endOf(primitive: number): number {
    if (this.#joining === "none") return primitive;
    return 3 * (primitive + 1) === this.#points.length ? 0 : primitive + 1;
  }
}
