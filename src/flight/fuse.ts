import { Caster } from "../bodies/caster.js";
import type { Collider } from "../bodies/collider.js";
import { COVER, SCENERY } from "../bodies/teams.js";
import { type BodyView, FrozenView } from "../bodies/view.js";
import { SweptBall } from "../collision/parabola.js";
import { Placement } from "../collision/placement.js";
import { Hit, Sweep } from "../collision/sweep.js";
import type { Dimensions } from "../math/space.js";
import { Vec } from "../math/vec.js";
import type { ShellSpec } from "../options/shell-options.js";
import type { ShellSource } from "./shell-source.js";

/** While a body in reach is hidden, the fuse looks again after this share of its reach, or so many seconds. */
const LOOK_EVERY = 1 / 8;
const LONGEST_WAIT = 1 / 30;
/** After this many looks in one sweep each wait is longer than the last, so that no input can hang it. */
const MOST_EVEN_LOOKS = 512;
/** Where it looks beside the nearest point, as shares of how far it can reach along a flat face. */
const SIDE_LOOKS = [0.45, -0.45, 0.9, -0.9];
/** Ground that the target merely stands on does not hide it. */
const AT_THE_END = 1 - 1e-9;

/** A real or trial shell, among the bodies as it will find them. */
export interface Shot {
  readonly spec: ShellSpec;
  readonly source: ShellSource;
  readonly view: BodyView;
  /** Seconds into the view at which the fuse is armed. */
  readonly armedAt: number;
}

/** Whether a body hides others from fuses and blasts. */
export function givesCover(body: Collider, mask: number): boolean {
  return (body.layer & mask) !== 0 && (body.team === undefined || body.cover);
}

/** Finds where a shell hits one body: by its size, or by its fuse if that is armed and can see the body. */
export class Fuse {
  /** The id of what last hid the body from the fuse. */
  occluderId: number | undefined;
  readonly #dimensions: Dimensions;
  readonly #sensed = new Hit();
  readonly #caster = new Caster();
  readonly #frozen = new FrozenView();
  readonly #placement = new Placement();
  readonly #ray = new SweptBall();
  readonly #sideSweep = new Sweep();

  constructor(dimensions: Dimensions) {
    this.#dimensions = dimensions;
  }

  /** Leaves the details in the sweep's hit. */
  touches(sweep: Sweep, ball: SweptBall, body: Collider, placement: Placement, shot: Shot): boolean {
    const { spec } = shot;
    ball.radius = spec.radius;
    if (spec.hitRadius === spec.radius || !shot.source.isEnemy(body)) return sweep.against(ball, placement);

    const { from } = ball;
    const senses = this.#senses(sweep, ball, body, placement, shot);
    const hasWaited = ball.from > from;
    ball.from = from;
    ball.radius = spec.radius;
    if (!hasWaited) return senses;
    // It may have flown into the body while the fuse was blind.
    if (senses) this.#sensed.copy(sweep.hit);
    const strikes = sweep.against(ball, placement);
    if (senses && !(strikes && sweep.hit.age <= this.#sensed.age)) sweep.hit.copy(this.#sensed);
    return senses || strikes;
  }

  /** Looks as the body comes in reach, and then at fixed ages, so that where a step ends makes no difference. */
  #senses(sweep: Sweep, ball: SweptBall, body: Collider, placement: Placement, shot: Shot): boolean {
    const reach = shot.spec.hitRadius;
    const armed = shot.armedAt - ball.clock;
    const resumes = ball.from > Math.max(0, armed) ? ball.from : -1;
    ball.radius = reach;
    ball.from = Math.max(ball.from, armed);
    for (let looks = 0, wait = 0; ball.from <= ball.until && sweep.against(ball, placement); looks++) {
      const { hit } = sweep;
      const wasInReach = looks === 0 && hit.age === resumes && hit.position.distanceTo(hit.point) < 0.999999 * reach;
      if (hit.startedInside || (!wasInReach && this.#sees(hit, ball.clock + hit.age, body, shot))) return true;
      const longest = shot.spec.flight === "beam" ? Infinity : LONGEST_WAIT;
      wait ||= Math.min(longest, (LOOK_EVERY * reach) / ball.parabola.velocity.length());
      if (looks > MOST_EVEN_LOOKS) wait *= 1.125;
      ball.from = (wasInReach ? Math.ceil(hit.age / wait) : Math.floor(hit.age / wait + 1e-6) + 1) * wait;
    }
    return false;
  }

  /**
   * Whether the fuse can see the body's nearest point, or a point beside it. Moves the hit to the point that it sees.
   */
  #sees(hit: Hit, time: number, body: Collider, shot: Shot): boolean {
    this.#frozen.set(shot.view, time);
    if (!this.#isHidden(hit.position, hit.point, body, shot)) return true;
    const { position, point, normal } = hit;
    const reach = shot.spec.hitRadius;
    const gap = position.distanceTo(point);
    const room = Math.sqrt(Math.max(0, reach * reach - gap * gap));
    if (room < 1e-3 * reach) return false;

    const isFlat = this.#dimensions === 2;
    const level = new Vec().set(0, +!isFlat, +isFlat).cross(normal).normalize();
    const placement = this.#frozen.place(body, this.#placement);
    for (const side of isFlat ? [level] : [level, level.clone().cross(normal)]) {
      for (const share of SIDE_LOOKS) {
        const toward = point.clone().addScaled(side, share * room);
        const end = toward.subtract(position).normalize().scale(reach).add(position);
        if (!this.#sideSweep.against(this.#ray.line(position, end), placement)) continue;
        const seen = this.#sideSweep.hit;
        if (this.#isHidden(position, seen.point, body, shot)) continue;
        seen.position.copy(position);
        seen.age = hit.age;
        hit.copy(seen);
        return true;
      }
    }
    return false;
  }

  #isHidden(from: Vec, point: Vec, body: Collider, { spec, source }: Shot): boolean {
    const caster = this.#caster;
    const hides = (other: Collider): boolean => other !== body && givesCover(other, spec.mask) && !source.owns(other);
    const occluder = caster.cast(caster.line(from, point), this.#frozen, SCENERY | COVER, hides);
    if (!occluder || caster.hit.age >= AT_THE_END) return false;
    this.occluderId = occluder.id;
    return true;
  }
}
