import type { Collider } from "../bodies/collider.js";
import type { Hit } from "../collision/sweep.js";
import { plainConstructor } from "../math/plain.js";
import type { Space } from "../math/space.js";
import { Vec } from "../math/vec.js";
import type { Shell } from "./shell.js";

export type Outcome = "stop" | "pierce" | "bounce";

/** An event, as the engine builds it. */
export interface ShellEvent {
  time: number;
  shell: number;
  [field: string]: unknown;
}

export interface HitEvent extends ShellEvent {
  outcome: Outcome;
  damage: number;
  killed: boolean;
}

const position = new Vec();
const velocity = new Vec();

/** A shell's launch or the end of its life, at an age of its parabola. */
export function shellEvent(type: "fire" | "expire", space: Space, shell: Shell, time: number, age: number): ShellEvent {
  const { parabola } = shell.ball;
  parabola.age = age;
  parabola.locate(position, velocity);
  return signed(shell, new PlainEvent(type, space, shell, time));
}

export function hitEvent(
  space: Space,
  shell: Shell,
  body: Collider,
  hit: Hit,
  time: number,
  outcome: Outcome,
): HitEvent {
  position.copy(hit.position);
  shell.ball.parabola.velocityAt(hit.age, velocity);
  return signed(shell, new PlainHit(space, shell, body, hit, time, outcome));
}

const PlainEvent = plainConstructor(describe);

// It repeats `describe`, as one function that filled in both layouts would slow every hit.
const PlainHit = plainConstructor(function (
  this: HitEvent,
  space: Space,
  shell: Shell,
  body: Collider,
  hit: Hit,
  time: number,
  outcome: Outcome,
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
  this.part = hit.part;
  this.outcome = outcome;
  this.damage = shell.spec.damage;
  this.killed = false;
});

function describe(this: ShellEvent, type: string, space: Space, shell: Shell, time: number): void {
  this.type = type;
  this.time = time;
  this.shell = shell.id;
  this.position = space.vector(position);
  this.velocity = space.vector(velocity);
  this.data = shell.data;
}

function signed<Event extends ShellEvent>({ source }: Shell, event: Event): Event {
  const fields: ShellEvent = event;
  if (source.team !== undefined) fields.team = source.team;
  if (source.owner) fields.owner = source.owner.handle;
  if (source.turret) fields.turret = source.turret.handle;
  return event;
}
