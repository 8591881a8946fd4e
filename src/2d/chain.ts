import { Contact, Path } from "../collision/contact.js";
import { Edge, type EdgeVisitor, type Outline, sweepEdge } from "../collision/edge.js";
import { OUTSIDE } from "../collision/geometry.js";
import { type Parts, PartTree, widenToPoint } from "../collision/part-tree.js";
import { LARGEST_LENGTH } from "../input/limits.js";
import type { Vec } from "../math/vec.js";

/** How points are joined: into a solid ring, an open line, or not at all. */
export type Joining = "ring" | "line" | "none";

/** With this few edges, trying them all is quicker than a tree. */
const FEW_EDGES = 12;

const edge = new Edge();
const ray = new Path();
const crossings = new Contact();

/** Flips `parity.part` if the edge crosses the ray, which runs along +x. */
function countCrossing({ start }: Path, { a, b }: Edge, parity: Contact): boolean {
  const straddles = a.y > start.y !== b.y > start.y;
  if (straddles && start.x - a.x < ((b.x - a.x) * (start.y - a.y)) / (b.y - a.y)) parity.part ^= 1;
  return false;
}

/** The outline of a polygon, a polyline or a point cloud. */
export class Chain implements Outline, Parts {
  readonly isThin: boolean;
  /** Flat xyz. */
  readonly #points: Float64Array;
  readonly #joining: Joining;
  readonly #edges: number;
  readonly #tree: PartTree | undefined;
  #visit: EdgeVisitor = sweepEdge;

  constructor(points: Float64Array, joining: Joining) {
    this.isThin = joining === "line";
    this.#points = points;
    this.#joining = joining;
    this.#edges = points.length / 3 - (joining === "line" ? 1 : 0);
    if (this.#edges <= FEW_EDGES) return;
    const centres = points.slice(0, 3 * this.#edges);
    for (let part = 0; part < this.#edges; part++) {
      centres[3 * part] += points[3 * this.#endOf(part)];
      centres[3 * part + 1] += points[3 * this.#endOf(part) + 1];
    }
    this.#tree = new PartTree(this, centres);
  }

  sweep(path: Path, contact: Contact): boolean {
    return this.visitEdges(path, contact, sweepEdge);
  }

  /** Inside by the even-odd rule, so winding does not matter. */
  partAt(point: Vec): number {
    if (this.#joining !== "ring") return OUTSIDE;
    ray.start.copy(point);
    ray.travel.x = 8 * LARGEST_LENGTH;
    ray.slack = 1e-100;
    this.visitEdges(ray, crossings.reset(), countCrossing);
    return crossings.part === 1 ? 0 : OUTSIDE;
  }

  spots(): Float64Array {
    return this.#points;
  }

  visitEdges(path: Path, contact: Contact, visit: EdgeVisitor): boolean {
    this.#visit = visit;
    let found = false;
    if (this.#tree) found = this.#tree.search(path, contact);
    else for (let part = 0; part < this.#edges; part++) if (this.visit(part, path, contact)) found = true;
    this.#visit = sweepEdge;
    return found;
  }

  visit(part: number, path: Path, contact: Contact): boolean {
    const points = this.#points;
    const end = this.#endOf(part);
    edge.a.x = points[3 * part];
    edge.a.y = points[3 * part + 1];
    edge.b.x = points[3 * end];
    edge.b.y = points[3 * end + 1];
    edge.part = part;
    return this.#visit(path, edge, contact);
  }

  widen(part: number, boxes: Float64Array, at: number): void {
    widenToPoint(this.#points, part, boxes, at);
    widenToPoint(this.#points, this.#endOf(part), boxes, at);
  }

  #endOf(part: number): number {
    if (this.#joining === "none") return part;
    return 3 * (part + 1) === this.#points.length ? 0 : part + 1;
  }
}
