import type { Collider } from "../bodies/collider.js";
import type { Hit } from "../collision/sweep.js";
import { FASTEST_SPEED } from "../input/limits.js";
import { plainConstructor } from "../math/plain.js";
import type { Space } from "../math/space.js";
import { Vec } from "../math/vec.js";
import type { ShellSpec } from "../options/shell-options.js";
import type { Shell } from "./shell.js";

export type HitOutcome = "stop" | "pierce" | "bounce";

export type HitCause = "hit" | "splash";

/** An event, as the engine builds it. */
export interface ShellEvent {
  type: "fire" | "hit" | "expire";
  time: number;
  shell: number;
  [field: string]: unknown;
}

export interface HitEvent extends ShellEvent {
  outcome: HitOutcome;
  damage: number;
  killed: boolean;
}

/** A beam takes no time, but a game is told a finite velocity for it, so that its direction can be read. */
export const BEAM_SPEED = FASTEST_SPEED;

const position = new Vec();
const velocity = new Vec();

/** A shell's launch or the end of its life, at an age of its parabola. */
export function shellEvent(
  type: Exclude<ShellEvent["type"], "hit">,
  space: Space,
  shell: Shell,
  time: number,
  age: number,
): ShellEvent {
  const { parabola } = shell.ball;
  parabola.age = age;
  parabola.locate(position, velocity);
  if (shell.spec.flight === "beam") velocity.scale(BEAM_SPEED);
  const event = new PlainEvent(type, space, shell, time);
  if (type === "expire") event.travelled = shell.travelled + parabola.lengthAt(age);
  return withSource(shell, event);
}

export function hitEvent(
  space: Space,
  shell: Shell,
  body: Collider,
  hit: Hit,
  time: number,
  outcome: HitOutcome,
): HitEvent {
  position.copy(hit.position);
  shell.ball.parabola.velocityAt(hit.age, velocity);
  if (shell.spec.flight === "beam") velocity.scale(BEAM_SPEED);
  return withSource(shell, new PlainHit(space, shell, body, hit, time, outcome));
}

const PlainEvent = plainConstructor(describe);

// This repeats `describe` on purpose: one function that filled in both kinds of event would slow every hit.
const PlainHit = plainConstructor(function (
  this: HitEvent,
  space: Space,
  shell: Shell,
  body: Collider,
  hit: Hit,
  time: number,
  outcome: HitOutcome,
): void {
  this.type = "hit";
  this.time = time;
  this.shell = shell.id;
  this.position = space.vector(position);
  this.velocity = space.vector(velocity);
  this.data = shell.data;
  this.body = body.handle;
  this.point = space.vector(hit.point);
  this.localPoint = space.vector(hit.localPoint);
  this.normal = space.vector(hit.normal);
  this.part = hit.primitive;
  this.outcome = outcome;
  this.damage = usualDamage(shell.spec, outcome);
  this.killed = false;
  this.cause = "hit";
  this.travelled = shell.travelled + shell.ball.parabola.lengthAt(hit.age);
});

function describe(this: ShellEvent, type: ShellEvent["type"], space: Space, shell: Shell, time: number): void {
  this.type = type;
  this.time = time;
  this.shell = shell.id;
  this.position = space.vector(position);
  this.velocity = space.vector(velocity);
  this.data = shell.data;
}

function withSource<Event extends ShellEvent>({ source }: Shell, event: Event): Event {
  const fields: ShellEvent = event;
  if (source.team !== undefined) fields.team = source.team;
  if (source.owner) fields.owner = source.owner.handle;
  if (source.turret) fields.turret = source.turret.handle;
  return event;
}

/**
 * What a contact takes off a body unless the game's rules say otherwise, for real shells and for guns' forecasts alike.
 * A shell with splash does its damage when it bursts, and none by rebounding.
 */
export function usualDamage({ damage, splash }: ShellSpec, outcome: string): number {
  return outcome === "bounce" && splash > 0 ? 0 : damage;
}
