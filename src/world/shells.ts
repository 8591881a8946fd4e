import type { Engine } from "../engine/engine.js";
import { checkFunction, checkNumber, checkOptions } from "../input/checks.js";
import { FASTEST_SPEED } from "../input/limits.js";
import { readVector } from "../input/vectors.js";
import { Vec } from "../math/vec.js";
import type { Dimension } from "../options/types.js";
import { Shell } from "../shells/shell.js";
import { guardReadings } from "./readings.js";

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
  /** The game's own. */
  readonly data: ShellData;
}

/** What `shells.set` changes. What is left out stays as it is. */
export interface ShellChangeOf<D extends Dimension> {
  /** It jumps there, with nothing in between. */
  position?: D["vector"] | undefined;
  /** Units a second. */
  velocity?: D["vector"] | undefined;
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

interface View {
  id: number;
  readonly position: Vec;
  readonly velocity: Vec;
  radius: number;
  data: unknown;
}

const position = new Vec();
const velocity = new Vec();

/** The shells in flight. */
export class ShellsOf<D extends Dimension, ShellData> {
  readonly #engine: Engine<D>;
  readonly #shell = new Shell();
  /** One for each `forEach` that is running inside another. */
  readonly #views: View[] = [];
  /** @internal */
  visiting = 0;

  static {
    guardReadings(ShellsOf.prototype, "shells");
  }

  /** @internal */
  constructor(engine: Engine<D>) {
    this.#engine = engine;
  }

  /** How many there are. */
  get count(): number {
    return this.#engine.flights.store.count;
  }

  /** A copy of one, or `undefined` if it has ended. */
  get(id: number): ShellViewOf<D, ShellData> | undefined {
    const { flights, space } = this.#engine;
    const slot = flights.store.find(checkNumber("shells.get: id", id));
    if (slot === undefined || !this.#locate(slot)) return undefined;
    const { spec, data } = this.#shell;
    return {
      id,
      position: space.vector(position),
      velocity: space.vector(velocity),
      radius: spec.radius,
      data: data as ShellData,
    };
  }

  /** Steers one. It keeps its id and its lifetime. Returns false if it has already ended. */
  set(id: number, change: ShellChangeOf<D>): boolean {
    const { flights, space, scene } = this.#engine;
    scene.callbacks.checkIdle("shells.set");
    checkNumber("shells.set: id", id);
    checkOptions("shells.set", change, ["position", "velocity"]);
    const read = (key: keyof ShellChangeOf<D>, limit?: number): Vec | undefined =>
      change[key] === undefined
        ? undefined
        : readVector(`shells.set: ${key}`, change[key], space.dimensions, new Vec(), limit);
    const [place, motion] = [read("position"), read("velocity", FASTEST_SPEED)];
    const slot = flights.store.find(id);
    if (slot === undefined) return false;
    flights.late = flights.late.filter((other) => other !== id);
    flights.redirect(slot, (shell) => {
      const { progress, ball } = shell;
      if (place) ball.parabola.origin.copy(place);
      if (motion) ball.parabola.velocity.copy(motion);
      // It is no longer on its way to what it was aimed at, unless it finds that by itself.
      if (progress.victim && !progress.target) shell.update({ victim: undefined, missesAt: Infinity });
    });
    return true;
  }

  /** Takes a shell out, with no event. Returns false if it has already ended. */
  remove(id: number): boolean {
    this.#engine.scene.callbacks.checkIdle("shells.remove");
    return this.#engine.flights.remove(checkNumber("shells.remove: id", id));
  }

  /** Shows each shell, in no set order and without allocating. `visit` may fire, set and remove shells, but not step. */
  forEach(visit: (shell: ShellViewOf<D, ShellData>) => void): void {
    checkFunction("shells.forEach: visit", visit);
    const { length } = this.#engine.flights.store;
    const isFlat = this.#engine.space.dimensions === 2;
    const vector = (): Vec => (isFlat ? new FlatVector() : new SolidVector()) as Vec;
    this.#views[this.visiting] ??= { id: 0, position: vector(), velocity: vector(), radius: 0, data: undefined };
    const view = this.#views[this.visiting++];
    try {
      for (let slot = 0; slot < length; slot++)
        if (this.#show(slot, view, isFlat)) visit(view as ShellViewOf<D, ShellData>);
    } finally {
      this.visiting--;
    }
  }

  #locate(slot: number): boolean {
    const { flights, scene } = this.#engine;
    const shell = this.#shell;
    if (!flights.store.load(slot, shell)) return false;
    shell.ball.parabola.age = scene.start - shell.launchedAt;
    shell.ball.parabola.locate(position, velocity);
    return true;
  }

  #show(slot: number, view: View, isFlat: boolean): boolean {
    if (!this.#locate(slot)) return false;
    const { id, spec, data } = this.#shell;
    view.id = id;
    view.radius = spec.radius;
    view.data = data;
    view.position.x = position.x;
    view.position.y = position.y;
    view.velocity.x = velocity.x;
    view.velocity.y = velocity.y;
    if (isFlat) return true;
    view.position.z = position.z;
    view.velocity.z = velocity.z;
    return true;
  }
}
