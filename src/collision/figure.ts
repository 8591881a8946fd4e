import { Vec } from "../math/vec.js";
import type { Path } from "./contact.js";
import { OUTSIDE, type Surface } from "./geometry.js";
import { Motion } from "./motion.js";

/** A body unpacked to be swept against: its motion, and what the sweep needs of its `Geometry`. */
export class Figure extends Motion {
  surface!: Surface;
  round = false;
  bare = false;
  readonly min = new Vec();
  readonly max = new Vec();
  reach = 0;
  grain = 0;
  /** The velocity that turrets lead it by. */
  readonly drift = new Vec();

  /** False if a path in its frame stays to one side of its bounds. */
  isNear(path: Path): boolean {
    const { min, max } = this;
    const { start, travel } = path;
    const pad = path.radius + 2 * path.slack;
    return (
      start.x + Math.max(travel.x, 0) >= min.x - pad &&
      start.x + Math.min(travel.x, 0) <= max.x + pad &&
      start.y + Math.max(travel.y, 0) >= min.y - pad &&
      start.y + Math.min(travel.y, 0) <= max.y + pad &&
      start.z + Math.max(travel.z, 0) >= min.z - pad &&
      start.z + Math.min(travel.z, 0) <= max.z + pad
    );
  }

  /** The part that holds a point of its frame, or `OUTSIDE`. */
  partAt(point: Vec): number {
    const { min, max } = this;
    const { x, y, z } = point;
    const inBounds = x >= min.x && x <= max.x && y >= min.y && y <= max.y && z >= min.z && z <= max.z;
    return inBounds ? this.surface.partAt(point) : OUTSIDE;
  }
}
