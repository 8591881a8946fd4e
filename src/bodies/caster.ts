import { SweptBall } from "../collision/parabola.js";
import { Placement } from "../collision/placement.js";
import { Probe } from "../collision/probe.js";
import { Hit, Sweep } from "../collision/sweep.js";
import type { Vec } from "../math/vec.js";
import type { Visitor } from "./body-tree.js";
import type { Collider } from "./collider.js";
import type { BodyView } from "./view.js";

/** Keeps the earliest of the hits that it is offered. Ids settle ties, so the order of offering does not matter. */
export class FirstHit {
  hit = new Hit();
  body: Collider | undefined;
  /** Fills in the hit that is offered. */
  readonly sweep = new Sweep();

  reset(): void {
    this.body = undefined;
    this.sweep.limit = Infinity;
  }

  /** Takes the sweep's hit if that is the first so far. */
  offer(body: Collider): void {
    const { sweep } = this;
    const { hit } = sweep;
    if (this.body && (hit.age > this.hit.age || (hit.age === this.hit.age && body.id > this.body.id))) return;
    this.body = body;
    sweep.hit = this.hit;
    sweep.limit = hit.age;
    this.hit = hit;
  }
}

/** Seconds. Of an arc that lasts longer than the first, the second is searched by itself. */
const HIGH_ARC = 2;
const ARC_START = 0.5;

export type Filter = (body: Collider) => boolean;

/** Finds the first body that a swept ball meets, with the details in `hit`. */
export class Caster extends FirstHit implements Visitor {
  readonly #line = new SweptBall();
  readonly #probe = new Probe();
  readonly #placement = new Placement();
  #ball = this.#line;
  /** The age at which the probe ends. */
  #until = 0;
  #view: BodyView | undefined;
  #accepts: Filter | undefined;

  /** The ball for an instant shot, whose hits have their fraction of the line as their age. Cast it in a frozen view. */
  line(from: Vec, to: Vec, radius = 0): SweptBall {
    this.#line.radius = radius;
    return this.#line.line(from, to);
  }

  cast(ball: SweptBall, view: BodyView, kinds: number, accepts: Filter): Collider | undefined {
    this.#ball = ball;
    this.#view = view;
    this.#accepts = accepts;
    this.reset();
    // A high arc passes over many bodies, and is often stopped by one next to the gun, so its start is tried first.
    const isHigh = ball.until - ball.from > HIGH_ARC && !ball.parabola.acceleration.isZero();
    this.#until = isHigh ? ball.from + ARC_START : ball.until;
    view.search(this.#probe.cover(ball, this.#until), kinds, this);
    if (isHigh && !(this.body && this.hit.age < this.#until)) {
      this.#until = ball.until;
      view.search(this.#probe.cover(ball), kinds, this);
    }
    const { body } = this;
    // It lets go of them, so that it never keeps a removed body alive.
    this.body = this.#view = this.#accepts = undefined;
    return body;
  }

  visit(body: Collider): void {
    const ball = this.#ball;
    const view = this.#view;
    if (!view || !this.#accepts?.(body) || !this.sweep.against(ball, view.place(body, this.#placement))) return;
    this.offer(body);
    this.#probe.shorten((this.hit.age - ball.from) / (this.#until - ball.from || 1));
  }
}
