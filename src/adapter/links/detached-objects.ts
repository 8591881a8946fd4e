import type { Dimension } from "../../index.js";
import { type SceneGraph, selfAndAncestors } from "../binding.js";
import { type AnyWorld, type Entity, parentOf } from "../core.js";
import { BodyHierarchy } from "./body-hierarchy.js";

/** A time that the world was taken back to, and the next such. */
interface Rewind {
  readonly to: number;
  next?: Rewind;
}

interface Detached<D extends Dimension> {
  /** Parents first. */
  readonly entities: Entity<D>[];
  readonly time: number;
  readonly lastRewind: Rewind;
  /** Each stops a listener. */
  stops: (() => void)[];
}

/**
 * Takes out of the world what belongs to a node that has left the scene, and puts it back if the node returns.
 * Only the node holds on to it meanwhile, so it is freed along with the node.
 */
export class DetachedObjects<D extends Dimension, SceneNode extends object> {
  readonly #world: AnyWorld<D>;
  readonly #graph: SceneGraph<SceneNode>;
  readonly #seenInScene = new WeakSet<SceneNode>();
  readonly #entries = new WeakMap<SceneNode, Detached<D>>();
  /** Shelved nodes that have been given a parent, or whose ancestors have. */
  readonly #reparented = new Set<SceneNode>();
  #lastRewind: Rewind = { to: Infinity };

  constructor(world: AnyWorld<D>, graph: SceneGraph<SceneNode>) {
    this.#world = world;
    this.#graph = graph;
  }

  /** For a node that is given a new body or turret. Those that it had do not come back. */
  reset(node: SceneNode): void {
    this.#release(node);
    this.#seenInScene.delete(node);
    this.hasLeft(node);
  }

  /** A node that has never been in the scene, such as a collision proxy, has not left it. */
  hasLeft(node: SceneNode): boolean {
    if (this.#graph.membership?.isInScene(node) === false) return this.#seenInScene.has(node);
    this.#seenInScene.add(node);
    return false;
  }

  detach(leavers: Map<SceneNode, Entity<D>[]>): void {
    const hierarchy = new BodyHierarchy(this.#world);
    for (const [node, entities] of leavers) {
      this.#release(node);
      const entry = {
        entities: entities.flatMap((entity) => hierarchy.subtreeOf(entity)),
        time: this.#world.time,
        lastRewind: this.#lastRewind,
        stops: [],
      };
      this.#entries.set(node, entry);
      this.#await(node, entry);
    }
    for (const entities of leavers.values()) for (const entity of entities) entity.remove();
  }

  /** Puts back what belongs to nodes that have returned, and lists it. */
  reattach(): Entity<D>[] {
    const back: Entity<D>[] = [];
    for (const node of this.#reparented) {
      const entry = this.#entries.get(node);
      if (!entry) continue;
      if (this.hasLeft(node)) {
        this.#await(node, entry);
        continue;
      }
      this.#release(node);
      for (const entity of isOfThisHistory(entry) ? entry.entities : []) {
        if (!entity.removed || parentOf(entity)?.removed) continue;
        entity.reinstate();
        back.push(entity);
      }
    }
    this.#reparented.clear();
    return back;
  }

  noteRewind(): void {
    this.#lastRewind = this.#lastRewind.next = { to: this.#world.time };
  }

  #await(node: SceneNode, entry: Detached<D>): void {
    const { membership } = this.#graph;
    for (const stop of entry.stops) stop();
    const notice = (): unknown => this.#reparented.add(node);
    entry.stops = membership
      ? selfAndAncestors(this.#graph, node).map((holder) => membership.onAdded(holder, notice))
      : [];
  }

  #release(node: SceneNode): void {
    for (const stop of this.#entries.get(node)?.stops ?? []) stop();
    this.#entries.delete(node);
  }
}

/** False if the world has since gone back to before it was shelved. */
function isOfThisHistory<D extends Dimension>({ time, lastRewind }: Detached<D>): boolean {
  for (let rewind = lastRewind.next; rewind; rewind = rewind.next) if (rewind.to <= time) return false;
  return true;
}
