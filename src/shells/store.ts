import { Vec } from "../math/vec.js";
import { PAGE_BITS, PAGE_SIZE, Page } from "./page.js";
import { type Encounters, Shell, type ShellSpec } from "./shell.js";

const ROW = PAGE_SIZE - 1;
const NONE = -1;

/** The live shells, packed into slots. Ended shells leave holes until `compact`, so slots hold still during a pass. */
export class ShellStore {
  readonly gravity = new Vec();
  readonly pages: Page[] = [];
  /** Live shells. */
  count = 0;
  /** Slots in use, holes included. */
  length = 0;
  #lastId = 0;
  readonly #holes: number[] = [];
  /** The first slot for each remainder of an id. A `Map` would cost a third as much again as the shells. */
  #buckets = new Int32Array(PAGE_SIZE).fill(NONE);
  readonly #encounters = new Map<number, Encounters>();
  readonly #moved = new Shell();

  /** Gives the shell its id. */
  add(shell: Shell, spec: ShellSpec): void {
    if (this.length === 2 * this.#buckets.length) this.#rehash(this.length);
    const slot = this.length++;
    if (slot >> PAGE_BITS === this.pages.length) this.pages.push(new Page());
    this.count++;
    shell.id = ++this.#lastId;
    shell.rebounded = false;
    this.pages[slot >> PAGE_BITS].write(slot & ROW, shell, spec);
    this.#link(slot);
  }

  /** Returns false for a hole. */
  load(slot: number, shell: Shell): boolean {
    this.pages[slot >> PAGE_BITS].read(slot & ROW, this.gravity, shell);
    shell.encounters = this.#encounters.size > 0 ? this.#encounters.get(shell.id) : undefined;
    return shell.id !== 0;
  }

  save(slot: number, shell: Shell): void {
    this.pages[slot >> PAGE_BITS].write(slot & ROW, shell, shell.spec);
  }

  /** The shell's encounters, begun if it has none. */
  encountersOf(shell: Shell): Encounters {
    shell.encounters ??= { pierced: new Set(), unsensed: new Set() };
    this.#encounters.set(shell.id, shell.encounters);
    return shell.encounters;
  }

  /** Returns false if no live shell has that id. */
  removeById(id: number): boolean {
    let slot = this.#buckets[id & (this.#buckets.length - 1)];
    while (slot !== NONE && this.#idAt(slot) !== id) slot = this.pages[slot >> PAGE_BITS].next[slot & ROW];
    if (slot !== NONE) this.remove(slot);
    return slot !== NONE;
  }

  remove(slot: number): void {
    if (this.#encounters.size > 0) this.#encounters.delete(this.#idAt(slot));
    this.#vacate(slot);
    this.#holes[this.length - this.count--] = slot;
  }

  /** Fills the holes with shells from the end, and gives back pages that are well past it. */
  compact(): void {
    const holes = this.length - this.count;
    let last = this.length;
    for (let index = 0; index < holes; index++) {
      const hole = this.#holes[index];
      if (hole >= this.count) continue;
      while (!this.load(--last, this.#moved));
      this.#vacate(last);
      this.save(hole, this.#moved);
      this.#link(hole);
    }
    this.length = this.count;
    while (this.pages.length > 2 + (this.count >> (PAGE_BITS - 1))) this.pages.pop();
  }

  #idAt(slot: number): number {
    return this.pages[slot >> PAGE_BITS].idAt(slot & ROW);
  }

  #link(slot: number): void {
    const bucket = this.#idAt(slot) & (this.#buckets.length - 1);
    this.pages[slot >> PAGE_BITS].next[slot & ROW] = this.#buckets[bucket];
    this.#buckets[bucket] = slot;
  }

  #vacate(slot: number): void {
    const page = this.pages[slot >> PAGE_BITS];
    let links: Int32Array = this.#buckets;
    let at = page.idAt(slot & ROW) & (links.length - 1);
    while (links[at] !== slot) {
      const before: number = links[at];
      links = this.pages[before >> PAGE_BITS].next;
      at = before & ROW;
    }
    links[at] = page.next[slot & ROW];
    page.clear(slot & ROW);
  }

  #rehash(size: number): void {
    this.#buckets = new Int32Array(size).fill(NONE);
    for (let slot = 0; slot < this.length; slot++) if (this.#idAt(slot) !== 0) this.#link(slot);
  }
}
