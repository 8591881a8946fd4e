import type { Shooter } from "../aiming/shooter.js";
import { Aim } from "../aiming/turn-limits.js";
import { BOX_STRIDE, NODE_MAX_SPEED } from "../bodies/body-tree.js";
import type { Collider } from "../bodies/collider.js";
import type { BodyView } from "../bodies/view.js";
import { BOX_OUTLINE } from "../collision/box-outline.js";
import { Contact, Path } from "../collision/contact.js";
import { Edge, type Outline } from "../collision/edge.js";
import { OUTSIDE } from "../collision/geometry.js";
import { Placement } from "../collision/placement.js";
import { distanceToBox } from "../collision/probe.js";
import type { Environment } from "../flight/environment.js";
import { ForecastView } from "../forecast/forecast-view.js";
import { wrapAngle } from "../math/angles.js";
import { Heap } from "../math/heap.js";
import { atan2, FULL_TURN } from "../math/trig.js";
import { Vec } from "../math/vec.js";
import type { DepthMap } from "./depth-map.js";
import type { OcclusionQuery } from "./occlusion-query.js";
import { type Segment, Silhouette } from "./silhouette.js";

/** A shape with more edges than this is cast in square patches, each this many times its `detailSize` wide. */
const FEW_EDGES = 24;
const PATCH_DETAILS = 8;
/** A long wall is halved until a shot reaches the far end of each piece no more than this much later than the near. */
const DEEPEST_PIECE = 1.1;
const MOST_HALVINGS = 12;
/** A shape in one piece with up to this many corners casts one shadow, and not one for each edge. */
const MOST_CORNERS = 256;

/** Radians that `narrow` leaves open to each side, for rounding. */
const SPARE = 1e-6;

const X = new Vec().set(1, 0, 0);
const Y = new Vec().set(0, 1, 0);

/** A square of a body's own frame. */
interface Patch {
  readonly body: Collider;
  readonly x: number;
  readonly y: number;
  readonly half: number;
}

/**
 * Casts the shadows round a gun from the nearest outward, as far as it is asked about, and skips all that is already in
 * shadow. So a gun deep in a crowd or a town looks at little more than its neighbours. Bearings are the world's.
 */
export class ShadowOcclusion implements OcclusionQuery {
  readonly #env: Environment;
  readonly #forecastView: ForecastView;
  #map!: DepthMap;
  /** Nodes of the tree and patches that have yet to cast their shadows, by the soonest that a shot could meet them. */
  readonly #waiting = new Heap<number | Patch>();
  readonly #silhouette = new Silhouette();
  readonly #placement = new Placement();
  readonly #path = new Path();
  readonly #contact = new Contact();
  readonly #edge = new Edge();
  readonly #box = new Float64Array(BOX_STRIDE);
  readonly #roots: number[] = [];
  /** The bearings that `#spanBox` found. */
  #from = 0;
  #width = 0;
  #shooter!: Shooter;
  #view!: BodyView;
  #kinds = 0;
  /** Seconds beyond which nothing is cast: the gun's range. */
  #latest = 0;
  /** For the body whose edges are being cast. */
  #margin = 0;
  #isLarge = false;

  constructor(env: Environment) {
    this.#env = env;
    this.#forecastView = new ForecastView(env.scene, env.forecaster);
    env.scratch.add(this.#waiting);
  }

  /** Starts casting the shadows of some kinds of body into a map, which may have those of the others. */
  begin(shooter: Shooter, kinds: number, map: DepthMap): this {
    const { weapon, orientation, sideways, range } = shooter;
    const isMirrored = orientation.x !== 0 || orientation.y !== 0;
    this.#shooter = shooter;
    this.#kinds = kinds;
    this.#map = map;
    this.#latest = range / weapon.speed;
    this.#view = shooter.foresee(this.#forecastView);
    this.#silhouette.begin(shooter, X, Y, isMirrored ? -sideways : sideways);
    this.#waiting.size = 0;
    for (let count = this.#env.scene.broadPhase.tree.listRoots(kinds, this.#roots); count > 0; )
      this.#queue(this.#roots[--count]);
    return this;
  }

  /** Shades the bearings that lead to no enemy, so that nothing is cast there. No answer about an enemy changes. */
  narrow(): this {
    const { teams, team } = this.#shooter.source;
    const box = this.#env.scene.broadPhase.tree.bound(teams.enemiesOf(team), this.#box);
    if (box[0] > box[3]) return this;
    this.#spanBox(box, 0, box[NODE_MAX_SPEED], this.#soonest(box, 0, box[NODE_MAX_SPEED]));
    const from = wrapAngle(this.#from + this.#width + SPARE);
    const rest = FULL_TURN - this.#width - 2 * SPARE;
    if (rest > 0) this.#map.shade(from, from + rest, -Infinity);
    return this;
  }

  shadeDeadZone(): this {
    const { from, span } = this.#shooter.weapon.limits;
    if (span === FULL_TURN) return this;
    const { x, y } = this.#shooter.direction(new Aim().set(from + span / 2 + Math.PI, 0, 0), new Vec());
    const half = Math.max(0, Math.PI - span / 2 - 1e-6);
    this.#map.shade(atan2(y, x) - half, atan2(y, x) + half, -Infinity);
    return this;
  }

  castToRange(): void {
    this.#castUntil(this.#latest);
  }

  hidesBox(boxes: Float64Array, at: number, maxSpeed: number): boolean {
    const soonest = Math.min(this.#soonest(boxes, at, maxSpeed), this.#latest);
    this.#castUntil(soonest);
    return this.#isBoxShut(boxes, at, maxSpeed, soonest);
  }

  hides(body: Collider): boolean {
    const motion = (this.#shooter.leads ? this.#view : this.#shooter.present).place(body, this.#placement);
    if (motion.spins || motion.reach === Infinity) return false;
    const silhouette = this.#silhouette;
    const { reach } = this.#shooter.weapon.shell;
    silhouette.face(motion);
    // The sides of its bounds that face the gun. Casting moves the silhouette on, so all are measured first.
    const sides: number[] = [];
    const measure = (_path: Path, edge: Edge): boolean => {
      const segment = silhouette.see(edge);
      silhouette.time(segment, reach);
      silhouette.span(segment, reach);
      const { from, to, soonest, hasSpan } = silhouette;
      sides.push(from, to < from ? to + FULL_TURN : to, Math.min(soonest, this.#latest));
      return !hasSpan;
    };
    if (
      motion.isNear(this.#pointAt(silhouette.origin, 0)) ||
      BOX_OUTLINE.visitEdges(this.#path, this.#contact, measure, motion)
    )
      return false;
    for (let at = 0; at < sides.length; at += 3) {
      this.#castUntil(sides[at + 2]);
      if (!this.#map.isShut(sides[at], sides[at + 1], sides[at + 2])) return false;
    }
    return true;
  }

  #castUntil(time: number): void {
    const waiting = this.#waiting;
    const { tree } = this.#env.scene.broadPhase;
    while (waiting.key < time) {
      const soonest = waiting.key;
      const item = waiting.pop();
      if (typeof item !== "number") this.#castPatch(item);
      else if (this.#isBoxShut(tree.boxes, item * BOX_STRIDE, tree.boxes[item * BOX_STRIDE + NODE_MAX_SPEED], soonest))
        continue;
      else if (tree.bodies[item]) this.#castBody(tree.bodies[item]);
      else for (const side of SIDES) this.#queue(tree.childOf(item, side));
    }
  }

  #queue(node: number): void {
    const { tree } = this.#env.scene.broadPhase;
    if ((tree.kindsOf(node) & this.#kinds) === 0) return;
    this.#waiting.push(
      this.#soonest(tree.boxes, node * BOX_STRIDE, tree.boxes[node * BOX_STRIDE + NODE_MAX_SPEED]),
      0,
      node,
    );
  }

  /** How much nearer than a body's box a shell may be, measured from the pivot, when it touches that body. */
  #room(maxSpeed: number): number {
    const { weapon, sideways } = this.#shooter;
    return weapon.shell.reach + Math.abs(sideways) + (weapon.barrelLength * this.#closing(maxSpeed)) / weapon.speed;
  }

  #closing(maxSpeed: number): number {
    return Math.SQRT2 * (this.#shooter.driftOf(maxSpeed) + this.#shooter.inherited.largest());
  }

  #soonest(boxes: Float64Array, at: number, maxSpeed: number): number {
    const { pivot, weapon } = this.#shooter;
    return (
      Math.max(0, distanceToBox(pivot, boxes, at) - this.#room(maxSpeed)) / (weapon.speed + this.#closing(maxSpeed))
    );
  }

  #isBoxShut(boxes: Float64Array, at: number, maxSpeed: number, soonest: number): boolean {
    this.#spanBox(boxes, at, maxSpeed, soonest);
    return this.#map.isShut(this.#from, this.#from + this.#width, soonest);
  }

  /** Bounds the bearings of the shots that can meet anything in a box. */
  #spanBox(boxes: Float64Array, at: number, maxSpeed: number, soonest: number): void {
    const { pivot, weapon } = this.#shooter;
    const lead = this.#closing(maxSpeed) / weapon.speed;
    this.#from = -Math.PI;
    this.#width = FULL_TURN;
    if (soonest === 0 || lead >= 1) return;
    const [left, right] = [boxes[at] - pivot.x, boxes[at + 3] - pivot.x];
    const [top, bottom] = [boxes[at + 1] - pivot.y, boxes[at + 4] - pivot.y];
    const nearX = left > 0 ? left : right;
    const nearY = top > 0 ? top : bottom;
    // The two corners that bound it, as seen from outside.
    const from = atan2(left > 0 ? top : right < 0 ? bottom : nearY, top > 0 ? right : bottom < 0 ? left : nearX);
    const to = atan2(left > 0 ? bottom : right < 0 ? top : nearY, top > 0 ? left : bottom < 0 ? right : nearX);
    // A tangent is more than its angle, so these bound the two arcsines.
    const blur =
      lead / Math.sqrt(1 - lead * lead) + this.#room(maxSpeed) / (soonest * weapon.speed) + 1.1 * weapon.spread;
    this.#width = Math.min(Math.abs(wrapAngle(to - from)) + 2 * blur + 1e-9, FULL_TURN);
    this.#from = wrapAngle(from - blur);
  }

  #castBody(body: Collider): void {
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

  #castPatch({ body, x, y, half }: Patch): void {
    const { min, max, detailSize } = this.#face(body);
    if (x + half < min.x || x - half > max.x || y + half < min.y || y - half > max.y) return;
    if (this.#measureBall(x, y, Math.SQRT2 * half)) {
      this.#silhouette.span(this.#silhouette.see(this.#edge), this.#shooter.weapon.shell.reach);
      const { from, to, soonest } = this.#silhouette;
      if (this.#map.isShut(from - this.#margin, (to < from ? to + FULL_TURN : to) + this.#margin, soonest)) return;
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
  #measureBall(x: number, y: number, radius: number, reach = this.#shooter.weapon.shell.reach): boolean {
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
        for (const side of SIDES) this.#shade(segment.half(side), halvings + 1);
        return;
      }
    }
    if (isSound) this.#shadeSpan(segment, latest);
  }

  #shadeSpan(segment: Segment, latest: number): void {
    this.#silhouette.span(segment, this.#shooter.weapon.shell.radius);
    const { from, to } = this.#silhouette;
    this.#map.shade(from - this.#margin, (to < from ? to + FULL_TURN : to) + this.#margin, latest);
  }
}

const SIDES = [0, 1] as const;
