import type { Blast } from "../aiming/blast.js";
import type { Battlefield } from "../aiming/shooter.js";
import { LAST_VELOCITY } from "../bodies/body-table.js";
import type { Collider } from "../bodies/collider.js";
import { wouldKill } from "../bodies/health.js";
import type { Found } from "../bodies/view.js";
import { Placement } from "../collision/placement.js";
import { Quarry } from "../flight/course.js";
import { checkChoice, checkNumber, checkOptions } from "../input/checks.js";
import { Vec } from "../math/vec.js";
import { Contacts } from "./contacts.js";
import { type HitEvent, hitEvent, type Outcome, shellEvent } from "./events.js";
import { type Parting, Rebound } from "./rebound.js";
import type { Shell } from "./shell.js";
import { Sliding } from "./sliding.js";
import { findSplashed, splash } from "./splash.js";
import type { Stage } from "./stage.js";

/** How far a shell got: to the end of the stage, to something that must wait its turn, or to its own end. */
export const FLYING = 0;
export const WAITING = 1;
export const ENDED = 2;
export type Fate = 0 | 1 | 2;

/** The game's say in each contact. */
export interface Referee {
  resolveHit: ((hit: never) => unknown) | undefined;
}

/** Seconds between two looks, below which the difference is mostly rounding. */
const SHORTEST_LOOK = 0.001;

const OUTCOMES = ["stop", "pierce", "bounce", "ignore"] as const;

/** Takes one shell across a stage: the one routine for a step, a catch-up and a preview. */
export class Flyer {
  /** For a shell that waits: the body that it will touch then, if any. */
  awaited: Collider | undefined;
  /** And whether it is known to be near nothing in the rest of the span, if it is only steered or dragged. */
  isClear = false;
  /** Whether the last shell that it flew has changed. */
  isChanged = false;
  readonly #field: Battlefield;
  readonly #referee: Referee;
  readonly #blast: Blast;
  readonly #contacts: Contacts;
  readonly #rebound = new Rebound();
  readonly #sliding = new Sliding();
  readonly #placement = new Placement();
  readonly #quarry = new Quarry();
  readonly #position = new Vec();

  constructor(field: Battlefield, referee: Referee, blast: Blast) {
    this.#field = field;
    this.#referee = referee;
    this.#blast = blast;
    this.#contacts = new Contacts(field.space.dimensions);
  }

  /** `near` holds the bodies that it may meet until its next contact, if they are known already. */
  fly(shell: Shell, stage: Stage, near?: Found): Fate {
    const contacts = this.#contacts;
    this.isChanged = false;
    for (let known = near; ; ) {
      const body = contacts.find(shell, stage, known);
      const { launchedAt, expiresAt, spec, progress } = shell;
      const end = Math.min(stage.end, expiresAt);
      const bendsAt = spec.isBeam ? launchedAt : launchedAt + shell.ball.parabola.duration;
      if (!body && Math.min(expiresAt, bendsAt, progress.missesAt) > stage.end) return FLYING;
      const touchesAt = Math.max(stage.start, spec.isBeam ? launchedAt : Math.min(end, launchedAt + contacts.hit.age));
      const time = body ? touchesAt : Math.min(expiresAt, bendsAt);
      this.awaited = progress.missesAt < time ? undefined : body;
      const isBend = !body && time < expiresAt && time <= progress.missesAt && !spec.isBeam && !progress.isSliding;
      this.isClear = known?.count === 0;
      if (stage.mustWait(shell, Math.min(time, progress.missesAt), isBend)) return WAITING;
      if (!isBend) known = undefined;

      this.isChanged = true;
      if (progress.missesAt < time) shell.update({ victim: undefined, missesAt: Infinity });
      else if (body ? this.#touch(shell, stage, body, time) : this.#runOut(shell, stage, time)) return ENDED;
    }
  }

  /** Gives a shell that has a new origin and velocity the rest of its parabola. */
  relaunch(shell: Shell, stage: Stage): void {
    const { ball, spec, progress } = shell;
    const target = progress.target && (stage.view.copyOf?.(progress.target) ?? progress.target);
    if (target && !target.inPlay) shell.update({ target: undefined, victim: undefined });
    const quarry = target?.inPlay && !progress.isSliding ? this.#sight(shell, stage, target) : undefined;
    const { duration } = ball.parabola;
    this.#field.course.bend(ball.parabola, spec, quarry, progress.isSliding);
    // A beam has only one duration, which is what is left of its range.
    if (spec.isBeam) ball.parabola.duration = duration;
    else if (progress.isSliding && !this.#sliding.bend(shell, stage)) shell.update({ isSliding: false });
  }

  /** Ends a shell where it is at a time, with no hit. */
  expire(shell: Shell, stage: Stage, time: number, isShotDown = false): void {
    const { spec, ball } = shell;
    const { space } = this.#field;
    const age = spec.isBeam ? ball.parabola.duration : time - shell.launchedAt;
    const event = shellEvent("expire", space, shell, time, age);
    stage.mark?.(shell, age);
    if (isShotDown) event.shotDown = true;
    stage.report(event);
    if (spec.splash === 0) return;
    const position = ball.parabola.positionAt(age, this.#position).clone();
    event.splash = splash(findSplashed(this.#blast, shell, stage, position, time), shell, stage, space, time);
  }

  /** Its life or its parabola is over. Returns true if it has ended. */
  #runOut(shell: Shell, stage: Stage, time: number): boolean {
    const { parabola } = shell.ball;
    if (shell.spec.isBeam || shell.expiresAt <= time) {
      this.expire(shell, stage, time);
      return true;
    }
    stage.mark?.(shell, parabola.duration);
    parabola.advance(parabola.duration);
    shell.launchedAt = time;
    if (shell.progress.isSliding && shell.progress.pinches > 0) shell.update({ pinches: 0 });
    this.relaunch(shell, stage);
    return false;
  }

  /** Settles a contact. Returns true if it ends the shell. */
  #touch(shell: Shell, stage: Stage, body: Collider, time: number): boolean {
    const { hit } = this.#contacts;
    const { spec, progress } = shell;
    const isScenery = body.team === undefined;
    const mayRebound = isScenery ? spec.bounce > 0 : body.self === progress.wall;
    const parting = mayRebound || this.#referee.resolveHit ? this.#part(shell, stage, body) : "ends";
    if (mayRebound && progress.isSliding && parting === "slides") {
      this.#comeOff(shell, stage, body, time, parting, 0);
      return false;
    }

    const bounces = isScenery && parting !== "ends" && progress.bounces < spec.bounce;
    const pierces = !isScenery && progress.pierces < spec.pierce;
    const usual: Outcome = stage.isFlooded ? "stop" : bounces ? "bounce" : pierces ? "pierce" : "stop";
    const event = hitEvent(this.#field.space, shell, body, hit, time, usual);
    const ruling = this.#referee.resolveHit ? this.#consult(event, body) : usual;
    const outcome = (ruling === "bounce" && parting === "ends") || stage.isFlooded ? "stop" : ruling;
    if (outcome === "ignore") {
      shell.update({ passed: new Set(progress.passed).add(body.self) });
      return false;
    }

    // The splash is judged before the hit can knock down what covers others from it.
    const bursts = outcome === "stop" && spec.splash > 0;
    const splashed = bursts ? findSplashed(this.#blast, shell, stage, hit.position.clone(), time, body) : undefined;
    event.outcome = outcome;
    event.killed = stage.hurt(body.victim, event.damage, time);
    stage.report(event);
    if (splashed) event.splash = splash(splashed, shell, stage, this.#field.space, time);
    if (outcome === "stop") {
      stage.mark?.(shell, hit.age);
      return true;
    }
    if (progress.victim?.root === body.root || outcome === "bounce")
      shell.update({ victim: undefined, missesAt: Infinity });
    if (outcome === "bounce") this.#comeOff(shell, stage, body, time, parting, 1);
    else this.#pierce(shell, stage, body);
    return false;
  }

  #part(shell: Shell, stage: Stage, body: Collider): Parting {
    const parting = this.#rebound.plan(shell, stage.view.place(body, this.#placement), this.#contacts.hit);
    return parting === "slides" && shell.spec.isBeam ? "ends" : parting;
  }

  #comeOff(shell: Shell, stage: Stage, body: Collider, time: number, parting: Parting, costs: 0 | 1): void {
    const { hit } = this.#contacts;
    stage.mark?.(shell, hit.age);
    shell.ball.parabola.duration -= hit.age;
    this.#rebound.apply(shell, body, hit, time, costs);
    shell.update({ isSliding: parting === "slides" });
    this.relaunch(shell, stage);
  }

  #pierce(shell: Shell, stage: Stage, { root, self }: Collider): void {
    stage.mark?.(shell, this.#contacts.hit.age, true);
    const { passed, pierces, target } = shell.progress;
    // In the past, a whole may have had parts that it has since lost.
    const members = [...root.members(), ...(stage.view.copyOf?.(root)?.members() ?? []), self].filter(
      ({ id }) => id > 0,
    );
    const left = target?.root === root ? undefined : target;
    shell.update({
      pierces: pierces + 1,
      passed: new Set([...(passed ?? []), ...members.map((member) => member.self)]),
      target: left,
    });
  }

  /** Asks the game. It may change the event's damage, and returns the outcome. */
  #consult(event: HitEvent, { victim }: Collider): Outcome | "ignore" {
    const usual = event.outcome;
    event.killed = wouldKill(victim, event.damage);
    const ruling = this.#field.scene.callbacks.run("resolveHit", () => {
      const result = this.#referee.resolveHit?.({ ...event } as never) ?? {};
      checkOptions("step: the result of resolveHit", result, ["outcome", "damage"]);
      const { outcome = usual, damage = event.damage } = result as Partial<HitEvent>;
      const checked = checkChoice("step: the outcome from resolveHit", outcome, OUTCOMES);
      event.damage = checkNumber("step: the damage from resolveHit", damage, 0);
      return checked;
    });
    return ruling ?? usual;
  }

  /** A homing shell judges its target's velocity from its own last two looks, so it needs no track, even in the past. */
  #sight(shell: Shell, { view, start }: Stage, target: Collider): Quarry {
    const { position, velocity } = this.#quarry;
    const { scene } = this.#field;
    const placement = view.place(target, this.#placement);
    const sinceLast = shell.launchedAt - shell.sightedAt;
    if (scene.end > scene.start) velocity.copy(placement.velocity);
    else target.read(LAST_VELOCITY, velocity);
    placement.freeze(shell.launchedAt - start).start.toWorld(position.copy(target.geometry.centre));
    if (sinceLast < SHORTEST_LOOK) return this.#quarry;
    if (sinceLast < Infinity)
      velocity
        .copy(position)
        .subtract(shell.sighting)
        .scale(1 / sinceLast);
    shell.sighting.copy(position);
    shell.sightedAt = shell.launchedAt;
    return this.#quarry;
  }
}
