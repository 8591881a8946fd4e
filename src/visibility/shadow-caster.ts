import type { Shooter } from "../aiming/shooter.js";
import type { Collider } from "../bodies/collider.js";
import type { BodyView } from "../bodies/view.js";
import { BOX_OUTLINE } from "../collision/box-outline.js";
import { Contact, Path } from "../collision/contact.js";
import { Edge, type Outline } from "../collision/edge.js";
import { OUTSIDE } from "../collision/geometry.js";
import { Placement } from "../collision/placement.js";
import type { Heap } from "../math/heap.js";
import { Vec, X_AXIS, Y_AXIS } from "../math/vec.js";
import type { DepthMap } from "./depth-map.js";
import { type Segment, Silhouette } from "./silhouette.js";

/** A shape with more edges than this is cast in square patches, each this many times its `detailSize` wide. */
const FEW_EDGES = 24;
const PATCH_DETAILS = 8;
/** A long wall is halved until a shot reaches the far end of each piece no more than this much later than the near. */
const DEEPEST_PIECE = 1.1;
const MOST_HALVINGS = 12;
/** A shape in one piece with up to this many corners casts one shadow, and not one for each edge. */
const MOST_CORNERS = 256;

/** A span of bearings, and the seconds before which no shot along it can touch a target. */
interface Side {
  readonly from: number;
  readonly to: number;
  readonly soonest: number;
}

/** A square of a body's own frame. */
export interface Patch {
  readonly body: Collider;
  readonly x: number;
  readonly y: number;
  readonly half: number;
}

/** Casts the shadow of one body at a time into a `DepthMap`. Bearings are the world's. */
export class ShadowCaster {
  readonly #waiting: Heap<number | Patch>;
  readonly #silhouette = new Silhouette();
  readonly #placement = new Placement();
  readonly #path = new Path();
  readonly #contact = new Contact();
  readonly #edge = new Edge();
  #shooter!: Shooter;
  #view!: BodyView;
  #map!: DepthMap;
  /** For the body whose edges are being cast. */
  #margin = 0;
  #isLarge = false;

  /** A shape with many edges is cut into patches, which wait in this queue by the soonest that a shot could meet them. */
  constructor(waiting: Heap<number | Patch>) {
    this.#waiting = waiting;
  }

  begin(shooter: Shooter, view: BodyView, map: DepthMap): void {
    const { orientation, sideways } = shooter;
    const isMirrored = orientation.x !== 0 || orientation.y !== 0;
    this.#shooter = shooter;
    this.#view = view;
    this.#map = map;
    this.#silhouette.begin(shooter, X_AXIS, Y_AXIS, isMirrored ? -sideways : sideways);
  }

  castBody(body: Collider): void {
    if (body.oneWay || !this.#shooter.isObstacle(body)) return;
    const { centre, radius, primitives, tiles } = body.geometry;
    const placement = this.#face(body);
    if (placement.spins) return;
    const isOnePiece = primitives > 1 && primitives <= MOST_CORNERS && !tiles && !body.isPointsOnly;
    if (isOnePiece && !this.#isLarge && this.#castWhole(body)) return;
    if (body.maxSpeed === 0 && placement.contains(this.#shooter.pivot)) this.#map.shade(-Math.PI, Math.PI, -Infinity);
    else if (primitives > FEW_EDGES) this.#queuePatch({ body, x: centre.x, y: centre.y, half: radius });
    else if (placement.primitiveAt(this.#silhouette.origin) === OUTSIDE)
      this.#castEdges(this.#silhouette.origin, Infinity);
  }

  castPatch({ body, x, y, half }: Patch): void {
    const { min, max, detailSize } = this.#face(body);
    if (x + half < min.x || x - half > max.x || y + half < min.y || y - half > max.y) return;
    if (this.#measureBall(x, y, Math.SQRT2 * half)) {
      this.#silhouette.span(this.#silhouette.see(this.#edge), this.#shooter.weapon.shell.hitRadius);
      const { from, end, soonest } = this.#silhouette;
      if (this.#map.isShut(from - this.#margin, end + this.#margin, soonest)) return;
    }
    if (2 * half <= PATCH_DETAILS * detailSize) {
      this.#castEdges(new Vec().set(x, y, 0), half);
      return;
    }
    for (let corner = 0; corner < 4; corner++) {
      const [across, down] = [(corner & 1) - 0.5, (corner >> 1) - 0.5];
      this.#queuePatch({ body, x: x + across * half, y: y + down * half, half: half / 2 });
    }
  }

  /** The sides of a target's bounds that face the gun, unless it turns or is too near or too fast to have any. */
  sidesOf(body: Collider): Side[] | undefined {
    const motion = (this.#shooter.leads ? this.#view : this.#shooter.present).place(body, this.#placement);
    if (motion.spins || motion.reach === Infinity) return undefined;
    const silhouette = this.#silhouette;
    const reach = this.#shooter.weapon.shell.hitRadius;
    silhouette.face(motion);
    const sides: Side[] = [];
    const measure = (_path: Path, edge: Edge): boolean => {
      const segment = silhouette.see(edge);
      silhouette.time(segment, reach);
      silhouette.span(segment, reach);
      const { from, end, soonest, hasSpan } = silhouette;
      sides.push({ from, to: end, soonest });
      return !hasSpan;
    };
    const path = this.#pointAt(silhouette.origin, 0);
    return motion.isNear(path) || BOX_OUTLINE.visitEdges(path, this.#contact, measure, motion) ? undefined : sides;
  }

  /** An outline in one piece stops every shot between its outermost corners. Returns false if it is too near to say. */
  #castWhole({ geometry: { centre, radius }, surface }: Collider): boolean {
    const silhouette = this.#silhouette;
    if (!this.#measureBall(centre.x, centre.y, radius, this.#shooter.weapon.shell.radius)) return false;
    const { origin } = silhouette;
    const { a, b } = this.#edge;
    const points = surface.surfacePoints();
    const latest = silhouette.latest + radius / silhouette.slowest;
    const turn = ({ x, y }: Vec, at: number): number =>
      (x - origin.x) * (points[at + 1] - origin.y) - (y - origin.y) * (points[at] - origin.x);
    b.copy(a.set(points[0], points[1], 0));
    for (let at = 3; at < points.length; at += 3) {
      if (turn(a, at) < 0) a.set(points[at], points[at + 1], 0);
      else if (turn(b, at) > 0) b.set(points[at], points[at + 1], 0);
    }
    this.#edge.thickness = 0;
    this.#shadeSpan(silhouette.see(this.#edge), latest);
    return true;
  }

  #queuePatch(patch: Patch): void {
    this.#measureBall(patch.x, patch.y, Math.SQRT2 * patch.half);
    this.#waiting.push(this.#silhouette.soonest, 0, patch);
  }

  #face(body: Collider): Placement {
    const silhouette = this.#silhouette;
    const { centre, radius } = body.geometry;
    silhouette.face(this.#view.place(body, this.#placement));
    this.#margin = silhouette.marginFor(body);
    // A neighbour in a formation is near for its size too, but is not worth cutting up.
    this.#isLarge = (body.team === undefined ? 2 : 1) * radius > silhouette.origin.distanceTo(centre);
    return this.#placement;
  }

  /** Leaves the times of a circle in the silhouette, and returns whether they are sound. */
  #measureBall(x: number, y: number, radius: number, reach = this.#shooter.weapon.shell.hitRadius): boolean {
    const silhouette = this.#silhouette;
    this.#edge.b.copy(this.#edge.a.set(x, y, 0));
    this.#edge.thickness = radius;
    silhouette.time(silhouette.see(this.#edge), reach);
    return silhouette.isSound;
  }

  #pointAt(middle: Vec, radius: number): Path {
    this.#path.start.copy(middle);
    this.#path.radius = radius;
    return this.#path;
  }

  #castEdges(middle: Vec, half: number): void {
    const placement = this.#placement;
    const path = this.#pointAt(middle, Math.min(half, 2 * (middle.length() + placement.reach)));
    (placement.surface as Outline).visitEdges(path, this.#contact, this.#castEdge, placement);
  }

  readonly #castEdge = (_path: Path, edge: Edge): boolean => {
    this.#shade(this.#silhouette.see(edge), this.#isLarge ? 0 : MOST_HALVINGS);
    return false;
  };

  #shade(segment: Segment, halvings: number): void {
    const silhouette = this.#silhouette;
    const { radius } = this.#shooter.weapon.shell;
    silhouette.time(segment, radius);
    const { soonest, latest, isSound } = silhouette;
    const length = Math.abs(segment.bx - segment.ax) + Math.abs(segment.by - segment.ay);
    if (halvings < MOST_HALVINGS && latest > DEEPEST_PIECE * soonest && length > this.#placement.detailSize / 16) {
      const isWorthIt = isSound ? length > 0.1 * soonest * this.#shooter.weapon.speed : length > silhouette.clearance;
      if (isWorthIt) {
        for (const side of [0, 1] as const) this.#shade(segment.half(side), halvings + 1);
        return;
      }
    }
    if (isSound) this.#shadeSpan(segment, latest);
  }

  #shadeSpan(segment: Segment, latest: number): void {
    this.#silhouette.span(segment, this.#shooter.weapon.shell.radius);
    const { from, end } = this.#silhouette;
    this.#map.shade(from - this.#margin, end + this.#margin, latest);
  }
}
