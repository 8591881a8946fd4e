import { checkFunction, checkNumber } from "../input/checks.js";
import type { Vec } from "../math/vec.js";
import { Shell } from "../shells/shell.js";
import type { Engine } from "./engine.js";
import type { Dimension } from "./options.js";

/** One shell, as `shells.forEach` shows it. The same object is reused for the next, so copy what you keep. */
export interface ShellViewOf<D extends Dimension, ShellData> {
  /** As `fire` returned it, and as events give it. */
  readonly id: number;
  /** Its centre, now. */
  readonly position: Readonly<D["vector"]>;
  /** Units a second, now. */
  readonly velocity: Readonly<D["vector"]>;
  /** Its size. */
  readonly radius: number;
  /** The game's own. */
  readonly data: ShellData | undefined;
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

/** The shells in flight. */
export class ShellsOf<D extends Dimension, ShellData> {
  readonly #engine: Engine<D>;
  readonly #shell = new Shell();
  readonly #view: { id: number; position: Vec; velocity: Vec; radius: number; data: unknown };
  /** @internal */
  visiting = 0;

  /** @internal */
  constructor(engine: Engine<D>) {
    const vector = (): Vec => (engine.rules.dimensions === 2 ? new FlatVector() : new SolidVector()) as Vec;
    this.#engine = engine;
    this.#view = { id: 0, position: vector(), velocity: vector(), radius: 0, data: undefined };
  }

  /** How many there are. */
  get count(): number {
    return this.#engine.store.count;
  }

  /** Takes a shell out, with no event. Returns false if it has already ended. */
  remove(id: number): boolean {
    this.#engine.checkIdle("shells.remove");
    return this.#engine.store.removeById(checkNumber("shells.remove: id", id));
  }

  /** Shows each shell, in no set order and without allocating. `visit` may fire and remove shells, but not step. */
  forEach(visit: (shell: ShellViewOf<D, ShellData>) => void): void {
    checkFunction("shells.forEach: visit", visit);
    const { length } = this.#engine.store;
    this.visiting++;
    try {
      for (let slot = 0; slot < length; slot++) if (this.#show(slot)) visit(this.#view as ShellViewOf<D, ShellData>);
    } finally {
      this.visiting--;
    }
  }

  #show(slot: number): boolean {
    const { store, scene, rules } = this.#engine;
    const shell = this.#shell;
    if (!store.load(slot, shell)) return false;
    const { origin, velocity, gravity } = shell.stretch.flight;
    const view = this.#view;
    const age = scene.start - shell.launchedAt;
    view.id = shell.id;
    view.radius = shell.spec.radius;
    view.data = shell.spec.data;
    view.position.x = origin.x + (velocity.x + (gravity.x * age) / 2) * age;
    view.position.y = origin.y + (velocity.y + (gravity.y * age) / 2) * age;
    view.velocity.x = velocity.x + gravity.x * age;
    view.velocity.y = velocity.y + gravity.y * age;
    if (rules.dimensions === 3) {
      view.position.z = origin.z + (velocity.z + (gravity.z * age) / 2) * age;
      view.velocity.z = velocity.z + gravity.z * age;
    }
    return true;
  }
}
