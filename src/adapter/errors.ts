import { checkFunction, checkOptions } from "../input/checks.js";

/** Puts a subject, such as a node's description, in front of the message of an error about bad input. */
export function named(subject: string, error: unknown): unknown {
  const Kind = [TypeError, RangeError].find((kind) => error instanceof kind);
  return Kind ? new Kind(`${subject}: ${(error as Error).message.replace(/^addBody: /, "")}`, { cause: error }) : error;
}

/** Runs `action`, and puts the subject in front of any error about bad input. */
export function withErrorContext<Result>(subject: () => string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw named(subject(), error);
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

/** Splits the options that are given into those with these names and the rest, which the core checks. */
export function splitOptions(
  call: string,
  options: unknown,
  names: readonly string[],
): [own: Record<string, unknown>, rest: Record<string, unknown>] {
  const entries = Object.entries(Object(options)).filter(([, value]) => value !== undefined);
  checkOptions(call, options, Object.keys(Object(options)));
  const pick = (isOwn: boolean): Record<string, unknown> =>
    Object.fromEntries(entries.filter(([name]) => names.includes(name) === isOwn));
  return [pick(true), pick(false)];
}

export function checkOptionalFunction(name: string, value: unknown): void {
  if (value !== undefined) checkFunction(name, value);
}
