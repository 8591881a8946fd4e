import type { Dimension } from "../../index.js";
import type { FastPath } from "../binding.js";
import type { Entity } from "../core.js";
import type { Link } from "./link.js";

/** The links of a world's bodies, or of its turrets. The lists are parallel, and in the world's order. */
export class LinkLists<D extends Dimension, SceneNode> {
  readonly entities: Entity<D>[] = [];
  /** The link whose node leads each entity. */
  readonly leaders: (Link<D, SceneNode> | undefined)[] = [];
  /** A copy of each leader's `fastPath`, so that a step need not fetch the link from memory. */
  readonly fastPaths: (FastPath<D> | undefined)[] = [];
  /** Each entity's links that pose their nodes after a step. */
  readonly writers: (Link<D, SceneNode>[] | undefined)[] = [];

  add(entity: Entity<D>, leader?: Link<D, SceneNode>, fastPath?: FastPath<D>, writers?: Link<D, SceneNode>[]): void {
    this.entities.push(entity);
    this.leaders.push(leader);
    this.fastPaths.push(fastPath);
    this.writers.push(writers);
  }
}

/** Keeps those lists up to date with the world's set, and looks up only the links of its new members. */
export class LinkCache<D extends Dimension, SceneNode> {
  readonly #entities: ReadonlySet<Entity<D>>;
  readonly #linksOf: (entity: Entity<D>) => readonly Link<D, SceneNode>[];
  #lists = new LinkLists<D, SceneNode>();
  /** The highest id that has been listed. */
  #lastId = 0;
  /** Entities that may be listed, and whose links have changed since. */
  #relinked: Entity<D>[] = [];

  constructor(entities: ReadonlySet<Entity<D>>, linksOf: (entity: Entity<D>) => readonly Link<D, SceneNode>[]) {
    this.#entities = entities;
    this.#linksOf = linksOf;
  }

  noteRelinked(entity: Entity<D>): void {
    if (entity.id <= this.#lastId) this.#relinked.push(entity);
  }

  current(): LinkLists<D, SceneNode> {
    if (this.#relinked.some((entity) => !entity.removed)) this.#lists = new LinkLists();
    this.#relinked = [];
    if (!this.#isCurrent()) this.#lists = this.#merge();
    return this.#lists;
  }

  /** The world does not announce what it gains, loses or is restored to. */
  #isCurrent(): boolean {
    const listed = this.#lists.entities;
    if (listed.length !== this.#entities.size) return false;
    let index = 0;
    for (const entity of this.#entities) if (entity !== listed[index++]) return false;
    return true;
  }

  #merge(): LinkLists<D, SceneNode> {
    const { entities, leaders, fastPaths, writers } = this.#lists;
    const lists = new LinkLists<D, SceneNode>();
    let index = 0;
    for (const entity of this.#entities) {
      while (index < entities.length && entities[index] !== entity && entities[index].id <= entity.id) index++;
      if (index < entities.length && entities[index] === entity) {
        lists.add(entity, leaders[index], fastPaths[index], writers[index]);
        index++;
        continue;
      }
      const links = this.#linksOf(entity);
      const ownWriters = links.filter((link) => link.write);
      const leader = links.find((link) => link.owned);
      lists.add(entity, leader, leader?.fastPath, ownWriters.length > 0 ? ownWriters : undefined);
      this.#lastId = Math.max(this.#lastId, entity.id);
    }
    return lists;
  }
}
