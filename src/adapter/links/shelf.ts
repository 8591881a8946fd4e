import type { Dimension } from "../../index.js";
import { type AnyWorld, type Base, parentOf } from "../core.js";
import { lineage, type SceneGraph } from "../face.js";
import { Riders } from "./riders.js";

/** A time that the world was taken back to, and the next such. */
interface Rewind {
  readonly to: number;
  next?: Rewind;
}

interface Shelved<D extends Dimension> {
  /** Parents first. */
  readonly bases: Base<D>[];
  readonly time: number;
  readonly lastRewind: Rewind;
  /** Each stops a listener. */
  stops: (() => void)[];
}

/**
 * Takes out of the world what belongs to a thing that has left the scene, and puts it back if the thing returns.
 * Only the thing holds on to it meanwhile, so it is freed along with the thing.
 */
export class Shelf<D extends Dimension, Thing extends object> {
  readonly #world: AnyWorld<D>;
  readonly #graph: SceneGraph<Thing>;
  readonly #seenInScene = new WeakSet<Thing>();
  readonly #shelved = new WeakMap<Thing, Shelved<D>>();
  /** Shelved things that have been given a parent, or whose ancestors have. */
  readonly #stirred = new Set<Thing>();
  #lastRewind: Rewind = { to: Infinity };

  constructor(world: AnyWorld<D>, graph: SceneGraph<Thing>) {
    this.#world = world;
    this.#graph = graph;
  }

  /** For a thing that is given a new body or turret. Those that it had do not come back. */
  startAnew(thing: Thing): void {
    this.#release(thing);
    this.#seenInScene.delete(thing);
    this.hasLeft(thing);
  }

  /** A thing that has never been in the scene, such as a collision proxy, has not left it. */
  hasLeft(thing: Thing): boolean {
    if (this.#graph.comings?.isInScene(thing) === false) return this.#seenInScene.has(thing);
    this.#seenInScene.add(thing);
    return false;
  }

  shelve(leavers: Map<Thing, Base<D>[]>): void {
    const riders = new Riders(this.#world);
    for (const [thing, bases] of leavers) {
      this.#release(thing);
      const entry = {
        bases: bases.flatMap((base) => riders.withRiders(base)),
        time: this.#world.time,
        lastRewind: this.#lastRewind,
        stops: [],
      };
      this.#shelved.set(thing, entry);
      this.#await(thing, entry);
    }
    for (const bases of leavers.values()) for (const base of bases) base.remove();
  }

  /** Puts back what belongs to things that have returned, and lists it. */
  bringBack(): Base<D>[] {
    const back: Base<D>[] = [];
    for (const thing of this.#stirred) {
      const entry = this.#shelved.get(thing);
      if (!entry) continue;
      if (this.hasLeft(thing)) {
        this.#await(thing, entry);
        continue;
      }
      this.#release(thing);
      for (const base of isOfThisHistory(entry) ? entry.bases : []) {
        if (!base.removed || parentOf(base)?.removed) continue;
        base.reinstate();
        back.push(base);
      }
    }
    this.#stirred.clear();
    return back;
  }

  noteRewind(): void {
    this.#lastRewind = this.#lastRewind.next = { to: this.#world.time };
  }

  #await(thing: Thing, entry: Shelved<D>): void {
    const { comings } = this.#graph;
    for (const stop of entry.stops) stop();
    const stir = (): unknown => this.#stirred.add(thing);
    entry.stops = comings ? lineage(this.#graph, thing).map((holder) => comings.whenAdded(holder, stir)) : [];
  }

  #release(thing: Thing): void {
    for (const stop of this.#shelved.get(thing)?.stops ?? []) stop();
    this.#shelved.delete(thing);
  }
}

/** False if the world has since gone back to before it was shelved. */
function isOfThisHistory<D extends Dimension>({ time, lastRewind }: Shelved<D>): boolean {
  for (let rewind = lastRewind.next; rewind; rewind = rewind.next) if (rewind.to <= time) return false;
  return true;
}
