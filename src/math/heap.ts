/** A queue that gives up its items by least key, and equal keys by least tie. */
export class Heap<Item> {
  size = 0;
  readonly #keys: number[] = [];
  readonly #ties: number[] = [];
  readonly #items: Item[] = [];

  /** Empties it, and lets go of the items that it has held. */
  clear(): void {
    this.size = this.#keys.length = this.#ties.length = this.#items.length = 0;
  }

  /** Of the first item. */
  get key(): number {
    return this.size > 0 ? this.#keys[0] : Infinity;
  }

  get tie(): number {
    return this.#ties[0];
  }

  push(key: number, tie: number, item: Item): void {
    const keys = this.#keys;
    const ties = this.#ties;
    const items = this.#items;
    let at = this.size++;
    if (at === keys.length) this.#put(at, key, tie, item);
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (keys[parent] < key || (keys[parent] === key && ties[parent] <= tie)) break;
      keys[at] = keys[parent];
      ties[at] = ties[parent];
      items[at] = items[parent];
      at = parent;
    }
    this.#put(at, key, tie, item);
  }

  pop(): Item {
    const keys = this.#keys;
    const ties = this.#ties;
    const items = this.#items;
    const first = items[0];
    const last = --this.size;
    const key = keys[last];
    const tie = ties[last];
    let at = 0;
    for (let child = 1; child < last; child = 2 * at + 1) {
      const other = child + 1;
      if (other < last && (keys[other] < keys[child] || (keys[other] === keys[child] && ties[other] < ties[child]))) {
        child = other;
      }
      if (key < keys[child] || (key === keys[child] && tie <= ties[child])) break;
      keys[at] = keys[child];
      ties[at] = ties[child];
      items[at] = items[child];
      at = child;
    }
    this.#put(at, key, tie, items[last]);
    return first;
  }

  #put(at: number, key: number, tie: number, item: Item): void {
    this.#keys[at] = key;
    this.#ties[at] = tie;
    this.#items[at] = item;
  }
}
