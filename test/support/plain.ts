/** A copy to compare across worlds: bodies and turrets become their ids, and what is `undefined` is left out. */
export function plain(value, ofNumber = (number) => number) {
  if (typeof value === "number") return ofNumber(value);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => plain(item, ofNumber));
  if ("removed" in value) return `#${value.id}`;
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return Object.fromEntries(entries.map(([key, item]) => [key, plain(item, ofNumber)]));
}

export const pick = (source, keys) => Object.fromEntries(keys.map((key) => [key, source[key]]));

/** Every number in a value, with keys taken in alphabetical order. */
export function numbersIn(value) {
  if (typeof value === "number") return [value];
  if (typeof value !== "object" || value === null) return [];
  if ("removed" in value) return [value.id];
  const items = Array.isArray(value) ? value : Object.values(pick(value, Object.keys(value).sort()));
  return items.flatMap(numbersIn);
}

/** What a save is like once it has been stored. */
export const throughJson = (value) => JSON.parse(JSON.stringify(value));
