import type { Contact, Path } from "../collision/contact.js";
import { Edge, type EdgeVisitor, type Outline, sweepEdge } from "../collision/edge.js";
import type { Bounds } from "../collision/geometry.js";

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
    for (let part = 0; part < 4; part++) {
      if ((sides === 0 || (sides >> part) & 1) && visit(path, sideOf(bounds, part), contact)) found = true;
    }
    return found;
  },

  partAt: (): number => 0,
  spots: (): number[] => [],
};
