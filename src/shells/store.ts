import type { Scene } from "../bodies/scene.js";
import type { Vec } from "../math/vec.js";
import { IdIndex } from "./id-index.js";
import { type Conditions, PAGE_BITS, PAGE_SIZE, Page } from "./page.js";
import { Shell } from "./shell.js";

const ROW = PAGE_SIZE - 1;
/** Planes in the grid of bodies. The last holds all the bodies, and serves every mask that has no plane of its own. */
const MOST_PLANES = 4;

/** A snapshot of a store's shells. */
export interface StoredShells {
  readonly pages: readonly Page[];
  readonly length: number;
  readonly holes: readonly number[];
  readonly lastId: number;
}

/**
 * The live shells, packed into slots. One that ends leaves a hole for the next, so slots hold still during a pass.
 * Which slot a shell has must never change a result.
 */
export class ShellStore implements Conditions {
  readonly gravity: Vec;
  pages: Page[] = [];
  /** Slots in use, holes included. */
  length = 0;
  lastId = 0;
  /** The span of the world's clock that proxies must cover. */
  start = 0;
  end = 0;
  /** The masks that have a plane of their own in the grid of bodies. The list only grows, and is only a cache. */
  masks: readonly number[] = [];
  #holes: number[] = [];
  /** Made when a shell is looked up by its id, and dropped when the slots outgrow it or move. */
  #index: IdIndex | undefined;

  constructor(gravity: Vec) {
    this.gravity = gravity;
  }

  get count(): number {
    return this.length - this.#holes.length;
  }

  planeOf(mask: number): number {
    const plane = this.masks.indexOf(mask);
    if (plane >= 0) return plane;
    if (this.masks.length < MOST_PLANES) this.masks = [...this.masks, this.masks.length < MOST_PLANES - 1 ? mask : -1];
    return this.masks.length - 1;
  }

  keepUp({ start, end }: Scene): void {
    this.start = start;
    this.end = end;
  }

  /** Returns its slot. */
  add(shell: Shell): number {
    const slot = this.#holes.pop() ?? this.length++;
    if (slot >> PAGE_BITS === this.pages.length) this.pages.push(new Page(this.start));
    this.save(slot, shell);
    if (slot === this.#index?.capacity) this.#index = undefined;
    this.#index?.add(shell.id, slot);
    return slot;
  }

  /** Returns false for a hole. */
  load(slot: number, shell: Shell): boolean {
    return this.pages[slot >> PAGE_BITS].read(slot & ROW, shell, this);
  }

  save(slot: number, shell: Shell): void {
    this.pages[slot >> PAGE_BITS].write(slot & ROW, shell, this);
  }

  idAt(slot: number): number {
    return this.pages[slot >> PAGE_BITS].idAt(slot & ROW);
  }

  remove(slot: number): void {
    this.#index?.delete(this.idAt(slot), slot);
    this.pages[slot >> PAGE_BITS].clear(slot & ROW);
    this.#holes.push(slot);
  }

  /** The slot of a live shell. */
  find(id: number): number | undefined {
    if (!this.#index) {
      this.#index = new IdIndex(this.length);
      for (let slot = 0; slot < this.length; slot++) if (this.idAt(slot) > 0) this.#index.add(this.idAt(slot), slot);
    }
    return this.#index.find(id, (slot) => this.idAt(slot) === id);
  }

  /** Once there are many holes, fills them with shells from the end and gives back the pages that are left empty. */
  compact(): void {
    const { count } = this;
    if (this.#holes.length < 16 + count / 4) return;
    const shell = new Shell();
    for (const hole of this.#holes) {
      if (hole >= count) continue;
      while (!this.load(--this.length, shell));
      this.pages[this.length >> PAGE_BITS].clear(this.length & ROW);
      this.save(hole, shell);
    }
    this.#holes = [];
    this.#index = undefined;
    this.length = count;
    this.pages.splice(2 + (count >> PAGE_BITS));
  }

  snapshot(): StoredShells {
    const { length, lastId } = this;
    const pages = this.pages.slice(0, Math.ceil(length / PAGE_SIZE)).map((page) => new Page(page));
    return { pages, length, holes: this.#holes.slice(), lastId };
  }

  restore({ pages, length, holes, lastId }: StoredShells): void {
    this.pages = pages.map((page, index) => this.pages[index]?.copy(page) ?? new Page(page));
    this.length = length;
    this.lastId = lastId;
    this.#holes = holes.slice();
    this.#index = undefined;
  }
}
