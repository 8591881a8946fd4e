import type { Vector } from "gunnery/2d";
import { points } from "../common/vectors.js";

/** A narrow ship seen from above, bow toward +x. */
export function shipOutline(length: number): Vector[] {
  const outline = points([50, 0], [27, 9], [-8, 10], [-50, 7], [-50, -7], [-36, -10], [27, -9]);
  return outline.map(({ x, y }) => ({ x: (x * length) / 100, y: (y * length) / 100 }));
}
