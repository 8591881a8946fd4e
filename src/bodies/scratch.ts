interface Clearable {
  clear(): void;
}

/**
 * Lists the reused objects, which keep references to the last bodies that they worked on. They are cleared after any
 * step that follows a removal, so that removed bodies can be garbage collected.
 */
export class Scratch {
  /** They may hold a removed body. */
  isStale = false;
  readonly #objects: Clearable[] = [];

  /** Call it once for each object that lives as long as the world. */
  add<Item extends Clearable>(object: Item): Item {
    this.#objects.push(object);
    return object;
  }

  clear(): void {
    for (const object of this.#objects) object.clear();
    this.isStale = false;
  }
}
