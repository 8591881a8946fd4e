import type { Team } from "../bodies/teams.js";
import type { Engine } from "../engine/engine.js";
import { checkFunction, checkNumber } from "../input/checks.js";
import { Vec } from "../math/vec.js";
import type { Dimension } from "../options/dimension.js";
import type { NoTurretShellOptions, ShellOptions } from "../options/shell-options.js";
import { PAGE_SIZE, type ShellSummary } from "../shells/page.js";
import { Shell } from "../shells/shell.js";
import type { QueryContext } from "./query-context.js";
import { guardReadings } from "./readings.js";
import { readShellChange } from "./shell-changes.js";

/** One shell in flight. `shells.forEach` reuses one such object for all, so copy what you keep. */
export interface ShellViewOf<D extends Dimension, ShellData> {
  /** As `fire` returned it, and as events give it. */
  readonly id: number;
  /** Its centre, now. */
  readonly position: Readonly<D["vector"]>;
  /** Units a second, now. */
  readonly velocity: Readonly<D["vector"]>;
  /** Its size. */
  readonly radius: number;
  /** Seconds since it was fired. */
  readonly age: number;
  /** Its side, if it has one. */
  readonly team: Team | undefined;
  /** The game's own. */
  readonly data: ShellData;
}

/** What `shells.set` changes. What is left out stays as it is, and an option set to `undefined` goes back to its default. */
export interface ShellChangeOf<D extends Dimension, Body = never, ShellData = unknown>
  extends ShellOptions<ShellData, D, Body>,
    NoTurretShellOptions {
  /** It jumps there, with nothing in between. */
  position?: D["vector"] | undefined;
  /** Units a second. */
  velocity?: D["vector"] | undefined;
  /** The body that it never hits. It keeps its team unless that is given too. */
  owner?: Body | undefined;
  /** Its side. */
  team?: Team | undefined;
  /** More bodies for it to pass through. */
  ignore?: Body | readonly Body[] | undefined;
}

// Plain `{ x, y }` objects share a layout with all others in the program, and if any of those holds something that
// is not a number, every write of a number to any of them allocates. These have layouts of their own.
class FlatVector {
  x = 0;
  y = 0;
}

class SolidVector extends FlatVector {
  z = 0;
}

const position = new Vec();
const velocity = new Vec();

/** The shells in flight. */
export class ShellsOf<D extends Dimension, ShellData, Body = never> {
  readonly #queries: QueryContext<D>;
  readonly #engine: Engine<D>;
  readonly #shell: Shell;
  /** One for each `forEach` that is running inside another. */
  readonly #views: ShellSummary[] = [];
  /** @internal */
  visiting = 0;

  static {
    guardReadings(ShellsOf.prototype, "shells");
  }

  /** @internal */
  constructor(queries: QueryContext<D>) {
    this.#queries = queries;
    this.#engine = queries.engine;
    this.#shell = queries.engine.scratch.add(new Shell());
  }

  /** How many there are. */
  get count(): number {
    return this.#engine.shellSystem.store.count;
  }

  /** A copy of one, or `undefined` if it has ended. */
  get(id: number): ShellViewOf<D, ShellData> | undefined {
    const { shellSystem, space, scene } = this.#engine;
    const slot = shellSystem.store.find(checkNumber("shells.get: id", id));
    if (slot === undefined || !shellSystem.store.load(slot, this.#shell)) return undefined;
    const { spec, data, source, firedAt, startedAt, ball } = this.#shell;
    ball.parabola.age = scene.start - startedAt;
    ball.parabola.locate(position, velocity);
    return {
      id,
      position: space.vector(position),
      velocity: space.vector(velocity),
      radius: spec.radius,
      age: scene.start - firedAt,
      team: source.team,
      data: data as ShellData,
    };
  }

  /** Steers one, or changes its options. It keeps its id and its age. Returns false if it has already ended. */
  set(id: number, change: ShellChangeOf<D, Body, ShellData>): boolean {
    const { shellSystem, scene } = this.#engine;
    scene.callbacks.checkIdle("shells.set");
    checkNumber("shells.set: id", id);
    const apply = readShellChange(this.#queries, change);
    const slot = shellSystem.store.find(id);
    if (slot !== undefined) shellSystem.redirect(slot, apply);
    return slot !== undefined;
  }

  /** Takes a shell out, with no event. Returns false if it has already ended. */
  remove(id: number): boolean {
    this.#engine.scene.callbacks.checkIdle("shells.remove");
    return this.#engine.shellSystem.remove(checkNumber("shells.remove: id", id));
  }

  /** Shows each shell, in no set order and without allocating. `visit` may fire, set and remove shells, but not step. */
  forEach(visit: (shell: ShellViewOf<D, ShellData>) => void): void {
    checkFunction("shells.forEach: visit", visit);
    const { store } = this.#engine.shellSystem;
    const { length, pages } = store;
    const isFlat = this.#engine.space.dimensions === 2;
    const vector = (): Vec => (isFlat ? new FlatVector() : new SolidVector()) as Vec;
    this.#views[this.visiting] ??= {
      id: 0,
      position: vector(),
      velocity: vector(),
      radius: 0,
      age: 0,
      team: undefined,
      data: undefined,
    };
    const view = this.#views[this.visiting++];
    try {
      for (let first = 0; first < length; first += PAGE_SIZE) {
        pages[first / PAGE_SIZE].forEach(Math.min(PAGE_SIZE, length - first), store, view, isFlat, visit as never);
      }
    } finally {
      this.visiting--;
    }
  }
}
