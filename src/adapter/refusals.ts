import { checkFunction } from "../input/checks.js";

/** Runs `action`, and puts the game's own name for the thing in front of any refusal that comes from the engine. */
export function naming<Result>(subject: () => string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (error instanceof TypeError) throw new TypeError(`${subject()}: ${error.message}`, { cause: error });
    if (error instanceof RangeError) throw new RangeError(`${subject()}: ${error.message}`, { cause: error });
    throw error;
  }
}

/** Adds something for every item, or for none if one is refused. */
export function addAll<Item, Added extends { remove(): void }>(
  items: Iterable<Item>,
  add: (item: Item) => Added,
): Added[] {
  const added: Added[] = [];
  try {
    for (const item of items) added.push(add(item));
  } catch (error) {
    for (const one of added) one.remove();
    throw error;
  }
  return added;
}

export function checkOptionalFunction(name: string, value: unknown): void {
  if (value !== undefined) checkFunction(name, value);
}
