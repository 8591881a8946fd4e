import { AimSolver } from "../aiming/aim-solver.js";
import type { OpeningSearch } from "../aiming/opening-search.js";
import { Shooter } from "../aiming/shooter.js";
import { Target } from "../aiming/target.js";
import { Caster } from "../bodies/caster.js";
import type { Collider } from "../bodies/collider.js";
import type { Engine } from "../engine/engine.js";
import type { DimensionRules } from "../engine/rules.js";
import type { Dimension } from "../options/dimension.js";
import type { OptionContext } from "../options/option.js";
import { Blast } from "../shells/blast.js";
import { Preview } from "../shells/preview.js";
import type { Shell } from "../shells/shell.js";
import { Firing } from "../turrets/firing.js";
import type { Gun } from "../turrets/gun.js";
import { placeShooter } from "../turrets/mounting.js";
import { BodyOf } from "./body.js";

/**
 * Answers a game's questions about a world. It has tools of its own, since a question may come from a game's
 * function in the middle of a step, while the engine's are in use.
 */
export class QueryContext<D extends Dimension = Dimension> implements OptionContext {
  readonly engine: Engine<D>;
  readonly space: DimensionRules<D>;
  readonly caster = new Caster();
  readonly blast: Blast;
  readonly #reader: Shooter;
  #aiming: AimingTools | undefined;

  constructor(engine: Engine<D>) {
    this.engine = engine;
    this.space = engine.space;
    this.blast = new Blast(engine.space);
    this.#reader = engine.scratch.add(new Shooter(engine));
  }

  colliderOf(name: string, body: unknown, mayBeRemoved = false): Collider {
    return BodyOf.colliderOf(name, body, this.engine, mayBeRemoved);
  }

  /** The bodies that an `ignore` names, with their parts. */
  ignored(name: string, ignore: unknown): readonly Collider[] {
    if (ignore === undefined) return NOBODY;
    return (Array.isArray(ignore) ? ignore : [ignore]).flatMap((body) => this.colliderOf(name, body, true).members());
  }

  /** A gun as it stands now. It is good until the next call. */
  standing(gun: Gun): Shooter {
    return placeShooter(gun, this.engine.scene.start, this.#reader);
  }

  /** Runs a question about a gun's aim. It leaves the gun's budget alone, even in the middle of a step. */
  aim<Result>(gun: Gun, question: (shooter: Shooter, tools: AimingTools) => Result): Result {
    const { engine } = this;
    const { work } = engine;
    // A game's function may ask a question while it is being called for one.
    const tools = this.#aiming ?? aimingTools(engine);
    this.#aiming = undefined;
    try {
      return question(placeShooter(gun, engine.scene.start, tools.shooter), tools);
    } finally {
      this.#aiming = tools;
      engine.work = work;
    }
  }

  /** What a shell that has an origin and a velocity would do. */
  trace(shell: Shell): { points: object[]; events: object[] } {
    const { engine } = this;
    engine.scene.noticeEdits();
    shell.id = engine.shellSystem.store.lastId + 1;
    const { points, events } = new Preview(engine, shell);
    return { points, events };
  }
}

const NOBODY: readonly Collider[] = [];

export interface AimingTools {
  readonly shooter: Shooter;
  readonly openings: OpeningSearch;
  readonly solver: AimSolver;
  readonly target: Target;
  readonly firing: Firing;
}

function aimingTools(engine: Engine): AimingTools {
  const openings = engine.space.createOpeningSearch(engine);
  return {
    shooter: engine.scratch.add(new Shooter(engine)),
    openings,
    solver: new AimSolver(engine, openings),
    target: new Target(engine),
    firing: new Firing(engine, engine.shellSystem),
  };
}
