import { Blast } from "../aiming/blast.js";
import { Shooter } from "../aiming/shooter.js";
import { Caster } from "../bodies/caster.js";
import type { Collider } from "../bodies/collider.js";
import type { Engine } from "../engine/engine.js";
import type { Rules } from "../engine/rules.js";
import type { Context } from "../options/context.js";
import type { Dimension } from "../options/types.js";
import { Preview } from "../shells/preview.js";
import { Shell } from "../shells/shell.js";
import { Firing } from "../turrets/firing.js";
import type { Gun } from "../turrets/gun.js";
import { Gunner } from "../turrets/gunner.js";
import { stand } from "../turrets/mounting.js";
import { BodyOf } from "./body.js";

/**
 * Answers a game's questions about a world. It has tools of its own, since a question may come from a game's
 * function in the middle of a step, while the engine's are in use.
 */
export class Desk<D extends Dimension = Dimension> implements Context {
  readonly engine: Engine<D>;
  readonly space: Rules<D>;
  readonly caster = new Caster();
  #blast: Blast | undefined;
  #gunner: Gunner | undefined;
  readonly #shooter: Shooter;

  constructor(engine: Engine<D>) {
    this.engine = engine;
    this.space = engine.space;
    this.#shooter = new Shooter(engine);
  }

  get blast(): Blast {
    this.#blast ??= new Blast(this.engine, this.space.createSearch(this.engine));
    return this.#blast;
  }

  get gunner(): Gunner {
    this.#gunner ??= new Gunner(this.engine, this.space.createSearch(this.engine));
    return this.#gunner;
  }

  colliderOf(name: string, body: unknown, mayBeRemoved = false): Collider {
    return BodyOf.colliderOf(name, body, this.engine, mayBeRemoved);
  }

  /** A gun as it stands now. */
  stand(gun: Gun): Shooter {
    return stand(gun, this.engine.scene.start, this.#shooter);
  }

  /** What a shell that has an origin and a velocity would do. */
  trace(shell: Shell): { points: object[]; events: object[] } {
    const { engine } = this;
    engine.scene.noticeEdits();
    shell.id = engine.flights.store.lastId + 1;
    const { points, events } = new Preview(engine, engine, this.blast, shell);
    return { points, events };
  }

  traceGun(gun: Gun): { points: object[]; events: object[] } {
    return this.trace(new Firing(this.engine, this.engine.flights).load(gun, this.stand(gun), new Shell(), false));
  }
}
