import { Contact, Path, sweepPoint } from "../collision/contact.js";
import type { Bounds, Surface } from "../collision/geometry.js";
import { Vec, ZERO } from "../math/vec.js";

const piece = new Path();
const found = new Contact();
/** The point of the box that is nearest the piece's middle. */
const anchor = new Vec();

/** The fractions of the path between which the piece lies. */
class Span {
  from = 0;
  to = 0;
}

const span = new Span();

/** Sets `piece` to the path's offset from the box during `span`, on the axes where it is outside. */
function cutPiece({ start, travel }: Path, { min, max }: Bounds): void {
  const { from, to } = span;
  const x = start.x + (travel.x * (from + to)) / 2;
  const y = start.y + (travel.y * (from + to)) / 2;
  const z = start.z + (travel.z * (from + to)) / 2;
  anchor.x = Math.min(Math.max(x, min.x), max.x);
  anchor.y = Math.min(Math.max(y, min.y), max.y);
  anchor.z = Math.min(Math.max(z, min.z), max.z);
  piece.start.x = anchor.x === x ? 0 : start.x + travel.x * from - anchor.x;
  piece.start.y = anchor.y === y ? 0 : start.y + travel.y * from - anchor.y;
  piece.start.z = anchor.z === z ? 0 : start.z + travel.z * from - anchor.z;
  piece.travel.x = anchor.x === x ? 0 : travel.x * (to - from);
  piece.travel.y = anchor.y === y ? 0 : travel.y * (to - from);
  piece.travel.z = anchor.z === z ? 0 : travel.z * (to - from);
}

/** Moves `span` on to the next stretch in which the path crosses the plane of no face. */
function nextSpan({ start, travel }: Path, { min, max }: Bounds): void {
  const from = span.to;
  let to = 1;
  for (let face = 0; face < 6; face++) {
    const { x, y, z } = face < 3 ? min : max;
    const axis = face % 3;
    const crossing =
      axis === 0 ? (x - start.x) / travel.x : axis === 1 ? (y - start.y) / travel.y : (z - start.z) / travel.z;
    if (crossing > from && crossing < to) to = crossing;
  }
  span.from = from;
  span.to = to;
}

/**
 * The surface of every box. The planes of its faces cut a path into pieces. Along each, the same face, edge or corner
 * is the nearest, and leaving out the axes that run along that feature makes it a point.
 */
export const BLOCK: Surface = {
  isThin: false,

  sweep(path: Path, contact: Contact, bounds: Bounds): boolean {
    const { start, travel } = path;
    const { min, max } = bounds;
    const reach = path.radius + path.slack;
    piece.copy(path);
    for (span.to = 0; span.to < 1; ) {
      nextSpan(path, bounds);
      cutPiece(path, bounds);
      const { x, y, z } = piece.start;
      const { x: dx, y: dy, z: dz } = piece.travel;
      // A box is convex, so a path that is not closing on it never will.
      if (path.leaving && x * dx + y * dy + z * dz >= 0) return false;
      const endsNear = (x + dx) * (x + dx) + (y + dy) * (y + dy) + (z + dz) * (z + dz) <= reach * reach;
      found.reset();
      if (endsNear) found.fraction = Infinity;
      if (!sweepPoint(piece, ZERO, found)) continue;

      const fraction = span.from + (span.to - span.from) * Math.min(1, found.fraction);
      found.fraction = fraction;
      found.point.x = Math.min(Math.max(start.x + travel.x * fraction, min.x), max.x);
      found.point.y = Math.min(Math.max(start.y + travel.y * fraction, min.y), max.y);
      found.point.z = Math.min(Math.max(start.z + travel.z * fraction, min.z), max.z);
      return contact.take(found);
    }
    return false;
  },

  primitiveAt: (): number => 0,
  surfacePoints: (): number[] => [],
};
