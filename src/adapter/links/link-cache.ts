import type { Dimension } from "../../index.js";
import type { Watch } from "../binding.js";
import type { Entity } from "../core.js";
import type { Link, SteadyMover } from "./link.js";

/** The links of a world's bodies, or of its turrets. The lists are parallel, and in the world's order. */
export class LinkLists<D extends Dimension, SceneNode> {
  readonly entities: Entity<D>[] = [];
  /** The link whose node leads each entity. */
  readonly leaders: (Link<D, SceneNode> | undefined)[] = [];
  /** Each leader's `watch` and `steadyMover` as of its last visit, so that most steps need not fetch it from memory. */
  readonly watches: (Watch<D> | undefined)[] = [];
  readonly movers: (SteadyMover<D> | undefined)[] = [];
  /** Each entity's links that pose their nodes after a step. */
  readonly writers: (Link<D, SceneNode>[] | undefined)[] = [];

  add(entity: Entity<D>, leader: Link<D, SceneNode> | undefined, writers: Link<D, SceneNode>[] | undefined): void {
    this.entities.push(entity);
    this.leaders.push(leader);
    this.watches.push(undefined);
    this.movers.push(undefined);
    this.writers.push(writers);
  }

  addFrom(other: LinkLists<D, SceneNode>, index: number): void {
    this.entities.push(other.entities[index]);
    this.leaders.push(other.leaders[index]);
    this.watches.push(other.watches[index]);
    this.movers.push(other.movers[index]);
    this.writers.push(other.writers[index]);
  }
}

/** What a `LinkCache` needs from the `Links` that holds it. */
export interface LinkSource<D extends Dimension, SceneNode> {
  readonly world: { readonly revision: number };
  linksOf(entity: Entity<D>): readonly Link<D, SceneNode>[];
  /** Is told of each entity that has left the world, or has come back to it. */
  wakeAround(entity: Entity<D>): void;
}

/** Keeps those lists up to date with the world's set, and looks up only the links of its new members. */
export class LinkCache<D extends Dimension, SceneNode> {
  readonly #entities: ReadonlySet<Entity<D>>;
  readonly #source: LinkSource<D, SceneNode>;
  #lists = new LinkLists<D, SceneNode>();
  /** The world's `revision` when the lists were made. */
  #revision = -1;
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
    const { revision } = this.#source.world;
    if (revision !== this.#revision || this.#relinked.size > 0) this.#lists = this.#merge();
    this.#revision = revision;
    if (this.#relinked.size > 0) this.#relinked.clear();
    return this.#lists;
  }

  #merge(): LinkLists<D, SceneNode> {
    const { entities } = this.#lists;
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
      else lists.addFrom(this.#lists, index);
      if (wasListed) index++;
    }
    while (index < entities.length) this.#source.wakeAround(entities[index++]);
    return lists;
  }

  #lookUp(entity: Entity<D>, lists: LinkLists<D, SceneNode>): void {
    const links = this.#source.linksOf(entity);
    const leader = links.find((link) => link.owned);
    const writers = links.filter((link) => link.write);
    lists.add(entity, leader, writers.length > 0 ? writers : undefined);
    this.#lastId = Math.max(this.#lastId, entity.id);
  }
}
