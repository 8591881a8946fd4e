import type { Shooter } from "../aiming/shooter.js";
import { Aim } from "../aiming/turn-limits.js";
import { BOX_STRIDE, NODE_MAX_SPEED } from "../bodies/body-tree.js";
import type { Collider } from "../bodies/collider.js";
import type { BodyView } from "../bodies/view.js";
import { Contact, Path } from "../collision/contact.js";
import { Edge, type Outline } from "../collision/edge.js";
import { OUTSIDE } from "../collision/geometry.js";
import { Placement } from "../collision/placement.js";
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
  readonly #ball = new Edge();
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
    for (const root of this.#env.scene.broadPhase.tree.roots) this.#queue(root);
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
    const { centre, radius } = body.geometry;
    const silhouette = this.#silhouette;
    const motion = (this.#shooter.leads ? this.#view : this.#shooter.present).place(body, this.#placement);
    if (motion.spins) return false;
    silhouette.face(motion);
    if (!this.#measureBall(centre.x, centre.y, radius)) return false;
    const { from, to } = silhouette;
    const soonest = Math.min(silhouette.soonest, this.#latest);
    this.#castUntil(soonest);
    return this.#map.isShut(from, to < from ? to + FULL_TURN : to, soonest);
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
    const x = Math.max(boxes[at] - pivot.x, 0, pivot.x - boxes[at + 3]);
    const y = Math.max(boxes[at + 1] - pivot.y, 0, pivot.y - boxes[at + 4]);
    return Math.max(0, Math.sqrt(x * x + y * y) - this.#room(maxSpeed)) / (weapon.speed + this.#closing(maxSpeed));
  }

  #isBoxShut(boxes: Float64Array, at: number, maxSpeed: number, soonest: number): boolean {
    const { pivot, weapon } = this.#shooter;
    const lead = this.#closing(maxSpeed) / weapon.speed;
    if (soonest === 0 || lead >= 1) return this.#map.isShut(-Math.PI, Math.PI, soonest);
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
    const width = Math.min(Math.abs(wrapAngle(to - from)) + 2 * blur + 1e-9, FULL_TURN);
    const start = wrapAngle(from - blur);
    return this.#map.isShut(start, start + width, soonest);
  }

  #castBody(body: Collider): void {
    if (body.oneWay || !this.#shooter.isObstacle(body)) return;
    const { centre, radius, primitives } = body.geometry;
    const placement = this.#face(body);
    if (placement.spins) return;
    if (body.maxSpeed === 0 && placement.contains(this.#shooter.pivot)) this.#map.shade(-Math.PI, Math.PI, -Infinity);
    else if (primitives > FEW_EDGES) this.#queuePatch({ body, x: centre.x, y: centre.y, half: radius });
    else if (placement.primitiveAt(this.#silhouette.origin) === OUTSIDE)
      this.#castEdges(this.#silhouette.origin, Infinity);
  }

  #queuePatch(patch: Patch): void {
    this.#measureBall(patch.x, patch.y, Math.SQRT2 * patch.half);
    this.#waiting.push(this.#silhouette.soonest, 0, patch);
  }

  #castPatch({ body, x, y, half }: Patch): void {
    const { min, max, detailSize } = this.#face(body);
    if (x + half < min.x || x - half > max.x || y + half < min.y || y - half > max.y) return;
    if (this.#measureBall(x, y, Math.SQRT2 * half)) {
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
    this.#isLarge = body.team === undefined && 2 * radius > silhouette.origin.distanceTo(centre);
    return this.#placement;
  }

  /** Leaves the times of a circle in the silhouette, and its bearings too if it returns true. */
  #measureBall(x: number, y: number, radius: number): boolean {
    const silhouette = this.#silhouette;
    const { reach } = this.#shooter.weapon.shell;
    this.#ball.b.copy(this.#ball.a.set(x, y, 0));
    this.#ball.thickness = radius;
    const segment = silhouette.see(this.#ball);
    silhouette.time(segment, reach);
    if (silhouette.isSound) silhouette.span(segment, reach);
    return silhouette.isSound;
  }

  #castEdges(middle: Vec, half: number): void {
    const placement = this.#placement;
    this.#path.start.copy(middle);
    this.#path.radius = Math.min(half, 2 * (middle.length() + placement.reach));
    (placement.surface as Outline).visitEdges(this.#path, this.#contact, this.#castEdge, placement);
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
    if (!isSound) return;
    silhouette.span(segment, radius);
    const { from, to } = silhouette;
    this.#map.shade(from - this.#margin, (to < from ? to + FULL_TURN : to) + this.#margin, latest);
  }
}

const SIDES = [0, 1] as const;
