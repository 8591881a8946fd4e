import type { Visitor } from "../bodies/body-tree.js";
import { FirstHit } from "../bodies/caster.js";
import type { Collider } from "../bodies/collider.js";
import { EVERYTHING } from "../bodies/teams.js";
import { type BodyList, type BodyView, FrozenView } from "../bodies/view.js";
import type { SweptBall } from "../collision/parabola.js";
import { Placement } from "../collision/placement.js";
import { Probe } from "../collision/probe.js";
import { Sweep } from "../collision/sweep.js";
import { Fuse, type Shot } from "../flight/fuse.js";
import type { ShellSource } from "../flight/shell-source.js";
import type { Dimensions } from "../math/space.js";
import type { ShellSpec } from "../options/shell-options.js";
import type { FlightContext } from "./flight-context.js";
import type { Shell } from "./shell.js";

/** Finds a shell's next contact along its present parabola. It changes nothing, so it can be asked again. */
export class ContactFinder extends FirstHit implements Shot, Visitor {
  // The shell that is being swept, as its fuse needs it.
  spec!: ShellSpec;
  source!: ShellSource;
  view!: BodyView;
  armedAt = 0;

  readonly #fuse: Fuse;
  readonly #check = new Sweep();
  #shell!: Shell;
  #context!: FlightContext;
  /** The age at which the sweep starts. */
  #from = 0;
  readonly #probe = new Probe();
  readonly #placement = new Placement();
  readonly #frozen = new FrozenView();

  constructor(dimensions: Dimensions) {
    super();
    this.#fuse = new Fuse(dimensions);
  }

  /** The body, with the details in `hit`. `near` holds the bodies to try, if they are known already. */
  find(shell: Shell, context: FlightContext, near: BodyList | undefined): Collider | undefined {
    const { ball, spec, state, startedAt } = shell;
    const { duration } = ball.parabola;
    const { start } = context;
    const end = Math.min(context.end, shell.expiresAt);
    const isBeam = spec.flight === "beam";
    const from = Math.max(0, start - startedAt, state.landsAt - startedAt);
    this.reset();
    ball.clock = startedAt - start;
    ball.from = from;
    ball.until = startedAt + duration <= end || isBeam ? duration : end - startedAt;
    if (from > ball.until || (near?.count === 0 && !isBeam)) return undefined;
    ball.radius = spec.hitRadius;
    ball.pierced = state.pierced;
    ball.piercedAge = state.piercedAge;
    const view = isBeam ? this.#frozen.set(context.view, ball.clock) : context.view;
    this.spec = spec;
    this.source = shell.source;
    this.view = view;
    this.armedAt = state.armedAt - start;
    this.#shell = shell;
    this.#context = context;
    this.#from = from;
    if (near && !isBeam) for (let index = 0; index < near.count; index++) this.visit(near.bodies[index]);
    else view.search(this.#probe.cover(ball), EVERYTHING, this);
    return this.body;
  }

  visit(body: Collider): void {
    const [shell, context, from] = [this.#shell, this.#context, this.#from];
    const { ball, spec, state, startedAt } = shell;
    if (!body.inPlay) return;
    ball.from = Math.max(from, shell.passesUntil(body) - startedAt);
    if (ball.from > ball.until) return;
    const isScenery = body.team === undefined;
    ball.bouncy = isScenery && spec.bounce > 0;
    ball.leaving = state.wall !== undefined && (isScenery || body.original === state.wall);
    if (!this.#touches(shell, body, this.view.place(body, this.#placement))) return;
    // In the past, a body that has since been killed is there until it was.
    if (
      body.original !== body &&
      !context.isAlive(body, Math.min(context.end, shell.expiresAt, startedAt + this.sweep.hit.age))
    )
      return;
    this.offer(body);
    this.#probe.shorten((this.hit.age - from) / (ball.until - from || 1));
  }

  clear(): void {
    Object.assign(this, { body: undefined, spec: undefined, source: undefined, view: undefined });
  }

  /** A shell that is fired from the very surface of a body, and heads away from it, does not hit it. */
  #touches({ ball, travelled }: Shell, body: Collider, placement: Placement): boolean {
    const { sweep } = this;
    if (!this.#fuse.touches(sweep, ball, body, placement, this)) return false;
    if (sweep.hit.age > 0 || travelled > 0 || ball.leaving) return true;

    const { origin, velocity } = ball.parabola;
    const hair = (1e-7 + 1e-10 * origin.largest()) / velocity.distanceTo(placement.velocity);
    const { until } = ball;
    const isLeaving =
      hair < until &&
      !this.#touchesBetween(ball, placement, hair, hair) &&
      this.#touchesBetween(ball, placement, -hair, 0) &&
      this.#check.hit.age < 0;
    ball.from = isLeaving ? hair : 0;
    ball.until = until;
    return !isLeaving || this.#fuse.touches(sweep, ball, body, placement, this);
  }

  #touchesBetween(ball: SweptBall, placement: Placement, from: number, until: number): boolean {
    ball.from = from;
    ball.until = until;
    return this.#check.against(ball, placement);
  }
}
