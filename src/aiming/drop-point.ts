import type { Collider } from "../bodies/collider.js";
import type { Geometry } from "../collision/geometry.js";
import { Pose } from "../collision/motion.js";
import { SweptBall } from "../collision/parabola.js";
import { Placement } from "../collision/placement.js";
import { Sweep } from "../collision/sweep.js";
import type { TileVersion } from "../collision/tile-data.js";
import { assign } from "../math/assign.js";
import type { Vec } from "../math/vec.js";

/** How far inside a solid the point may lie, as shares of the solid's radius. */
const DEPTHS = [1 / 8, 1 / 32, 1 / 128];

/** A cache of the points, keyed by geometry, or for a tile map by its version. */
const known = new WeakMap<Geometry | TileVersion, Vec>();

/** Where to drop a shell on a body whose middle may be empty: a point of it near that middle, in its own frame. */
export function dropPointOf(body: Collider, up: Vec): Vec {
  const key = body.geometry.tiles?.version ?? body.geometry;
  const mark = known.get(key) ?? findDropPoint(body, up);
  known.set(key, mark);
  return mark;
}

function findDropPoint(body: Collider, up: Vec): Vec {
  const { centre, radius } = body.geometry;
  const placement = body.load(new Placement());
  placement.halt();
  placement.start.copy(new Pose());
  placement.oneWay = undefined;
  if (placement.contains(centre)) return centre;
  const above = centre.clone().addScaled(up, radius / 2);
  const ball = assign(new SweptBall().line(above, above), { radius: 2 * radius });
  const sweep = new Sweep();
  if (!sweep.against(ball, placement)) return centre;
  const { point, normal } = sweep.hit;
  const inside = DEPTHS.map((depth) => point.clone().addScaled(normal, -depth * radius));
  return inside.find((spot) => placement.contains(spot)) ?? point;
}
