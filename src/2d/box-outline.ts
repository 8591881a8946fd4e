import type { Contact, Path } from "../collision/contact.js";
import type { Bounds } from "../collision/geometry.js";
import { Edge, type EdgeVisitor, type Outline, sweepEdge } from "./edge.js";

const edge = new Edge();

/** Sides are numbered from the one at the least y, in the direction that angles grow. */
function sideOf({ min, max }: Bounds, part: number): Edge {
  edge.a.x = part === 1 || part === 2 ? max.x : min.x;
  edge.a.y = part >= 2 ? max.y : min.y;
  edge.b.x = part <= 1 ? max.x : min.x;
  edge.b.y = part === 1 || part === 2 ? max.y : min.y;
  edge.part = part;
  return edge;
}

/** The outline of every box. A box is its bounds, which are at hand already, so it has no points to fetch. */
export const BOX_OUTLINE: Outline = {
  isThin: false,

  sweep(path: Path, contact: Contact, bounds: Bounds): boolean {
    const { x, y } = path.start;
    const { min, max } = bounds;
    const { slack } = path;
    // Only a side that the path starts beyond can be met first.
    let found = false;
    if (y <= min.y + slack && sweepEdge(path, sideOf(bounds, 0), contact)) found = true;
    if (x >= max.x - slack && sweepEdge(path, sideOf(bounds, 1), contact)) found = true;
    if (y >= max.y - slack && sweepEdge(path, sideOf(bounds, 2), contact)) found = true;
    if (x <= min.x + slack && sweepEdge(path, sideOf(bounds, 3), contact)) found = true;
    return found;
  },

  visitEdges(path: Path, contact: Contact, visit: EdgeVisitor, bounds: Bounds): boolean {
    let found = false;
    for (let part = 0; part < 4; part++) if (visit(path, sideOf(bounds, part), contact)) found = true;
    return found;
  },

  partAt: (): number => 0,
  spots: (): number[] => [],
};
