import type { Collider } from "../bodies/collider.js";
import type { BodyList } from "../bodies/view.js";
import { NO_WALLS } from "../collision/parabola.js";
import { ageInside, withPiercedWall } from "../collision/piercing.js";
import { Placement } from "../collision/placement.js";
import type { Environment } from "../flight/environment.js";
import { Vec } from "../math/vec.js";
import { Blast } from "./blast.js";
import { ContactFinder } from "./contact-finder.js";
import { type HitOutcome, hitEvent, shellEvent } from "./events.js";
import type { FlightContext } from "./flight-context.js";
import { askRules, usualOutcome } from "./hit-rules.js";
import { Homing } from "./homing.js";
import { Rebound, type ReboundKind } from "./rebound.js";
import type { Shell } from "./shell.js";
import { Sliding } from "./sliding.js";
import { applySplash, findSplashed } from "./splash.js";

/** How far a shell got: to the end of its context, to something that must wait its turn, or to its own end. */
const FLYING = 0;
export const WAITING = 1;
export const ENDED = 2;
export type Fate = 0 | 1 | 2;

/** Flies one shell: the one routine for a step, a catch-up, a preview and a gun's simulation. */
export class ShellIntegrator {
  /** For a shell that waits: the body that it will touch then, if any. */
  awaited: Collider | undefined;
  /** For a shell that waits only to start a new parabola: it is known to be near no body for the rest of the span. */
  isClear = false;
  /** Whether the last shell that it flew has changed. */
  isChanged = false;
  readonly homing: Homing;

  readonly #env: Environment;
  readonly #blast: Blast;
  readonly #contacts: ContactFinder;
  readonly #rebound = new Rebound();
  readonly #sliding = new Sliding();
  readonly #placement = new Placement();

  constructor(env: Environment) {
    this.#env = env;
    this.#blast = new Blast(env.space);
    this.#contacts = new ContactFinder(env.space.dimensions);
    this.homing = new Homing(env);
  }

  /** Sets off a new shell that has an origin and a velocity. */
  launch(shell: Shell, context: FlightContext): void {
    const { homing } = shell.spec;
    if (homing && !shell.state.target) this.homing.acquire(shell, context, shell.givenTarget ?? homing.target);
    shell.givenTarget = undefined;
    this.bend(shell, context);
  }

  /** `near` holds the bodies that it may meet until its next contact, if they are known already. */
  fly(shell: Shell, context: FlightContext, near?: BodyList): Fate {
    const contacts = this.#contacts;
    this.isChanged = false;
    for (let known = near; ; ) {
      const body = contacts.find(shell, context, known);
      const { startedAt, expiresAt, state } = shell;
      const bendsAt = startedAt + shell.ball.parabola.duration;
      if (!body && Math.min(expiresAt, bendsAt, state.missesAt) > context.end) return FLYING;

      const touchesAt = Math.max(context.start, Math.min(context.end, expiresAt, startedAt + contacts.hit.age));
      const time = body ? touchesAt : Math.min(expiresAt, bendsAt);
      const isBend = !body && time < expiresAt && time <= state.missesAt && !state.isSliding;
      this.awaited = state.missesAt < time ? undefined : body;
      this.isClear = known?.count === 0;
      if (context.mustWait(shell, Math.min(time, state.missesAt), isBend)) return WAITING;

      if (!isBend) known = undefined;
      this.isChanged = true;
      if (state.missesAt < time) shell.update({ victim: undefined, claimed: 0, missesAt: Infinity });
      else if (body ? this.#touch(shell, context, body, time) : this.#runOut(shell, context, time)) return ENDED;
    }
  }

  /** Gives a shell that has a new origin and velocity the rest of its parabola. */
  bend(shell: Shell, context: FlightContext): void {
    const { ball, spec } = shell;
    // A beam's duration is what is left of its range.
    if (spec.flight === "beam") return;
    const target = spec.homing && this.homing.look(shell, context);
    const { isSliding } = shell.state;
    this.#env.flightModel.bend(ball.parabola, spec, target, isSliding);
    if (isSliding && !this.#sliding.bend(shell, context)) shell.update({ isSliding: false });
  }

  /** Ends a shell where it is at a time, with no hit. */
  expire(shell: Shell, context: FlightContext, time: number, isShotDown = false): void {
    const { parabola } = shell.ball;
    const age = shell.spec.flight === "beam" ? parabola.duration : time - shell.startedAt;
    const event = shellEvent("expire", this.#env.space, shell, time, age);
    context.mark?.(shell, age);
    if (isShotDown) event.shotDown = true;
    context.report(event);
    if (shell.spec.splash === 0) return;
    const explosion = { position: parabola.positionAt(age, new Vec()), time, age };
    event.splash = applySplash(
      this.#env,
      findSplashed(this.#blast, shell, context, explosion),
      shell,
      context,
      explosion,
    );
  }

  clear(): void {
    this.awaited = undefined;
    this.#contacts.clear();
  }

  /** Expires the shell, or starts its next parabola. Returns true if the shell has ended. */
  #runOut(shell: Shell, context: FlightContext, time: number): boolean {
    const { duration } = shell.ball.parabola;
    if (shell.expiresAt <= time) {
      this.expire(shell, context, time);
      return true;
    }
    context.mark?.(shell, duration);
    shell.restart(duration, time);
    if (shell.state.isSliding && shell.state.pinches > 0) shell.update({ pinches: 0 });
    this.bend(shell, context);
    return false;
  }

  /** Settles a contact. Returns true if it ends the shell. */
  #touch(shell: Shell, context: FlightContext, body: Collider, time: number): boolean {
    const env = this.#env;
    const { hit, view } = this.#contacts;
    const { spec, state } = shell;
    const mayRebound = body.team === undefined ? spec.bounce > 0 : body.original === state.wall;
    const rebound =
      mayRebound || env.resolveHit ? this.#rebound.plan(shell, view.place(body, this.#placement), hit) : "ends";
    if (mayRebound && state.isSliding && rebound === "slides") {
      this.#comeOff(shell, context, body, time, rebound, 0);
      return false;
    }

    const possible = (wanted: HitOutcome): HitOutcome =>
      context.isFlooded || (wanted === "bounce" && rebound === "ends") ? "stop" : wanted;
    const event = hitEvent(env.space, shell, body, hit, time, possible(usualOutcome(shell, body)));
    if (env.resolveHit) {
      const ruling = askRules(env, shell, body, Object.assign({}, event), context.isForeseen);
      if (ruling.outcome === "ignore" && !context.isFlooded) {
        shell.pass([body], Infinity);
        if (state.victim === body.victim && body.root.parts.length === 0) shell.dropClaim();
        if (state.target === body.original) shell.update({ target: undefined });
        return false;
      }
      event.outcome = possible(ruling.outcome === "ignore" ? "stop" : ruling.outcome);
      event.damage = ruling.damage;
    }

    const { outcome } = event;
    const bursts = outcome === "stop" && spec.splash > 0;
    const explosion = bursts ? { position: hit.position.clone(), time, age: hit.age, struck: body } : undefined;
    // The splash is judged before the hit can knock down what covers others from it.
    const splashed = explosion && findSplashed(this.#blast, shell, context, explosion);
    event.killed = context.hurt(body, event.damage, time, "hit");
    context.report(event);
    if (splashed) event.splash = applySplash(env, splashed, shell, context, explosion);
    if (outcome !== "bounce") context.mark?.(shell, hit.age, outcome === "pierce");
    if (outcome === "stop") return true;
    if (state.victim?.root === body.root || outcome === "bounce") shell.dropClaim();
    if (outcome === "bounce") this.#comeOff(shell, context, body, time, rebound, 1);
    else this.#pierce(shell, context, body, time);
    return false;
  }

  #comeOff(
    shell: Shell,
    context: FlightContext,
    body: Collider,
    time: number,
    rebound: ReboundKind,
    costs: 0 | 1,
  ): void {
    const { hit } = this.#contacts;
    context.mark?.(shell, hit.age);
    this.#rebound.apply(shell, body, hit, time, costs);
    // It has come out of any wall of that body which it had pierced.
    const pierced = shell.state.pierced.filter(({ id }) => id !== body.id);
    shell.update({ isSliding: rebound === "slides", pierced: pierced.length > 0 ? pierced : NO_WALLS });
    this.bend(shell, context);
  }

  /** Lets the shell through one wall of scenery, or through the entire assembly of a body that has a team. */
  #pierce(shell: Shell, context: FlightContext, body: Collider, time: number): void {
    const { hit } = this.#contacts;
    const { pierced, pierces, target } = shell.state;
    const { root } = body;
    if (body.team === undefined) {
      shell.update({ pierced: withPiercedWall(pierced, body.id, hit), piercedAge: ageInside(shell.ball, hit.age) });
      return;
    }
    // In the past, an assembly may have had parts that it has since lost.
    const members = [...root.members(), ...(context.view.copyOf?.(root)?.members() ?? []), body];
    shell.pass(members, time + shell.spec.rehit, shell.startedAt);
    shell.update({ pierces: pierces + 1, target: target?.root === root ? undefined : target });
  }
}
