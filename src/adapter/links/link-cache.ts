import type { Dimension } from "../../index.js";
import type { Entity } from "../core.js";
import type { Link } from "./link.js";

/** The links of a world's bodies, or of its turrets, in the world's order. */
export interface LinkLists<D extends Dimension, SceneNode> {
  /** Those whose node leads, and is read before each step. */
  readonly leaders: Link<D, SceneNode>[];
  /** Those whose node is posed after each step. */
  readonly writers: Link<D, SceneNode>[];
}

/** Keeps those lists until the world's set changes, so that a step need not look up the links of each member. */
export class LinkCache<D extends Dimension, SceneNode> {
  readonly #entities: ReadonlySet<Entity<D>>;
  readonly #linksOf: (entity: Entity<D>) => readonly Link<D, SceneNode>[];
  #listed: Entity<D>[] = [];
  #lists: LinkLists<D, SceneNode> | undefined;

  constructor(entities: ReadonlySet<Entity<D>>, linksOf: (entity: Entity<D>) => readonly Link<D, SceneNode>[]) {
    this.#entities = entities;
    this.#linksOf = linksOf;
  }

  /** Call it when a member's links have changed. */
  invalidate(): void {
    this.#lists = undefined;
  }

  current(): LinkLists<D, SceneNode> {
    if (this.#lists && this.#isCurrent()) return this.#lists;
    const lists: LinkLists<D, SceneNode> = { leaders: [], writers: [] };
    this.#listed = [...this.#entities];
    for (const entity of this.#listed) {
      for (const link of this.#linksOf(entity)) {
        if (link.owned) lists.leaders.push(link);
        if (link.write) lists.writers.push(link);
      }
    }
    this.#lists = lists;
    return lists;
  }

  /** The world does not announce what it gains, loses or is restored to. */
  #isCurrent(): boolean {
    const listed = this.#listed;
    if (listed.length !== this.#entities.size) return false;
    let index = 0;
    for (const entity of this.#entities) if (entity !== listed[index++]) return false;
    return true;
  }
}
