/** What a list has lost and gained. An item that has only moved within it is in neither. */
export interface ListChanges<Item> {
  readonly removed: Iterable<Item>;
  readonly added: readonly Item[];
}

export function hasSameItems<Item>(first: readonly Item[], second: readonly Item[]): boolean {
  if (first.length !== second.length) return false;
  for (let index = 0; index < first.length; index++) if (first[index] !== second[index]) return false;
  return true;
}

/** Compares two lists of distinct items. It is quick if most have kept their order, as after `splice` and `push`. */
export function changesOf<Item>(before: readonly Item[], after: readonly Item[]): ListChanges<Item> {
  const removed = new Set<Item>();
  const unmatched: Item[] = [];
  let next = 0;
  for (let index = 0; index < before.length; index++) {
    const item = before[index];
    // One item may have been inserted here, or have taken the place of the one before.
    if (next + 1 < after.length && item !== after[next] && item === after[next + 1]) unmatched.push(after[next++]);
    if (next < after.length && item === after[next]) next++;
    else removed.add(item);
  }
  const added = unmatched.concat(after.slice(next)).filter((item) => !removed.delete(item));
  return { removed, added };
}
