import type { Dimension } from "../../index.js";
import type { Entity } from "../core.js";
import type { Link } from "./link.js";

/** The links of some bodies or turrets, in the world's order, sorted by what a frame asks of them. */
export interface LinkLists<D extends Dimension, SceneNode> {
  readonly readers: Link<D, SceneNode>[];
  readonly writers: Link<D, SceneNode>[];
  /** What goes when each node does. */
  readonly owned: Map<SceneNode, Entity<D>[]>;
}

/** Keeps the duties for one of a world's sets, so that a frame need not look up the links of each member. */
export class LinkCache<D extends Dimension, SceneNode> {
  readonly #entities: ReadonlySet<Entity<D>>;
  readonly #linksOf: (entity: Entity<D>) => readonly Link<D, SceneNode>[];
  #listed: Entity<D>[] = [];
  #lists: LinkLists<D, SceneNode> | undefined;

  constructor(entities: ReadonlySet<Entity<D>>, linksOf: (entity: Entity<D>) => readonly Link<D, SceneNode>[]) {
    this.#entities = entities;
    this.#linksOf = linksOf;
  }

  /** For when a member's links have changed. */
  invalidate(): void {
    this.#lists = undefined;
  }

  current(): LinkLists<D, SceneNode> {
    if (this.#lists && this.#isCurrent()) return this.#lists;
    const lists: LinkLists<D, SceneNode> = { readers: [], writers: [], owned: new Map() };
    this.#listed = [...this.#entities];
    for (const entity of this.#listed) {
      for (const link of this.#linksOf(entity)) {
        if (link.read) lists.readers.push(link);
        if (link.write) lists.writers.push(link);
        if (link.owned) lists.owned.get(link.node)?.push(entity) ?? lists.owned.set(link.node, [entity]);
      }
    }
    this.#lists = lists;
    return lists;
  }

  /** The world does not announce what it gains, loses or is restored to. */
  #isCurrent(): boolean {
    let index = 0;
    for (const entity of this.#entities) if (entity !== this.#listed[index++]) return false;
    return index === this.#listed.length;
  }
}
