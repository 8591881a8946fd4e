import { Vec } from "../math/vec.js";
import { IdIndex } from "./id-index.js";
import { PAGE_BITS, PAGE_SIZE, Page } from "./page.js";
import { type Encounters, Shell, type ShellSpec } from "./shell.js";

const ROW = PAGE_SIZE - 1;

/** The live shells, packed into slots. One that ends leaves a hole for the next, so slots hold still during a pass. */
export class ShellStore {
  readonly gravity = new Vec();
  readonly pages: Page[] = [];
  /** Slots in use, holes included. */
  length = 0;
  #lastId = 0;
  #holes: number[] = [];
  /** Made when a game removes a shell by its id, and dropped when the slots outgrow it or move. */
  #index: IdIndex | undefined;
  readonly #encounters = new Map<number, Encounters>();
  readonly #scratch = new Shell();

  get count(): number {
    return this.length - this.#holes.length;
  }

  /** Gives the shell its id. */
  add(shell: Shell, spec: ShellSpec): void {
    const slot = this.#holes.pop() ?? this.length++;
    if (slot >> PAGE_BITS === this.pages.length) this.pages.push(new Page());
    shell.id = ++this.#lastId;
    this.pages[slot >> PAGE_BITS].write(slot & ROW, shell, spec);
    if (slot === this.#index?.capacity) this.#index = undefined;
    this.#index?.add(shell.id, slot);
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

  /** `shell` is what the slot holds. */
  remove(slot: number, shell: Shell): void {
    if (shell.encounters) this.#encounters.delete(shell.id);
    this.#index?.delete(shell.id, slot);
    this.pages[slot >> PAGE_BITS].clear(slot & ROW);
    this.#holes.push(slot);
  }

  /** Returns false if no live shell has that id. */
  removeById(id: number): boolean {
    const shell = this.#scratch;
    if (!this.#index) {
      this.#index = new IdIndex(this.length);
      for (let slot = 0; slot < this.length; slot++) if (this.load(slot, shell)) this.#index.add(shell.id, slot);
    }
    const slot = this.#index.find(id, (candidate) => this.load(candidate, shell) && shell.id === id);
    if (slot !== undefined) this.remove(slot, shell);
    return slot !== undefined;
  }

  /** Once there are many holes, fills them with shells from the end and gives back the pages that are left empty. */
  compact(): void {
    const { count } = this;
    const shell = this.#scratch;
    if (this.#holes.length < 16 + count / 4) return;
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
}
