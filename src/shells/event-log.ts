import type { Collider } from "../collision/collider.js";
import { Pose } from "../collision/motion.js";
import type { Scene } from "../collision/scene.js";
import type { Space } from "../collision/space.js";
import type { Hit } from "../collision/sweep.js";
import { clamp } from "../math/angles.js";
import { Vec } from "../math/vec.js";
import type { Shell } from "./shell.js";

export type Outcome = "stop" | "pierce" | "bounce";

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
  readonly #pose = new Pose();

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
    this.#pose.time = shell.stretch.clock + hit.age;
    this.#add(shell, {
      type: "hit",
      time: clamp(shell.launchedAt + hit.age, this.#scene.start, Math.min(this.#scene.end, shell.expiresAt)),
      shell: shell.id,
      position: space.vector(hit.position),
      velocity: space.vector(shell.stretch.flight.velocityAt(hit.age, this.#scratch)),
      data: shell.spec.data,
      body: body.handle,
      point: space.vector(hit.point),
      localPoint: space.vector(body.motion.locate(this.#pose).toLocal(this.#scratch.copy(hit.point))),
      normal: space.vector(hit.normal),
      part: hit.part,
      outcome,
    });
  }

  /** Hands over the events in time order. Ties keep their order, so a shell is fired before it hits. */
  drain(): object[] {
    const events = this.#events;
    this.#events = [];
    return events.sort((a, b) => (a.time < b.time ? -1 : +(a.time > b.time)));
  }

  #add({ owner, shooter }: Shell, event: LoggedEvent): void {
    if (owner) event.owner = owner.handle;
    if (shooter) event.turret = shooter.handle;
    this.#events.push(event);
  }
}
