import type { Collider } from "../bodies/collider.js";
import type { Hit } from "../collision/sweep.js";
import { instantOf } from "../math/clock.js";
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

/** Few enough that a rough time and an index fit in one exact number. */
const TIME_STEPS = 1 << 24;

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

function compare(a: ShellEvent, b: ShellEvent): number {
  return instantOf(a.time) - instantOf(b.time) || a.shell - b.shell;
}

/** Puts events in time order, and those of one instant in the order of their shells. Each shell's own keep their order. */
export function sortEvents(events: ShellEvent[]): ShellEvent[] {
  const count = events.length;
  if (count < 2) return events;
  let [start, end] = [Infinity, -Infinity];
  for (const { time } of events) {
    start = Math.min(start, time);
    end = Math.max(end, time);
  }
  // Sorting numbers is several times quicker than calling a comparison, so rough times put them nearly in order first.
  const keys = new Float64Array(count);
  const first = instantOf(start);
  const scale = TIME_STEPS / (instantOf(end) - first + 1);
  for (let index = 0; index < count; index++) {
    keys[index] = Math.floor((instantOf(events[index].time) - first) * scale) * count + index;
  }
  keys.sort();
  const sorted = events.map((_, index) => events[keys[index] - Math.floor(keys[index] / count) * count]).sort(compare);
  // Within an instant, times that differ by rounding may now run backward.
  for (let index = 1; index < count; index++) {
    if (sorted[index].time < sorted[index - 1].time) sorted[index].time = sorted[index - 1].time;
  }
  return sorted;
}
