import { type Collider, Found } from "../collision/collider.js";
import { Contact, Path } from "../collision/contact.js";
import type { Figure } from "../collision/figure.js";
import { Probe } from "../collision/probe.js";
import { wrapAngle } from "../math/angles.js";
import { FULL_TURN } from "../math/trig.js";
import { Vec } from "../math/vec.js";
import { BLOCKED, OUT_OF_ARC, type Plan } from "../turrets/plan.js";
import type { Sight } from "../turrets/sight.js";
import { ANGLE_ROUNDING, Lay } from "../turrets/traverse.js";
import type { Edge, EdgeVisitor, Outline } from "./edge.js";
import { FROM, type Horizon, LATEST, SHADE_SIZE, SOONEST, TO } from "./horizon.js";
import { Silhouette } from "./silhouette.js";
import { addSpan, around, cutSpan, overlaps, type Spans } from "./spans.js";

/**
 * The bearings that lead to the target, less the shadows of all that is certainly in front of it.
 * Where it is not certain what comes first, it lists the bearings at which that can change, for trial shots to settle.
 */
export class Shadows {
  /** The gun's angle that bearings are measured from. */
  reference = 0;
  open: Spans = [];
  /** Where `open` may be wrong. */
  doubts: Spans = [];
  cuts: number[] = [];

  readonly #sight: Sight;
  readonly #silhouette = new Silhouette();
  readonly #direction = new Vec();
  readonly #lay = new Lay();
  readonly #wedge = new Probe();
  readonly #path = new Path();
  readonly #contact = new Contact();
  readonly #near = new Found();
  /** Bounds on when a shell meets the target, as in `Silhouette`. */
  #soonest = 0;
  #latest = 0;
  #obstacle: Collider | undefined;
  #blocker: Collider | undefined;

  constructor(sight: Sight) {
    this.#sight = sight;
  }

  /** For the tracked target. If nothing is left open, it tells `plan` why. */
  cast(reference: number, plan: Plan): void {
    const sight = this.#sight;
    const { gun, range, carried } = sight.emplacement;
    this.reference = reference;
    this.open = [];
    this.doubts = [];
    this.cuts = [];
    this.#soonest = Infinity;
    this.#latest = 0;
    this.#direction.copy(sight.emplacement.point(this.#lay.set(reference, 0)));
    this.#visitTarget(this.#addTargetEdge);

    const pace = carried.length();
    if (this.#soonest * (gun.speed - pace) - sight.reach > range) this.open = [];
    if (this.open.length === 0) return;
    const inRange = this.#latest * (gun.speed + pace) + sight.reach <= range && this.#latest <= sight.lifetime;
    const pastMinRange = gun.minRange === 0 || this.#soonest * (gun.speed - pace) - sight.reach >= gun.minRange;
    const isPlain = inRange && pastMinRange;
    if (!isPlain || sight.reach > gun.shell.radius) this.doubts = [-Math.PI, Math.PI];
    this.#cutDeadZone();
    if (this.open.length === 0 && isPlain) plan.fail(OUT_OF_ARC, undefined);
    if (this.open.length === 0) return;

    this.#blocker = undefined;
    if (sight.survey) this.#castHorizon(sight.survey as Horizon);
    if (this.open.length > 0) this.#castObstacles();
    if (this.open.length === 0 && (isPlain || plan.verdict === OUT_OF_ARC)) plan.fail(BLOCKED, this.#blocker);
    if (this.open.length > 0 && this.doubts.length > 0) this.#visitTarget(this.#addTargetCuts);
  }

  #visitTarget(visit: EdgeVisitor): void {
    const { targetMotion, emplacement } = this.#sight;
    const { start, travel } = this.#path;
    targetMotion.start.toLocal(start.copy(emplacement.pivot));
    travel.set(0, 0, 0);
    this.#path.radius = 2 * (start.length() + targetMotion.reach);
    this.#visit(targetMotion, visit);
  }

  #visit(figure: Figure, visit: EdgeVisitor): void {
    this.#silhouette.face(this.#sight.emplacement, this.#direction, figure);
    this.#path.slack = this.#silhouette.clearance;
    (figure.surface as Outline).visitEdges(this.#path, this.#contact, visit, figure);
  }

  readonly #addTargetEdge = (_path: Path, edge: Edge): boolean => {
    const silhouette = this.#silhouette;
    const { reach, target } = this.#sight;
    if (target.geometry.bare && reach === 0) return false;
    silhouette.time(edge, reach);
    this.#soonest = Math.min(this.#soonest, silhouette.soonest);
    this.#latest = Math.max(this.#latest, silhouette.latest);
    if (silhouette.isSound) silhouette.span(edge, reach);
    if (silhouette.isSound) around(addSpan, this.open, silhouette.from, silhouette.to);
    else addSpan(this.open, -Math.PI, Math.PI);
    return false;
  };

  readonly #addTargetCuts = (_path: Path, edge: Edge): boolean => {
    const { reach, emplacement } = this.#sight;
    this.#addCuts(edge, reach);
    if (reach > emplacement.gun.shell.radius) this.#addCuts(edge, emplacement.gun.shell.radius);
    return false;
  };

  #addCuts({ a, b, thickness }: Edge, shellRadius: number): void {
    const radius = shellRadius + thickness;
    for (const end of [a, b]) {
      this.#silhouette.addBearingsPast(end, radius, this.cuts);
      if (radius > 0) this.#silhouette.addBearingsPast(end, -radius, this.cuts);
    }
  }

  #cutDeadZone(): void {
    const { from, span } = this.#sight.emplacement.gun.traverse;
    if (span === FULL_TURN) return;
    // A gun that cannot turn keeps a sliver of an arc.
    const spare = ANGLE_ROUNDING / 4;
    around(
      cutSpan,
      this.open,
      wrapAngle(from + span + spare - this.reference),
      wrapAngle(from - spare - this.reference),
    );
  }

  #castHorizon({ shades, bodies }: Horizon): void {
    for (
      let at = 0;
      at < shades.length && shades[at + SOONEST] <= this.#latest && this.open.length > 0;
      at += SHADE_SIZE
    ) {
      this.#obstacle = bodies[at / SHADE_SIZE];
      const width = shades[at + TO] - shades[at + FROM];
      this.#castShadow(shades[at + FROM] - this.reference, width, shades[at + LATEST]);
    }
  }

  /** Looks at every other edge near the wedge of bearings that is still open. */
  #castObstacles(): void {
    const sight = this.#sight;
    const { emplacement } = sight;
    const { gun, carried, pivot } = emplacement;
    const from = this.open[0];
    const to = this.open[this.open.length - 1];
    const time = Math.min(
      this.#latest,
      sight.lifetime + gun.barrelLength / gun.speed,
      (2 * emplacement.range) / Math.max(0, gun.speed - carried.length()),
    );
    const halfAngle = (to - from) / 2 + (sight.mindsAllies ? gun.spread : 0);
    const width = Math.min(2, halfAngle) * gun.speed * time + gun.shell.radius + Math.abs(gun.sideways) + 1e-6;
    const wedge = this.#wedge.surround(pivot, width + (carried.length() * gun.barrelLength) / gun.speed);
    wedge.travel
      .copy(carried)
      .addScaled(emplacement.point(this.#lay.set(this.reference + (from + to) / 2, 0)), gun.speed)
      .scale(time);
    wedge.horizon = time;

    const { bodies, count } = sight.collect(wedge, this.#near);
    for (let index = 0; index < count && this.open.length > 0; index++) {
      const body = bodies[index];
      if (!sight.obstructs(body)) continue;
      const motion = sight.motionOf(body);
      const pace = motion.velocity.distanceTo(carried);
      motion.start.toLocal(this.#path.start.copy(pivot));
      motion.start.orientation.unrotate(this.#path.travel.copy(wedge.travel).addScaled(motion.velocity, -time));
      this.#path.radius = width + (pace * gun.barrelLength) / gun.speed;
      this.#obstacle = body;
      if (motion.isNear(this.#path)) this.#visit(motion, this.#castEdge);
    }
  }

  readonly #castEdge = (_path: Path, edge: Edge): boolean => {
    const silhouette = this.#silhouette;
    const { shell, spread } = this.#sight.emplacement.gun;
    silhouette.time(edge, shell.radius);
    if (silhouette.soonest > this.#latest || this.open.length === 0) return false;
    if (!silhouette.isSound) {
      addSpan(this.doubts, -Math.PI, Math.PI);
      this.#addCuts(edge, 0);
      this.#addCuts(edge, shell.radius);
      return false;
    }
    silhouette.span(edge, shell.radius);
    const margin = this.#obstacle?.team === undefined ? 0 : 1.04 * spread;
    const width = silhouette.to - silhouette.from + (silhouette.to < silhouette.from ? FULL_TURN : 0);
    this.#castShadow(silhouette.from - margin, width + 2 * margin, silhouette.latest);
    return false;
  };

  #castShadow(start: number, width: number, latest: number): void {
    const from = width < FULL_TURN ? wrapAngle(start) : -Math.PI;
    const to = width < FULL_TURN ? wrapAngle(from + width) : Math.PI;
    if (latest < this.#soonest) {
      if (around(cutSpan, this.open, from, to)) this.#blocker ??= this.#obstacle;
    } else if (around(overlaps, this.open, from, to)) {
      around(addSpan, this.doubts, from, to);
      this.cuts.push(from, to);
    }
  }
}
