import type { Placement } from "../collision/placement.js";
import type { Probe } from "../collision/probe.js";
import type { BodyTree, Visitor } from "./body-tree.js";
import type { Collider } from "./collider.js";

/** The bodies as a shell will find them from some moment on: in this step, in the past, or as guns foresee them. */
export interface BodyView {
  /** Shows the bodies of some kinds that the probe may meet, and maybe others. */
  search(probe: Probe, kinds: number, visitor: Visitor): void;
  /** A body's motion from that moment. */
  place(body: Collider, out: Placement): Placement;
  /** In the past: the body as it was then, if it has changed since. */
  copyOf?(body: Collider): Collider | undefined;
}

/** The bodies as they move from the start of the running step. */
export class PresentView implements BodyView {
  readonly #tree: BodyTree;

  constructor(tree: BodyTree) {
    this.#tree = tree;
  }

  search(probe: Probe, kinds: number, visitor: Visitor): void {
    // Their boxes allow for all that they do in the step.
    probe.lookAhead = probe.duration = 0;
    this.#tree.search(probe, kinds, visitor);
  }

  place(body: Collider, out: Placement): Placement {
    return body.load(out);
  }
}

/** Another view's bodies, stopped where they are so many seconds into it. */
export class FrozenView implements BodyView {
  #view!: BodyView;
  #time = 0;

  set(view: BodyView, time: number): this {
    this.#view = view;
    this.#time = time;
    return this;
  }

  search(probe: Probe, kinds: number, visitor: Visitor): void {
    probe.lookAhead = this.#time;
    probe.duration = 0;
    this.#view.search(probe, kinds, visitor);
  }

  place(body: Collider, out: Placement): Placement {
    return this.#view.place(body, out).freeze(this.#time);
  }
}

/** A list that is refilled without allocating. */
export class BodyList implements Visitor {
  readonly bodies: Collider[] = [];
  count = 0;

  /** Refills it from a search. */
  gather(view: BodyView, probe: Probe, kinds: number): this {
    this.count = 0;
    view.search(probe, kinds, this);
    return this;
  }

  visit(body: Collider): void {
    this.bodies[this.count++] = body;
  }

  clear(): void {
    this.count = this.bodies.length = 0;
  }

  filter(accepts: (body: Collider) => boolean): Collider[] {
    const kept: Collider[] = [];
    for (let index = 0; index < this.count; index++) if (accepts(this.bodies[index])) kept.push(this.bodies[index]);
    return kept;
  }
}
