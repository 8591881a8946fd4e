import type { Dimension } from "../../index.js";
import type { Base } from "../core.js";
import type { Link } from "./link.js";

/** The links of some bodies or turrets, in the world's order, sorted by what a frame asks of them. */
export interface Duties<D extends Dimension, Thing> {
  readonly readers: Link<D, Thing>[];
  readonly writers: Link<D, Thing>[];
  /** What goes when each thing does. */
  readonly owned: Map<Thing, Base<D>[]>;
}

/** Keeps the duties for one of a world's sets, so that a frame need not look up the links of each member. */
export class Roll<D extends Dimension, Thing> {
  readonly #bases: ReadonlySet<Base<D>>;
  readonly #linksOf: (base: Base<D>) => readonly Link<D, Thing>[];
  #listed: Base<D>[] = [];
  #duties: Duties<D, Thing> | undefined;

  constructor(bases: ReadonlySet<Base<D>>, linksOf: (base: Base<D>) => readonly Link<D, Thing>[]) {
    this.#bases = bases;
    this.#linksOf = linksOf;
  }

  /** For when a member's links have changed. */
  forget(): void {
    this.#duties = undefined;
  }

  call(): Duties<D, Thing> {
    if (this.#duties && this.#isCurrent()) return this.#duties;
    const duties: Duties<D, Thing> = { readers: [], writers: [], owned: new Map() };
    this.#listed = [...this.#bases];
    for (const base of this.#listed) {
      for (const link of this.#linksOf(base)) {
        if (link.read) duties.readers.push(link);
        if (link.write) duties.writers.push(link);
        if (link.owned) duties.owned.get(link.thing)?.push(base) ?? duties.owned.set(link.thing, [base]);
      }
    }
    this.#duties = duties;
    return duties;
  }

  /** The world does not announce what it gains, loses or is restored to. */
  #isCurrent(): boolean {
    let index = 0;
    for (const base of this.#bases) if (base !== this.#listed[index++]) return false;
    return index === this.#listed.length;
  }
}
