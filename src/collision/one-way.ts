import { Vec } from "../math/vec.js";
import { Contact, Path } from "./contact.js";
import { OUTSIDE } from "./geometry.js";
import { INSIDE_DEPTH } from "./piercing.js";
import type { Placement } from "./placement.js";

/** A cosine. A surface that faces the given way by less than this stands square to it. */
const SQUARE = 1e-6;

/** Decides which touches of a path count, for a platform or a shield. */
export class OneWay {
  readonly #path: Path;
  readonly #point = new Vec();
  readonly #ball = new Path();
  readonly #overlap = new Contact();
  #placement!: Placement;

  constructor(path: Path) {
    this.#path = path;
  }

  filterFor(placement: Placement): (touch: Contact) => boolean {
    this.#placement = placement;
    return this.#counts;
  }

  /** Whether a convex solid holds the parabola through the path's ends and `middle`, which lies in one triangle. */
  holdsCurve(placement: Placement, middle: Vec): boolean {
    const { start, travel } = this.#path;
    const corner = this.#point;
    return (
      placement.primitiveAt(start) !== OUTSIDE &&
      placement.primitiveAt(corner.copy(start).add(travel)) !== OUTSIDE &&
      placement.primitiveAt(corner.copy(middle).scale(2).subtract(start).addScaled(travel, -0.5)) !== OUTSIDE
    );
  }

  /**
   * Whether a touch is on the inner face of a solid, or only on a seam that the ball meets on its way up through the
   * surface. A filter cannot ask, as each is a search of its own.
   */
  isPassingThrough(placement: Placement, { fraction, point, normal }: Contact): boolean {
    const { start, travel, radius, slack } = this.#path;
    const { convex, oneWay, surface } = placement;
    if (convex) return false;
    if (placement.primitiveAt(this.#point.copy(point).addScaled(normal, 16 * slack)) !== OUTSIDE) return true;
    if (typeof oneWay !== "object" || radius < INSIDE_DEPTH || travel.dot(oneWay) <= 0) return false;
    const ball = this.#ball;
    ball.start.copy(start).addScaled(travel, fraction);
    ball.radius = radius - INSIDE_DEPTH / 2;
    ball.slack = slack;
    return surface.sweep(ball, this.#overlap.reset(), placement);
  }

  /**
   * Whether a ball only brushes a corner of a convex solid: it is in the solid already, which then stands out past the
   * touch, or it is on its way up, and the solid falls away on both sides.
   */
  #slipsPast(point: Vec, normal: Vec, isRising: boolean): boolean {
    const { travel, radius, slack } = this.#path;
    const reach = Math.max(radius / 100, 1600 * slack);
    const isSolidBeside = (height: number): boolean =>
      [reach, -reach].some((along) => {
        const beside = this.#point.copy(travel).flatten(normal).normalize().scale(along);
        return this.#placement.primitiveAt(beside.add(point).addScaled(normal, height)) !== OUTSIDE;
      });
    return isSolidBeside(reach / 100) || (isRising && !isSolidBeside(-reach / 100));
  }

  readonly #counts = ({ fraction, gap, point, normal }: Contact): boolean => {
    const { start, travel, radius, slack } = this.#path;
    const placement = this.#placement;
    const { oneWay, min, max, convex } = placement;
    if (normal.dot(travel) >= 0 || (fraction === 0 && gap < radius - INSIDE_DEPTH)) return false;
    if (oneWay !== true && !(oneWay && normal.dot(oneWay) > SQUARE)) return false;
    if (convex && radius > 0 && oneWay !== true && this.#slipsPast(point, normal, travel.dot(oneWay) > 0)) return false;
    if (convex) return placement.primitiveAt(this.#point.copy(start).addScaled(normal, 16 * slack)) === OUTSIDE;
    // A thin shield has no inside, so outward is away from its middle, or for a flat one from its origin.
    return (
      oneWay !== true ||
      !placement.surface.isThin ||
      this.#point.copy(min).add(max).scale(-0.4999).add(point).dot(normal) > 0
    );
  };
}
