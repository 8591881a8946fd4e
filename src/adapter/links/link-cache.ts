import type { Dimension } from "../../index.js";
import type { Watch } from "../binding.js";
import type { Entity } from "../core.js";
import type { Link } from "./link.js";

/** The links of a world's bodies, or of its turrets. The lists are parallel, and in the world's order. */
export class LinkLists<D extends Dimension, SceneNode> {
  readonly entities: Entity<D>[] = [];
  /** The link whose node leads each entity. */
  readonly leaders: (Link<D, SceneNode> | undefined)[] = [];
  /** Each leader's `watch` as of its last visit, so that a step need not fetch an idle link from memory. */
  readonly watches: (Watch<D> | undefined)[] = [];
  /** Each entity's links that pose their nodes after a step. */
  readonly writers: (Link<D, SceneNode>[] | undefined)[] = [];

  add(entity: Entity<D>, leader?: Link<D, SceneNode>, watch?: Watch<D>, writers?: Link<D, SceneNode>[]): void {
    this.entities.push(entity);
    this.leaders.push(leader);
    this.watches.push(watch);
    this.writers.push(writers);
  }
}

/** What a `LinkCache` needs from the `Links` that holds it. */
export interface LinkSource<D extends Dimension, SceneNode> {
  linksOf(entity: Entity<D>): readonly Link<D, SceneNode>[];
  /** Is told of each entity that has left the world, or has come back to it. */
  wakeAround(entity: Entity<D>): void;
}

/** Keeps those lists up to date with the world's set, and looks up only the links of its new members. */
export class LinkCache<D extends Dimension, SceneNode> {
  readonly #entities: ReadonlySet<Entity<D>>;
  readonly #source: LinkSource<D, SceneNode>;
  #lists = new LinkLists<D, SceneNode>();
  /** The highest id that has been listed. */
  #lastId = 0;
  /** Entities that may be listed, and whose links have changed since. */
  readonly #relinked = new Set<Entity<D>>();

  constructor(entities: ReadonlySet<Entity<D>>, source: LinkSource<D, SceneNode>) {
    this.#entities = entities;
    this.#source = source;
  }

  noteRelinked(entity: Entity<D>): void {
    if (entity.id <= this.#lastId) this.#relinked.add(entity);
  }

  current(): LinkLists<D, SceneNode> {
    for (const entity of this.#relinked) if (entity.removed) this.#relinked.delete(entity);
    if (this.#relinked.size > 0 || !this.#isCurrent()) this.#lists = this.#merge();
    this.#relinked.clear();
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
    const { entities, leaders, watches, writers } = this.#lists;
    const relinked = this.#relinked;
    const lists = new LinkLists<D, SceneNode>();
    let index = 0;
    for (const entity of this.#entities) {
      while (index < entities.length && entities[index] !== entity && entities[index].id <= entity.id) {
        this.#source.wakeAround(entities[index++]);
      }
      const wasListed = index < entities.length && entities[index] === entity;
      if (!wasListed && entity.id <= this.#lastId) this.#source.wakeAround(entity);
      if (!wasListed || (relinked.size > 0 && relinked.has(entity))) this.#lookUp(entity, lists);
      else lists.add(entity, leaders[index], watches[index], writers[index]);
      if (wasListed) index++;
    }
    while (index < entities.length) this.#source.wakeAround(entities[index++]);
    return lists;
  }

  #lookUp(entity: Entity<D>, lists: LinkLists<D, SceneNode>): void {
    const links = this.#source.linksOf(entity);
    const leader = links.find((link) => link.owned);
    const writers = links.filter((link) => link.write);
    lists.add(entity, leader, undefined, writers.length > 0 ? writers : undefined);
    this.#lastId = Math.max(this.#lastId, entity.id);
  }
}
