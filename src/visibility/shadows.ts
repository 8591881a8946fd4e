import { BLOCKED, OUT_OF_ARC, type Plan } from "../aiming/plan.js";
import type { Shooter } from "../aiming/shooter.js";
import type { Target } from "../aiming/target.js";
import { Aim } from "../aiming/turn-limits.js";
import type { Collider } from "../bodies/collider.js";
import { BodyList } from "../bodies/view.js";
import { Contact, Path } from "../collision/contact.js";
import type { Edge, EdgeVisitor, Outline } from "../collision/edge.js";
import { Placement } from "../collision/placement.js";
import { Probe } from "../collision/probe.js";
import { CAST_WORK } from "../flight/work.js";
import { ANGLE_ROUNDING, wrapAngle } from "../math/angles.js";
import { FULL_TURN } from "../math/trig.js";
import { Vec, ZERO } from "../math/vec.js";
import { type Segment, Silhouette } from "./silhouette.js";
import { addSpan, around, cutSpan, overlaps, type Spans } from "./spans.js";

/** An edge that is partly in front of the target and partly not is halved up to this many times. */
const MOST_HALVINGS = 12;
/** The corners of a target with more edges than this are too many to try one by one. */
const MOST_CORNERS = 64;

/**
 * The bearings that lead to a target, less the shadows of all that is certainly in front of it.
 * Where it is not certain what comes first, it lists the bearings at which that can change, for trial shots to settle.
 */
export class Shadows {
  /** The gun's angle that bearings are measured from. */
  reference = 0;
  open: Spans = [];
  /** Where `open` may be wrong. */
  doubts: Spans = [];
  cuts: number[] = [];
  doubtsWalls = false;
  /** The first and the last bearing that lead to the target, if obstacles were looked for. */
  shaded: readonly [number, number] | undefined;

  #shooter!: Shooter;
  #target!: Target;
  readonly #silhouette = new Silhouette();
  readonly #aim = new Aim();
  readonly #ahead = new Vec();
  readonly #aside = new Vec();
  readonly #wedge = new Probe();
  readonly #path = new Path();
  readonly #contact = new Contact();
  readonly #near = new BodyList();
  readonly #placement = new Placement();
  readonly #box = new Float64Array(6);
  /** Bounds on when a shell meets the target, as in `Silhouette`. */
  #soonest = 0;
  #latest = 0;
  #obstacle!: Collider;
  #blocker: Collider | undefined;

  clear(): void {
    this.#near.clear();
    this.#blocker = undefined;
    this.#obstacle = undefined as never;
  }

  /** If nothing is left open, it tells `plan` why. With `doubtsWalls`, only a trial shot says that a wall stops a shell. */
  cast(shooter: Shooter, target: Target, plan: Plan, doubtsWalls: boolean): void {
    this.doubtsWalls = doubtsWalls;
    this.shaded = undefined;
    const { weapon, range } = shooter;
    // If the centre cannot be caught, any reference will do.
    this.reference = target.isReachable ? target.aim.angle : 0;
    this.open = [];
    this.doubts = [];
    this.cuts = [];
    this.#shooter = shooter;
    this.#target = target;
    this.#soonest = Infinity;
    this.#latest = 0;
    const ahead = this.#towards(0, this.#ahead);
    this.#silhouette.begin(shooter, ahead, this.#towards(Math.PI / 2, this.#aside), shooter.sideways);
    this.#visitTarget(this.#addTargetEdge);

    const [nearest, furthest] = [this.#soonest * weapon.speed, this.#latest * weapon.speed];
    if (nearest - target.reach > range) this.open = [];
    if (this.open.length === 0) return;
    const inRange = furthest + target.reach <= range && this.#latest <= shooter.lifetime(target.aim);
    const isPlain = inRange && (weapon.minRange === 0 || nearest - target.reach >= weapon.minRange);
    if (!isPlain || target.body.oneWay) this.doubts = [-Math.PI, Math.PI];
    this.#cutDeadZone();
    if (this.open.length === 0 && isPlain) plan.fail(OUT_OF_ARC);
    if (this.open.length === 0) return;

    this.#blocker = undefined;
    this.#castObstacles();
    if (this.open.length === 0 && (isPlain || plan.verdict === OUT_OF_ARC)) plan.fail(BLOCKED, this.#blocker);
    const needsCorners = this.open.length > 0 && this.doubts.length > 0;
    if (needsCorners && target.body.geometry.primitives <= MOST_CORNERS) this.#visitTarget(this.#addTargetCuts);
  }

  #towards(bearing: number, out: Vec): Vec {
    return this.#shooter.direction(this.#aim.set(this.reference + bearing, 0, 0), out);
  }

  /** Shows the edges of the target that can come in range. */
  #visitTarget(visit: EdgeVisitor): void {
    const { pivot, range, inherited, weapon } = this.#shooter;
    const { placement, reach } = this.#target;
    const path = this.#path;
    placement.start.toLocal(path.start.copy(pivot));
    path.travel.set(0, 0, 0);
    const closing = 1 + placement.velocity.distanceTo(inherited) / weapon.speed;
    path.radius = Math.min(2 * (path.start.length() + placement.reach), range * closing + reach);
    if (!this.#visit(placement, visit) && placement.contains(pivot)) this.#addEverything();
  }

  #visit(placement: Placement, visit: EdgeVisitor): boolean {
    this.#silhouette.face(placement);
    this.#path.slack = this.#silhouette.clearance;
    return (placement.surface as Outline).visitEdges(this.#path, this.#contact, visit, placement);
  }

  #addEverything(): void {
    addSpan(this.open, -Math.PI, Math.PI);
    this.#soonest = Math.min(this.#soonest, 0);
    this.#latest = Infinity;
  }

  readonly #addTargetEdge = (_path: Path, edge: Edge): boolean => {
    const silhouette = this.#silhouette;
    const { reach, body } = this.#target;
    if (body.isPointsOnly && reach === 0) return false;
    const segment = silhouette.see(edge);
    silhouette.time(segment, reach);
    this.#soonest = Math.min(this.#soonest, silhouette.soonest);
    this.#latest = Math.max(this.#latest, silhouette.latest);
    if (silhouette.isSound) silhouette.span(segment, reach);
    if (silhouette.isSound) around(addSpan, this.open, silhouette.from, silhouette.to);
    else addSpan(this.open, -Math.PI, Math.PI);
    return true;
  };

  readonly #addTargetCuts = (_path: Path, edge: Edge): boolean => {
    const { radius } = this.#shooter.weapon.shell;
    const segment = this.#silhouette.see(edge);
    this.#silhouette.addBearingsPast(segment, this.#target.reach, this.cuts);
    if (this.#target.reach > radius) this.#silhouette.addBearingsPast(segment, radius, this.cuts);
    return true;
  };

  #cutDeadZone(): void {
    const { from, span } = this.#shooter.weapon.limits;
    if (span === FULL_TURN) return;
    // A gun that cannot turn keeps a sliver of an arc.
    const [start, spare] = [from - this.reference, ANGLE_ROUNDING / 4];
    around(cutSpan, this.open, wrapAngle(start + span + spare), wrapAngle(start - spare));
  }

  /** Looks at every edge near the wedge of bearings that is still open, nearest bodies first. */
  #castObstacles(): void {
    const shooter = this.#shooter;
    const target = this.#target;
    const { weapon, inherited, pivot, range, sideways } = shooter;
    const { speed, barrelLength, spread } = weapon;
    const from = this.open[0];
    const to = this.open[this.open.length - 1];
    this.shaded = [from, to];
    const time = Math.min(this.#latest, shooter.lifetime(target.aim) + barrelLength / speed, (2 * range) / speed);
    const width = Math.min(2, (to - from) / 2 + spread) * speed * time + target.reach + Math.abs(sideways) + 1e-6;
    const wedge = this.#wedge.surround(pivot, width + (inherited.length() * barrelLength) / speed);
    this.#towards((from + to) / 2, wedge.travel)
      .scale(speed)
      .add(inherited)
      .scale(time);
    wedge.lookAhead = time;

    const obstacles = this.#near
      .gather(target.view, wedge, target.obstacles(shooter))
      .filter((body) => target.isBehind(shooter, body) && this.#isInWedge(body, time))
      .map((body) => ({
        body,
        distance: shooter.present.place(body, this.#placement).start.position.distanceTo(pivot),
      }))
      .sort((a, b) => a.distance - b.distance || a.body.id - b.body.id);
    shooter.env.work += CAST_WORK + 2 * obstacles.length;
    for (const { body } of obstacles) {
      if (this.open.length === 0) return;
      const motion = target.view.place(body, this.#placement);
      // One that turns casts the shadow that it will have as the shell passes.
      if (motion.spins) motion.straighten(motion.start.position.distanceTo(pivot) / speed, ZERO);
      // A gun inside a shield shoots out of it.
      if (body.oneWay && body.convex && motion.contains(pivot)) continue;
      motion.start.toLocal(this.#path.start.copy(pivot));
      motion.start.orientation.unrotate(this.#path.travel.copy(wedge.travel).addScaled(motion.velocity, -time));
      this.#path.radius = width + (motion.velocity.distanceTo(inherited) * barrelLength) / speed;
      this.#obstacle = body;
      if (motion.isNear(this.#path)) this.#visit(motion, this.#castEdge);
    }
  }

  /**
   * Repeats the tree's test on the body's exact box, so that the padding of the tree's boxes cannot change the result.
   */
  #isInWedge(body: Collider, time: number): boolean {
    this.#wedge.extra = this.#shooter.driftOf(body.maxSpeed) * time;
    return this.#wedge.meets(this.#shooter.present.place(body, this.#placement).bound(this.#box), 0);
  }

  readonly #castEdge = (_path: Path, edge: Edge): boolean => {
    const segment = this.#silhouette.see(edge);
    if (this.open.length > 0) this.#castShadow(segment, 0);
    if (this.open.length > 0 && this.#target.reach > this.#shooter.weapon.shell.radius) this.#doubtFuse(segment);
    return false;
  };

  #castShadow(segment: Segment, halvings: number, lastDoubt = Infinity): void {
    const silhouette = this.#silhouette;
    const { radius } = this.#shooter.weapon.shell;
    silhouette.time(segment, radius);
    const { soonest, latest, isSound } = silhouette;
    if (soonest > this.#latest) return;
    if (!isSound) {
      this.#doubtEverything(segment, radius);
      return;
    }
    silhouette.span(segment, radius);
    const margin = silhouette.marginFor(this.#obstacle);
    const width = silhouette.to - silhouette.from + (silhouette.to < silhouette.from ? FULL_TURN : 0) + 2 * margin;
    const from = width < FULL_TURN ? wrapAngle(silhouette.from - margin) : -Math.PI;
    const to = width < FULL_TURN ? wrapAngle(silhouette.to + margin) : Math.PI;
    const mayLetThrough = !!this.#obstacle.oneWay || this.doubtsWalls;
    if (latest < this.#soonest && !mayLetThrough) {
      if (around(cutSpan, this.open, from, to)) this.#blocker ??= this.#obstacle;
    } else if (around(overlaps, this.open, from, to)) {
      const isLong = soonest < this.#soonest && latest - soonest > this.#latest - this.#soonest;
      // Halving the edge does not remove all doubt about when it is hit, so stop once halving no longer helps.
      const isNarrowing = latest - soonest < 0.95 * lastDoubt;
      if (!isLong || !isNarrowing || halvings === MOST_HALVINGS || mayLetThrough) {
        this.#doubt(from, to);
        return;
      }
      for (const half of [segment.half(0), segment.half(1)]) this.#castShadow(half, halvings + 1, latest - soonest);
    }
  }

  /** An edge that is in reach of the shell when the target is may hide that from the fuse. */
  #doubtFuse(segment: Segment): void {
    const silhouette = this.#silhouette;
    const { reach } = this.#target;
    const passing = (2 * reach) / this.#shooter.weapon.speed;
    silhouette.time(segment, reach);
    if (silhouette.soonest > this.#latest + passing || silhouette.latest + passing < this.#soonest) return;
    if (!silhouette.isSound) {
      this.#doubtEverything(segment, 0);
      return;
    }
    silhouette.span(segment, reach);
    if (around(overlaps, this.open, silhouette.from, silhouette.to)) this.#doubt(silhouette.from, silhouette.to);
  }

  #doubt(from: number, to: number): void {
    around(addSpan, this.doubts, from, to);
    this.cuts.push(from, to);
  }

  #doubtEverything(segment: Segment, radius: number): void {
    addSpan(this.doubts, -Math.PI, Math.PI);
    this.#silhouette.addBearingsPast(segment, 0, this.cuts);
    if (radius > 0) this.#silhouette.addBearingsPast(segment, radius, this.cuts);
  }
}
