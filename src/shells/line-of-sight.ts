import { Caster } from "../bodies/caster.js";
import type { Collider } from "../bodies/collider.js";
import { COVER, SCENERY } from "../bodies/teams.js";
import type { BodyView } from "../bodies/view.js";
import { Contact, Path } from "../collision/contact.js";
import type { EdgeVisitor, Outline } from "../collision/edge.js";
import { extremePointsOf } from "../collision/extreme-points.js";
import { SweptBall } from "../collision/parabola.js";
import { Placement } from "../collision/placement.js";
import { Probe } from "../collision/probe.js";
import { Sweep } from "../collision/sweep.js";
import { clamp, wrapAngle } from "../math/angles.js";
import type { Dimensions } from "../math/space.js";
import { atan2, FULL_TURN, Phase } from "../math/trig.js";
import { Vec } from "../math/vec.js";

/** Radians. Rays pass this far to each side of a corner. */
const PAST_CORNER = 1e-7;
/** Rays across a body's outline in 3D, each way. */
const GRID = 9;

/** A point that looks at a body, as far as a radius, through a frozen view that shows only what can hide that body. */
export interface Sight {
  readonly from: Vec;
  readonly body: Collider;
  readonly radius: number;
  readonly view: BodyView;
}

/** Finds whether any of a body can be seen from a point. In 2D it tries every gap between corners, and in 3D a grid. */
export class LineOfSight {
  readonly #dimensions: Dimensions;
  readonly #caster = new Caster();
  readonly #sweep = new Sweep();
  readonly #ray = new SweptBall();
  readonly #target = new Placement();
  readonly #other = new Placement();

  constructor(dimensions: Dimensions) {
    this.#dimensions = dimensions;
  }

  /** What lies between two points, other than at the very end. */
  blocker(from: Vec, to: Vec, view: BodyView): Collider | undefined {
    const caster = this.#caster;
    const body = caster.cast(caster.line(from, to), view, SCENERY | COVER, () => true);
    return caster.hit.age > 1 - 1e-9 ? undefined : body;
  }

  showsAny(sight: Sight): boolean {
    const { from, body, radius, view } = sight;
    view.place(body, this.#target);
    // Bare points have no outline, so a ray needs some width to find them.
    this.#ray.radius = body.isPointsOnly ? 1e-9 * radius : 0;
    return (this.#dimensions === 2 ? this.#pastCorners(sight) : this.#acrossOutline(sight)).some((direction) => {
      const end = direction.normalize().scale(radius).add(from);
      const reaches = this.#sweep.against(this.#ray.line(from, end), this.#target);
      return reaches && !this.blocker(from, this.#sweep.hit.position, view);
    });
  }

  /** What a ray meets first can change only at a corner, a tangent, or where two edges cross. */
  #pastCorners({ from, body, radius, view }: Sight): Vec[] {
    const target = this.#target;
    const bearings: number[] = [];
    const region = new SweptBall().line(from, from);
    region.radius = radius;
    addBearings(target, region, bearings);
    if (body.geometry.radius < radius) {
      region.line(from, target.start.toWorld(body.geometry.centre.clone())).radius = body.geometry.radius;
    }
    const visit = (other: Collider): void => addBearings(view.place(other, this.#other), region, bearings);
    view.search(new Probe().cover(region), SCENERY | COVER, { visit });
    const phase = new Phase();
    return bearings
      .sort((a, b) => a - b)
      .flatMap((bearing, index) => {
        const middle = (bearing + (bearings[index + 1] ?? bearings[0] + FULL_TURN)) / 2;
        return body.isPointsOnly ? [bearing] : [middle, bearing - PAST_CORNER, bearing + PAST_CORNER];
      })
      .map((bearing) => new Vec().set(phase.set(bearing).cos, phase.sin, 0));
  }

  /** A grid over the body's bounds, and the points of it that stick out furthest. */
  #acrossOutline({ from, body, radius, view }: Sight): Vec[] {
    const target = this.#target;
    const { geometry } = body;
    const nearest = target.nearestInBounds(from);
    const middle = geometry.radius > radius ? nearest : target.start.toWorld(geometry.centre.clone());
    const line = middle.clone().subtract(from);
    const level = new Vec().set(0, 1, 0).cross(line).normalize();
    const [across, up] = [level, level.clone().cross(line).normalize()].map((axis) =>
      axis.scale(Math.min(radius, target.halfWidthAlong(axis))),
    );
    const toward = (right: number, upward: number): Vec => line.clone().addScaled(across, right).addScaled(up, upward);
    // What is convex, and hides the corners of the outline short of the body, hides all between.
    const walls = [toward(-1, -1), toward(-1, 1), toward(1, -1), toward(1, 1)].map((corner) =>
      this.blocker(from, corner.normalize().scale(nearest.distanceTo(from)).add(from), view),
    );
    const rays = extremePointsOf(geometry).map((point) => target.start.toWorld(point.clone()).subtract(from));
    if (walls.every((wall) => wall?.convex && wall === walls[0])) return rays;
    const share = (index: number): number => (2 * index + 1) / GRID - 1;
    for (let cell = 0; cell < GRID * GRID; cell++)
      rays.push(toward(share(cell % GRID), share(Math.floor(cell / GRID))));
    return rays;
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
