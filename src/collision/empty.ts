import { ZERO } from "../math/vec.js";
import type { Outline } from "./edge.js";
import { Geometry, OUTSIDE } from "./geometry.js";

const NO_SURFACE: Outline = {
  isThin: true,
  sweep: () => false,
  visitEdges: () => false,
  primitiveAt: () => OUTSIDE,
  surfacePoints: () => [],
};

/** What nothing can touch: a turret's frame, or a body that only holds its parts together. */
export const EMPTY_GEOMETRY: Geometry = new Geometry(NO_SURFACE, ZERO, ZERO, { isPointsOnly: true, round: true });
