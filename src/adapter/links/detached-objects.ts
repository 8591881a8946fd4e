import type { Dimension } from "../../index.js";
import { reinstate } from "../../world/reinstating.js";
import { type SceneGraph, selfAndAncestors } from "../binding.js";
import { type AnyWorld, type Entity, parentOf } from "../core.js";
import { BodyHierarchy } from "./body-hierarchy.js";

/** A linked list of the times that the world has been restored to. */
interface Rewind {
  readonly to: number;
  next?: Rewind;
}

/** What was removed from the world when one node left the scene. */
interface Detached<D extends Dimension> {
  /** Parents first. */
  readonly entities: Entity<D>[];
  readonly time: number;
  readonly lastRewind: Rewind;
  /** Each stops one of the ways in which we wait for the node. */
  stops: (() => void)[];
}

/**
 * Removes the bodies and turrets of a node that has left the scene, and puts them back if the node returns.
 * Only the node keeps them alive meanwhile, so they are freed along with it.
 */
export class DetachedObjects<D extends Dimension, SceneNode extends object> {
  readonly #world: AnyWorld<D>;
  readonly #graph: SceneGraph<SceneNode>;
  readonly #entries = new WeakMap<SceneNode, Detached<D>>();
  /** Detached nodes that may be back in the scene. */
  readonly #toCheck = new Set<SceneNode>();
  /** All detached nodes, in an engine that does not announce their return. */
  readonly #polled = new Set<WeakRef<SceneNode>>();
  #lastRewind: Rewind = { to: Infinity };

  constructor(world: AnyWorld<D>, graph: SceneGraph<SceneNode>) {
    this.#world = world;
    this.#graph = graph;
  }

  /** Stops waiting for a node, so that its old bodies and turrets never come back. */
  forget(node: SceneNode): void {
    for (const stop of this.#entries.get(node)?.stops ?? []) stop();
    this.#entries.delete(node);
  }

  detach(leavers: Map<SceneNode, Entity<D>[]>): void {
    const hierarchy = new BodyHierarchy(this.#world);
    for (const [node, entities] of leavers) {
      this.forget(node);
      const entry = {
        entities: entities.flatMap((entity) => hierarchy.subtreeOf(entity)),
        time: this.#world.time,
        lastRewind: this.#lastRewind,
        stops: [],
      };
      this.#entries.set(node, entry);
      this.#waitFor(node, entry);
    }
    for (const entities of leavers.values()) for (const entity of entities) entity.remove();
  }

  /** Puts back the bodies and turrets of nodes that have returned, and lists them. */
  reattach(): Entity<D>[] {
    const { membership } = this.#graph;
    for (const reference of this.#polled) {
      const node = reference.deref();
      if (!node) this.#polled.delete(reference);
      else if (membership?.isInScene(node)) this.#toCheck.add(node);
    }
    const back: Entity<D>[] = [];
    for (const node of this.#toCheck) {
      const entry = this.#entries.get(node);
      if (!entry) continue;
      if (!membership?.isInScene(node)) {
        // The node has new ancestors, any of which may be added to the scene later.
        this.#waitFor(node, entry);
        continue;
      }
      this.forget(node);
      for (const entity of wasUndone(entry) ? [] : entry.entities) {
        if (!entity.removed || parentOf(entity)?.removed) continue;
        reinstate(this.#world.queries, entity);
        back.push(entity);
      }
    }
    this.#toCheck.clear();
    return back;
  }

  noteRewind(): void {
    this.#lastRewind = this.#lastRewind.next = { to: this.#world.time };
  }

  #waitFor(node: SceneNode, entry: Detached<D>): void {
    for (const stop of entry.stops) stop();
    const onAdded = this.#graph.membership?.onAdded;
    if (onAdded) {
      const check = (): unknown => this.#toCheck.add(node);
      entry.stops = selfAndAncestors(this.#graph, node).map((holder) => onAdded(holder, check));
      return;
    }
    const reference = new WeakRef(node);
    this.#polled.add(reference);
    entry.stops = [(): unknown => this.#polled.delete(reference)];
  }
}

/** True if the world has since been restored to a time before the node left. */
function wasUndone<D extends Dimension>({ time, lastRewind }: Detached<D>): boolean {
  for (let rewind = lastRewind.next; rewind; rewind = rewind.next) if (rewind.to <= time) return true;
  return false;
}
