import type { Collider } from "../bodies/collider.js";
import type { Scene } from "../bodies/scene.js";
import { Found } from "../bodies/view.js";
import { PAGE_BITS, PAGE_SIZE } from "./page.js";
import { ASK_THE_TREE, NO_BODY, Sieve } from "./sieve.js";
import type { ShellStore } from "./store.js";

/** Picks are brought from memory this many at a time: see `Sieve`. */
const BATCH = 32;
const PICK_SIZE = 3;

/** The shells that need work in this span of the step, each with the bodies that it is near. */
export class Scan {
  count = 0;
  readonly #scene: Scene;
  readonly #store: ShellStore;
  readonly #sieve: Sieve;
  readonly #near = new Found();
  /** A slot and the rows of two bodies, for each. */
  #picks = new Int32Array(0);

  constructor(scene: Scene, store: ShellStore, groundAxis: number) {
    this.#scene = scene;
    this.#store = store;
    this.#sieve = new Sieve(scene, store, groundAxis);
  }

  sift(): void {
    const store = this.#store;
    const sieve = this.#sieve;
    store.compact();
    sieve.begin();
    let at = 0;
    for (let first = 0; first < store.length; first += PAGE_SIZE) {
      const picked = sieve.sift(store.pages[first >> PAGE_BITS], Math.min(PAGE_SIZE, store.length - first));
      if (at + PICK_SIZE * picked > this.#picks.length) this.#resize(2 * (at + PICK_SIZE * picked));
      const picks = this.#picks;
      for (let index = 0; index < picked; index++) {
        picks[at++] = first + sieve.rows[index];
        picks[at++] = sieve.firsts[index];
        picks[at++] = sieve.seconds[index];
      }
    }
    this.count = at / PICK_SIZE;
    if (this.#picks.length > 8 * (at + PAGE_SIZE)) this.#resize(2 * at);
  }

  /** `near` is left out where the tree must be asked. */
  forEach(visitor: { fly(slot: number, near?: Found): void }): void {
    const picks = this.#picks;
    const near = this.#near;
    const { owners } = this.#scene.table;
    for (let index = 0, at = 0; index < this.count; index++, at += PICK_SIZE) {
      if (index % BATCH === 0) this.#touch(at, PICK_SIZE * Math.min(index + BATCH, this.count));
      near.count = 0;
      if (picks[at + 1] > NO_BODY) near.visit(owners[picks[at + 1]] as Collider);
      if (picks[at + 2] > NO_BODY && picks[at + 1] !== ASK_THE_TREE) near.visit(owners[picks[at + 2]] as Collider);
      visitor.fly(picks[at], picks[at + 1] === ASK_THE_TREE ? undefined : near);
    }
  }

  /** Reads a little of each shell and its body, so that they come from memory together. */
  #touch(from: number, to: number): void {
    const picks = this.#picks;
    const { pages } = this.#store;
    const { owners } = this.#scene.table;
    let touched = 0;
    for (let at = from; at < to; at += PICK_SIZE) {
      const body = owners[Math.max(0, picks[at + 1])];
      touched ^= pages[picks[at] >> PAGE_BITS].touch(picks[at] & (PAGE_SIZE - 1));
      if (body) touched ^= body.at ^ body.shell ^ body.id;
    }
    this.#sieve.touched = touched;
  }

  #resize(length: number): void {
    const picks = new Int32Array(length);
    picks.set(this.#picks.subarray(0, length));
    this.#picks = picks;
  }
}
