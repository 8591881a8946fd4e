import type { Collider } from "../collision/collider.js";
import type { Scene } from "../collision/scene.js";
import type { Space } from "../collision/space.js";
import type { Hit } from "../collision/sweep.js";
import { clamp } from "../math/angles.js";
import { Vec } from "../math/vec.js";
import type { Shell } from "./shell.js";

export type Outcome = "stop" | "pierce" | "bounce";

/** Few enough that a rough time and an index fit in one exact number. */
const TIME_STEPS = 1 << 24;

interface LoggedEvent {
  time: number;
  owner?: object;
  turret?: object;
  [field: string]: unknown;
}

/** Builds a step's events as plain objects. */
export class EventLog {
  #events: LoggedEvent[] = [];
  readonly #scene: Scene;
  readonly #space: Space;
  readonly #scratch = new Vec();

  constructor(scene: Scene, space: Space) {
    this.#scene = scene;
    this.#space = space;
  }

  /** A shell's launch or the end of its life, at a time on the world's clock. */
  note(type: "fire" | "expire", time: number, shell: Shell, data: unknown): void {
    const { flight } = shell.stretch;
    const age = time - shell.launchedAt;
    this.#add(shell, {
      type,
      time,
      shell: shell.id,
      position: this.#space.vector(flight.positionAt(age, this.#scratch)),
      velocity: this.#space.vector(flight.velocityAt(age, this.#scratch)),
      data,
    });
  }

  hit(shell: Shell, body: Collider, hit: Hit, outcome: Outcome): void {
    const space = this.#space;
    this.#add(shell, {
      type: "hit",
      time: clamp(shell.launchedAt + hit.age, this.#scene.start, Math.min(this.#scene.end, shell.expiresAt)),
      shell: shell.id,
      position: space.vector(hit.position),
      velocity: space.vector(shell.stretch.flight.velocityAt(hit.age, this.#scratch)),
      data: shell.spec.data,
      body: body.handle,
      point: space.vector(hit.point),
      localPoint: space.vector(hit.localPoint),
      normal: space.vector(hit.normal),
      part: hit.part,
      outcome,
    });
  }

  /** Hands over the events in time order. Ties keep their order, so a shell is fired before it hits. */
  drain(): object[] {
    const events = this.#events;
    this.#events = [];
    if (events.length < 2) return events;
    // Sorting numbers is several times quicker than calling a comparison, so rough times put them nearly in order first.
    const { start, end } = this.#scene;
    const count = events.length;
    const keys = new Float64Array(count);
    for (let index = 0; index < count; index++) {
      keys[index] = Math.floor(((events[index].time - start) / (end - start)) * TIME_STEPS) * count + index;
    }
    keys.sort();
    const ordered = events.map((_, index) => events[keys[index] - Math.floor(keys[index] / count) * count]);
    return ordered.sort((a, b) => (a.time < b.time ? -1 : +(a.time > b.time)));
  }

  #add({ owner, shooter }: Shell, event: LoggedEvent): void {
    if (owner) event.owner = owner.handle;
    if (shooter) event.turret = shooter.handle;
    this.#events.push(event);
  }
}
