import { AXIS, MAX, POSITION, ROW_SIZE, VELOCITY } from "../bodies/body-table.js";
import type { Collider } from "../bodies/collider.js";
import type { Scene } from "../bodies/scene.js";
import { BodyList } from "../bodies/view.js";
import type { Environment } from "../flight/environment.js";
import { PAGE_BITS, PAGE_SIZE } from "./page.js";
import { ASK_THE_TREE, ShellBroadPhase } from "./shell-broad-phase.js";
import type { ShellStore } from "./store.js";

/** Shells are prefetched this many at a time: see `#prefetch`. */
const BATCH = 32;

/** The shells that need work in this span of the step, each with the bodies that it is near. */
export class ActiveShells {
  readonly #scene: Scene;
  readonly #store: ShellStore;
  readonly #broadPhase: ShellBroadPhase;
  readonly #near = new BodyList();

  constructor(env: Environment, store: ShellStore) {
    this.#scene = env.scene;
    this.#store = store;
    this.#broadPhase = new ShellBroadPhase(env, store);
    env.scratch.add(this.#near);
  }

  get count(): number {
    return this.#broadPhase.count;
  }

  select(): void {
    this.#store.compact();
    this.#broadPhase.select();
  }

  /**
   * Visits each active shell. `near` is left out if the broad phase has no list for it, so the tree must be searched.
   */
  forEach(visitor: { fly(slot: number, near?: BodyList): void }): void {
    const { picks, count } = this.#broadPhase;
    const near = this.#near;
    const { owners } = this.#scene.table;
    for (let index = 0, at = 0; index < count; index++) {
      if (index % BATCH === 0) this.#prefetch(at, Math.min(BATCH, count - index));
      const slot = picks[at++];
      const bodies = picks[at++];
      for (near.count = 0; near.count < bodies; ) near.visit(owners[picks[at++]] as Collider);
      visitor.fly(slot, bodies === ASK_THE_TREE ? undefined : near);
    }
  }

  /** Prefetches: reads a little of each shell and its first body, so that the cache misses overlap. */
  #prefetch(from: number, count: number): void {
    const { picks } = this.#broadPhase;
    const { pages } = this.#store;
    const { owners, numbers } = this.#scene.table;
    let bits = 0;
    for (let index = 0, at = from; index < count; index++, at += 2 + Math.max(picks[at + 1], 0)) {
      const row = picks[at + 1] > 0 ? picks[at + 2] : 0;
      const body = owners[row];
      const start = row * ROW_SIZE;
      bits ^= pages[picks[at] >> PAGE_BITS].prefetch(picks[at] & (PAGE_SIZE - 1));
      bits ^= +(
        numbers[start + POSITION] + numbers[start + VELOCITY] + numbers[start + MAX + 1] + numbers[start + AXIS + 2] >
        0
      );
      if (body) bits ^= body.at ^ body.layer ^ body.id ^ +(body.health > 0);
    }
    this.#broadPhase.prefetched = bits;
  }
}
