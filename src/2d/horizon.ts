import { STILL_SCENERY } from "../collision/broad-phase.js";
import { type Collider, Found } from "../collision/collider.js";
import { Contact, Path } from "../collision/contact.js";
import { Figure } from "../collision/figure.js";
import { OUTSIDE } from "../collision/geometry.js";
import { Probe } from "../collision/probe.js";
import type { Vec } from "../math/vec.js";
import type { Sight } from "../turrets/sight.js";
import type { Survey } from "../turrets/survey.js";
import { Lay } from "../turrets/traverse.js";
import { Edge, type Outline } from "./edge.js";
import { Silhouette } from "./silhouette.js";
import { addSpan, covers, cutSpan, type Spans } from "./spans.js";

// A shade is the silhouette of one edge, in the gun's own angles.
export const FROM = 0;
export const TO = 1;
export const SOONEST = 2;
export const LATEST = 3;
export const SHADE_SIZE = 4;

/** With more than this round a gun, asking the tree is quicker. */
const MOST_BODIES = 256;
const MOST_EDGES = 1024;
/** Radians: more than rounding can move a silhouette's end. */
const BLUR = 1e-6;

interface Shade {
  readonly body: Collider;
  readonly from: number;
  readonly to: number;
  readonly soonest: number;
  readonly latest: number;
}

const silhouette = new Silhouette();
const ball = new Edge();
const AHEAD = new Lay();

/** The shades of the still scenery round one gun, soonest first. */
export class Horizon implements Survey {
  readonly shades: number[];
  readonly bodies: Collider[];
  readonly isBuried: boolean;
  readonly #sight: Sight;
  readonly #ahead: Vec;

  private constructor(sight: Sight, ahead: Vec, shades: readonly Shade[], isBuried: boolean) {
    this.shades = shades.flatMap(({ from, to, soonest, latest }) => [from, to, soonest, latest]);
    this.bodies = shades.map(({ body }) => body);
    this.isBuried = isBuried;
    this.#sight = sight;
    this.#ahead = ahead;
  }

  /** For the placed gun. Gives nothing if there is too much round it, or something is within its barrel's length. */
  static survey(sight: Sight): Horizon | undefined {
    const { emplacement } = sight;
    const { gun, pivot, range } = emplacement;
    const ahead = emplacement.point(AHEAD).clone();
    const path = new Path();
    path.radius = Math.min(range, 1e30) + 2 * gun.shell.reach + Math.abs(gun.sideways) + 1;
    const near = sight.scene.broadPhase.collect(new Probe().surround(pivot, path.radius), STILL_SCENERY, new Found());
    if (near.count > MOST_BODIES) return undefined;

    const figure = new Figure();
    const shades: Shade[] = [];
    let isSound = true;
    for (const body of near.bodies) {
      if (!sight.stops(body)) continue;
      silhouette.face(emplacement, ahead, body.load(figure));
      if (figure.partAt(path.start.copy(silhouette.origin)) !== OUTSIDE) {
        return new Horizon(
          sight,
          ahead,
          [{ body, from: -Math.PI, to: Math.PI, soonest: -Infinity, latest: -Infinity }],
          true,
        );
      }
      path.slack = silhouette.clearance;
      const addShade = (_path: Path, edge: Edge): boolean => {
        silhouette.time(edge, gun.shell.radius);
        isSound &&= silhouette.isSound && shades.length < MOST_EDGES;
        if (!isSound) return false;
        silhouette.span(edge, gun.shell.radius);
        const { from, to, soonest, latest } = silhouette;
        shades.push({ body, from, to: from <= to ? to : Math.PI, soonest, latest });
        if (from > to) shades.push({ body, from: -Math.PI, to, soonest, latest });
        return false;
      };
      (figure.surface as Outline).visitEdges(path, new Contact(), addShade, figure);
    }
    return isSound ? new Horizon(sight, ahead, visible(shades), false) : undefined;
  }

  collect({ angle }: Lay, time: number, found: Found): void {
    const { shades, bodies } = this;
    const { barrelLength, speed } = this.#sight.emplacement.gun;
    const until = (time + barrelLength / speed) * (1 + BLUR);
    const first = found.count;
    for (let at = 0; at < shades.length && shades[at + SOONEST] <= until; at += SHADE_SIZE) {
      if (angle < shades[at + FROM] - BLUR || angle > shades[at + TO] + BLUR) continue;
      const body = bodies[at / SHADE_SIZE];
      if (found.count === first || found.bodies[found.count - 1] !== body) found.add(body);
    }
  }

  hides({ geometry }: Collider, figure: Figure): boolean {
    if (this.isBuried) return true;
    const { shades } = this;
    const { emplacement } = this.#sight;
    ball.b.copy(ball.a.copy(geometry.centre));
    ball.thickness = geometry.radius;
    silhouette.face(emplacement, this.#ahead, figure);
    silhouette.time(ball, emplacement.gun.shell.reach);
    if (!silhouette.isSound) return false;
    silhouette.span(ball, emplacement.gun.shell.reach);
    const { soonest } = silhouette;
    const open: Spans =
      silhouette.from <= silhouette.to
        ? [silhouette.from, silhouette.to]
        : [-Math.PI, silhouette.to, silhouette.from, Math.PI];
    for (let at = 0; at < shades.length && shades[at + SOONEST] < soonest && open.length > 0; at += SHADE_SIZE) {
      if (shades[at + LATEST] < soonest) cutSpan(open, shades[at + FROM], shades[at + TO]);
    }
    return open.length === 0;
  }
}

/** Drops the shades that lie wholly behind others, and sorts the rest. */
function visible(shades: Shade[]): Shade[] {
  const byLatest = [...shades].sort((a, b) => a.latest - b.latest);
  const dark: Spans = [];
  let next = 0;
  return shades
    .sort((a, b) => a.soonest - b.soonest)
    .filter(({ from, to, soonest }) => {
      for (; next < byLatest.length && byLatest[next].latest < soonest; next++)
        addSpan(dark, byLatest[next].from, byLatest[next].to);
      return !covers(dark, from, to);
    });
}
