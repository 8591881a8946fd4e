import { Vec, ZERO } from "../math/vec.js";
import { Contact, Path, sweepPoint } from "./contact.js";
import { OUTSIDE } from "./geometry.js";
import { Pose } from "./motion.js";
import { OneWay } from "./one-way.js";
import type { SweptBall } from "./parabola.js";
import { INSIDE_DEPTH, isFreshTouch, isStillInside } from "./piercing.js";
import type { Placement } from "./placement.js";
import { RelativeMotion } from "./relative-motion.js";

const FINEST_SAG = 1e-9;
/** A shell that skims a surface needs many chords, so the limit eases to this: under half the promised 0.001. */
const COARSEST_SAG = 4e-4;
const CHORDS_BEFORE_EASING = 64;
const THINNEST_SKIN = 1e-10;

/** A first contact. All but `localPoint` is in the world's frame. */
export class Hit {
  age = Infinity;
  readonly position = new Vec();
  readonly point = new Vec();
  readonly localPoint = new Vec();
  readonly normal = new Vec();
  primitive = 0;
  startedInside = false;

  copy(other: Hit): this {
    this.age = other.age;
    this.position.copy(other.position);
    this.point.copy(other.point);
    this.localPoint.copy(other.localPoint);
    this.normal.copy(other.normal);
    this.primitive = other.primitive;
    this.startedInside = other.startedInside;
    return this;
  }
}

/**
 * Finds where a swept ball first touches a moving, turning shape.
 *
 * In the shape's own frame the path is a curve. A chord over h seconds strays from it by at most bend·h²/8, its
 * sag. So a chord widened by its sag proves the curve clear up to where it touches; from there a shorter chord
 * takes over, until the sag is too small to matter. A straight path has no sag and takes one chord.
 */
export class Sweep {
  hit = new Hit();
  /** Contacts after this age are not wanted. It saves work, and never changes the bits of an earlier contact. */
  limit = Infinity;
  /** How far a chord may stray from the curve and still stand in for it. */
  tolerance = FINEST_SAG;

  readonly #relative = new RelativeMotion();
  readonly #path = new Path();
  readonly #contact = new Contact();
  readonly #pose = new Pose();
  readonly #oneWay = new OneWay(this.#path);
  readonly #middle = new Vec();
  readonly #velocity = new Vec();
  /** The time into the relative motion that `#locate` and `#record` work at. */
  #time = 0;
  #turning = false;

  /** Fills in `hit` and returns true if they touch by `limit`. */
  against(ball: SweptBall, placement: Placement): boolean {
    return ball.pierced.length > 0 ? this.#sweepPierced(ball, placement) : this.#sweep(ball, placement, undefined);
  }

  /** A wall that the ball has pierced stops it again only once it has come out. */
  #sweepPierced(ball: SweptBall, placement: Placement): boolean {
    const faces = ball.pierced.filter(({ id }) => id === placement.id).map(({ face }) => face);
    if (faces.length === 0) return this.#sweep(ball, placement, undefined);
    const { from } = ball;
    ball.from = Math.max(from, ball.piercedAge);
    const touches = ball.from <= ball.until && this.#sweep(ball, placement, faces);
    ball.from = from;
    return touches;
  }

  #sweep(ball: SweptBall, placement: Placement, piercedFaces: readonly number[] | undefined): boolean {
    const relative = this.#relative;
    if ((placement.isPointsOnly && ball.radius === 0) || !relative.measure(ball, placement)) return false;
    const latest = this.limit - ball.from + 1e-12 * ball.until;
    if (relative.enters > latest) return false;

    const path = this.#path;
    const contact = this.#contact;
    const { bend, leaves, slack } = relative;
    let time = relative.enters;
    this.#turning = placement.spins;
    this.#time = time;
    this.#locate(ball, placement, path.start);
    const { oneWay } = placement;
    const isPiercedSolid = piercedFaces !== undefined && !placement.surface.isThin;
    const holder = time === 0 && !oneWay && !isPiercedSolid ? placement.primitiveAt(path.start) : OUTSIDE;
    if (holder !== OUTSIDE) return this.#recordInside(ball, placement, holder);

    // The skin grows in coarse tiers, so that neighbouring walls agree on it and their seam stays flat.
    let skin = +ball.bouncy * THINNEST_SKIN;
    while (skin > 0 && skin < 8 * slack) skin *= 8;
    path.slack = slack;

    let tolerance = Math.max(this.tolerance, slack);
    let span = leaves - time;
    for (let chords = 0, skipped = 0; ; chords++) {
      const end = Math.min(leaves, time + span);
      const sag = (bend * (end - time) * (end - time)) / 8;
      const exact = sag <= tolerance || span <= 8 * Number.EPSILON * time;
      this.#time = end;
      this.#locate(ball, placement, path.travel).subtract(path.start);
      path.radius = ball.radius + skin + (exact ? 0 : sag);
      path.leaving = exact && ball.leaving;
      contact.reset();
      contact.filter = oneWay && exact ? this.#oneWay.filterFor(placement) : undefined;
      if (isPiercedSolid && exact) contact.filter ??= isFreshTouch;
      path.piercedFaces = exact ? piercedFaces : undefined;

      let touches: boolean;
      if (oneWay && this.#staysInside(ball, placement, (time + end) / 2)) {
        touches = false;
      } else if (!exact && sag > placement.detailSize) {
        // So rough a chord is only worth trying on the bounding ball.
        path.radius += placement.reach;
        touches = sweepPoint(path, ZERO, contact);
      } else {
        touches = placement.isNear(path) && placement.surface.sweep(path, contact, placement);
      }

      const isInWall = touches && exact && isPiercedSolid && isStillInside(path, placement, contact);
      if (isInWall || (touches && exact && oneWay && this.#oneWay.isPassingThrough(placement, contact))) {
        // It goes on through, by a distance that grows until it is clear.
        skipped = (contact.fraction * path.travel.length() > INSIDE_DEPTH ? 0 : 2 * skipped) + 32 * slack;
        time += (end - time) * (contact.fraction + skipped / path.travel.length());
        if (time >= leaves) return false;
      } else if (touches) {
        span = end - time;
        time += contact.fraction * span;
        this.#time = time;
        if (exact) return ball.from + time <= this.limit && this.#record(ball, placement);
        // The surface is now within two sags, which a chord of a few sags will usually cover.
        const { x, y, z } = path.travel;
        const shrink = Math.min(0.25, (16 * sag) / Math.sqrt(x * x + y * y + z * z));
        span = Math.max(span * shrink, Math.sqrt((7 * tolerance) / bend), 4 * Number.EPSILON * time);
      } else {
        if (end === leaves) return false;
        time = end;
        span *= 3;
      }
      if (time > latest) return false;
      this.#time = time;
      this.#locate(ball, placement, path.start);
      if (chords > CHORDS_BEFORE_EASING && tolerance < COARSEST_SAG / 1.25) tolerance *= 1.25;
    }
  }

  /** Whether the curve over the present chord keeps inside a convex solid, where a one-way surface lets it be. */
  #staysInside(ball: SweptBall, placement: Placement, middle: number): boolean {
    this.#time = middle;
    return placement.convex && this.#oneWay.holdsCurve(placement, this.#locate(ball, placement, this.#middle));
  }

  /** Where the ball is in the shape's own frame. */
  #locate(ball: SweptBall, placement: Placement, out: Vec): Vec {
    const parabola = placement.motionChain ? ball.parabola : this.#relative.parabola;
    parabola.age = this.#time + (placement.motionChain ? ball.from : 0);
    parabola.locate(out, this.#velocity);
    if (!this.#turning) return placement.start.orientation.unrotate(out);
    this.#pose.time = ball.clock + ball.from + this.#time;
    const pose = placement.locate(this.#pose);
    return placement.motionChain ? pose.toLocal(out) : pose.orientation.unrotate(out);
  }

  #record(ball: SweptBall, placement: Placement): true {
    const { hit } = this;
    const { start, travel } = this.#path;
    const { fraction, point, normal, primitive } = this.#contact;
    const pose = this.#pose;
    const { orientation } = this.#turning ? pose : placement.start;
    pose.time = ball.clock + ball.from + this.#time;
    placement.locate(pose);
    hit.age = ball.from + this.#time;
    hit.position.x = start.x + travel.x * fraction;
    hit.position.y = start.y + travel.y * fraction;
    hit.position.z = start.z + travel.z * fraction;
    orientation.rotate(hit.position).add(pose.position);
    orientation.rotate(hit.point.copy(point)).add(pose.position);
    orientation.rotate(hit.normal.copy(normal));
    // A round shape is swept as if it did not turn, but its own frame does.
    if (placement.round) pose.toLocal(hit.localPoint.copy(hit.point));
    else hit.localPoint.copy(point);
    if (placement.surface.isThin) {
      // Lean by the rounding error toward the shell, so that a blast from here knows which side it is on.
      hit.point.addScaled(hit.normal, this.#path.slack);
      if (ball.radius === 0) hit.position.addScaled(hit.normal, this.#path.slack);
    }
    hit.primitive = primitive;
    hit.startedInside = false;
    return true;
  }

  #recordInside(ball: SweptBall, placement: Placement, primitive: number): true {
    const { hit } = this;
    hit.age = ball.from;
    hit.point.copy(ball.parabola.positionAt(ball.from, hit.position));
    this.#pose.time = ball.clock + ball.from;
    placement.locate(this.#pose).toLocal(hit.localPoint.copy(hit.point));
    ball.parabola.velocityAt(ball.from, hit.normal);
    if (hit.normal.isZero()) hit.normal.subtract(placement.velocity);
    hit.normal.negate().normalize();
    hit.primitive = primitive;
    hit.startedInside = true;
    return true;
  }
}
