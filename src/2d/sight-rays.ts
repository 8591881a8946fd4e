import type { Collider } from "../bodies/collider.js";
import { COVER, SCENERY } from "../bodies/teams.js";
import { Contact, Path } from "../collision/contact.js";
import type { EdgeVisitor, Outline } from "../collision/edge.js";
import { SweptBall } from "../collision/parabola.js";
import { Placement } from "../collision/placement.js";
import { Probe } from "../collision/probe.js";
import type { Sight } from "../flight/sight.js";
import { clamp, wrapAngle } from "../math/angles.js";
import { atan2, FULL_TURN, Phase } from "../math/trig.js";
import { Vec } from "../math/vec.js";

/** Radians. Rays pass this far to each side of a corner. */
const PAST_CORNER = 1e-7;

/** What a ray meets first can change only at a corner, a tangent, or where two edges cross. */
export function* raysPastCorners({ from, body, radius, view }: Sight, target: Placement): Iterable<Vec> {
  const bearings: number[] = [];
  const region = new SweptBall().line(from, from);
  region.radius = radius;
  addBearings(target, region, bearings);
  if (body.geometry.radius < radius) {
    region.line(from, target.start.toWorld(body.geometry.centre.clone())).radius = body.geometry.radius;
  }
  const placement = new Placement();
  const visit = (other: Collider): void => addBearings(view.place(other, placement), region, bearings);
  view.search(new Probe().cover(region), SCENERY | COVER, { visit });
  const phase = new Phase();
  const sorted = Float64Array.from(bearings).sort();
  for (const [index, bearing] of sorted.entries()) {
    const middle = (bearing + (sorted[index + 1] ?? sorted[0] + FULL_TURN)) / 2;
    for (const ray of body.isPointsOnly ? [bearing] : [middle, bearing - PAST_CORNER, bearing + PAST_CORNER]) {
      yield new Vec().set(phase.set(ray).cos, phase.sin, 0);
    }
  }
}

/** Adds the bearings, from the start of a region, of the ends and the nearest point of each edge that is in it. */
function addBearings(placement: Placement, region: SweptBall, bearings: number[]): void {
  const { start } = placement;
  const path = new Path();
  start.toLocal(path.start.copy(region.parabola.origin));
  start.orientation.unrotate(path.travel.copy(region.parabola.velocity));
  path.radius = region.radius;
  const add = (point: Vec, thickness: number): void => {
    const { x, y } = start.orientation.rotate(point.clone().subtract(path.start));
    const half = atan2(thickness, Math.sqrt(Math.max(0, x * x + y * y - thickness * thickness)));
    for (const side of half > 0 ? [-half, half] : [0]) bearings.push(wrapAngle(atan2(y, x) + side));
  };
  const visit: EdgeVisitor = (_path, { a, b, thickness }) => {
    const along = b.clone().subtract(a);
    const foot = clamp(path.start.clone().subtract(a).dot(along) / (along.dot(along) || 1), 0, 1);
    add(a, thickness);
    add(b, thickness);
    add(along.scale(foot).add(a), 0);
    return false;
  };
  (placement.surface as Outline).visitEdges(path, new Contact(), visit, placement);
}
