import type { Contact, Path } from "./contact.js";
import { Edge, type EdgeVisitor, type Outline, sweepEdge } from "./edge.js";
import type { Bounds } from "./geometry.js";

const edge = new Edge();

/** Sides are numbered from the one at the least y, in the direction that angles grow. */
function sideOf({ min, max }: Bounds, primitive: number): Edge {
  edge.a.x = primitive === 1 || primitive === 2 ? max.x : min.x;
  edge.a.y = primitive >= 2 ? max.y : min.y;
  edge.b.x = primitive <= 1 ? max.x : min.x;
  edge.b.y = primitive === 1 || primitive === 2 ? max.y : min.y;
  edge.primitive = primitive;
  return edge;
}

/** The outline of every box. A box is its bounds, which are at hand already, so it has no points to fetch. */
export const BOX_OUTLINE: Outline = {
  isThin: false,

  sweep(path: Path, contact: Contact, bounds: Bounds): boolean {
    return BOX_OUTLINE.visitEdges(path, contact, sweepEdge, bounds);
  },

  /** From outside, only a side that the path starts beyond can be met first. */
  visitEdges(path: Path, contact: Contact, visit: EdgeVisitor, bounds: Bounds): boolean {
    const { x, y } = path.start;
    const { min, max } = bounds;
    const { slack } = path;
    const sides =
      +(y <= min.y + slack) |
      (+(x >= max.x - slack) << 1) |
      (+(y >= max.y - slack) << 2) |
      (+(x <= min.x + slack) << 3);
    let found = false;
    for (let primitive = 0; primitive < 4; primitive++) {
      if ((sides === 0 || (sides >> primitive) & 1) && visit(path, sideOf(bounds, primitive), contact)) found = true;
    }
    return found;
  },

  primitiveAt: (): number => 0,
  surfacePoints: (): number[] => [],
};
