/** A list of at least some length that starts with the same numbers. It is the same list if that is long enough. */
export function withRoom<List extends Float64Array | Float32Array | Int32Array | Uint32Array>(
  list: List,
  length: number,
): List {
  if (length <= list.length) return list;
  const larger = new (list.constructor as new (length: number) => List)(2 * length);
  larger.set(list);
  return larger;
}
