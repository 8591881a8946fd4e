import { Vec, ZERO } from "../math/vec.js";
import { Contact, Path, sweepPoint } from "./contact.js";
import type { Figure } from "./figure.js";
import type { Stretch } from "./flight.js";
import { OUTSIDE } from "./geometry.js";
import { Pose } from "./motion.js";
import { Passage } from "./passage.js";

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
  part = 0;
  startedInside = false;
}

/**
 * Finds where a stretch of flight first touches a moving, turning shape.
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

  readonly #passage = new Passage();
  readonly #path = new Path();
  readonly #contact = new Contact();
  readonly #pose = new Pose();
  /** The time into the passage that `#locate` and `#record` work at. */
  #time = 0;
  #turning = false;

  /** Fills in `hit` and returns true if they touch by `limit`. */
  against(stretch: Stretch, figure: Figure): boolean {
    const passage = this.#passage;
    if ((figure.bare && stretch.radius === 0) || !passage.measure(stretch, figure)) return false;
    const latest = this.limit - stretch.from + 1e-12 * stretch.until;
    if (passage.enters > latest) return false;

    const path = this.#path;
    const contact = this.#contact;
    const { bend, leaves, slack } = passage;
    let time = passage.enters;
    this.#turning = figure.turnRate > 0 && !figure.round;
    this.#time = time;
    this.#locate(stretch, figure, path.start);
    const holder = time === 0 ? figure.partAt(path.start) : OUTSIDE;
    if (holder !== OUTSIDE) return this.#recordInside(stretch, figure, holder);

    // The skin grows in coarse tiers, so that neighbouring walls agree on it and their seam stays flat.
    let skin = +stretch.bouncy * THINNEST_SKIN;
    while (skin > 0 && skin < 8 * slack) skin *= 8;
    path.slack = slack;

    let tolerance = Math.max(this.tolerance, slack);
    let span = leaves - time;
    for (let chords = 0; ; chords++) {
      const end = Math.min(leaves, time + span);
      const sag = (bend * (end - time) * (end - time)) / 8;
      const exact = sag <= tolerance || span <= 8 * Number.EPSILON * time;
      this.#time = end;
      this.#locate(stretch, figure, path.travel).subtract(path.start);
      path.radius = stretch.radius + skin + (exact ? 0 : sag);
      path.leaving = exact && stretch.leaving;
      contact.reset();

      let touches: boolean;
      if (!exact && sag > figure.grain) {
        // So rough a chord is only worth trying on the bounding ball.
        path.radius += figure.reach;
        touches = sweepPoint(path, ZERO, contact);
      } else {
        touches = figure.isNear(path) && figure.surface.sweep(path, contact, figure);
      }

      if (touches) {
        span = end - time;
        time += contact.fraction * span;
        this.#time = time;
        if (exact) return stretch.from + time <= this.limit && this.#record(stretch, figure);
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
      this.#locate(stretch, figure, path.start);
      if (chords > CHORDS_BEFORE_EASING && tolerance < COARSEST_SAG / 1.25) tolerance *= 1.25;
    }
  }

  /** Where the ball is in the shape's own frame. */
  #locate(stretch: Stretch, figure: Figure, out: Vec): Vec {
    const { offset, velocity, gravity } = this.#passage;
    const time = this.#time;
    out.x = offset.x + (velocity.x + (gravity.x * time) / 2) * time;
    out.y = offset.y + (velocity.y + (gravity.y * time) / 2) * time;
    out.z = offset.z + (velocity.z + (gravity.z * time) / 2) * time;
    if (!this.#turning) return figure.start.orientation.unrotate(out);
    this.#pose.time = stretch.clock + stretch.from + time;
    return figure.locate(this.#pose).orientation.unrotate(out);
  }

  #record(stretch: Stretch, figure: Figure): true {
    const { hit } = this;
    const { start, travel } = this.#path;
    const { fraction, point, normal, part } = this.#contact;
    const pose = this.#pose;
    const { orientation } = this.#turning ? pose : figure.start;
    pose.time = stretch.clock + stretch.from + this.#time;
    figure.locate(pose);
    hit.age = stretch.from + this.#time;
    hit.position.x = start.x + travel.x * fraction;
    hit.position.y = start.y + travel.y * fraction;
    hit.position.z = start.z + travel.z * fraction;
    orientation.rotate(hit.position).add(pose.position);
    orientation.rotate(hit.point.copy(point)).add(pose.position);
    orientation.rotate(hit.normal.copy(normal));
    // A round shape is swept as if it did not turn, but its own frame does.
    if (figure.round) pose.toLocal(hit.localPoint.copy(hit.point));
    else hit.localPoint.copy(point);
    if (figure.surface.isThin) {
      // Lean by the rounding error toward the shell, so that a blast from here knows which side it is on.
      hit.point.addScaled(hit.normal, this.#path.slack);
      if (stretch.radius === 0) hit.position.addScaled(hit.normal, this.#path.slack);
    }
    hit.part = part;
    hit.startedInside = false;
    return true;
  }

  #recordInside(stretch: Stretch, figure: Figure, part: number): true {
    const { hit } = this;
    hit.age = stretch.from;
    hit.point.copy(stretch.flight.positionAt(stretch.from, hit.position));
    this.#pose.time = stretch.clock + stretch.from;
    figure.locate(this.#pose).toLocal(hit.localPoint.copy(hit.point));
    stretch.flight.velocityAt(stretch.from, hit.normal);
    if (hit.normal.isZero()) hit.normal.subtract(figure.velocity);
    hit.normal.negate().normalize();
    hit.part = part;
    hit.startedInside = true;
    return true;
  }
}
