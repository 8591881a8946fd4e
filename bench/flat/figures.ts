export function median(values: number[]): number {
  return values.sort((first, second) => first - second)[values.length >> 1];
}

/** A time for a table, to two significant figures. */
export function microseconds(time: number): string {
  return time.toLocaleString("en", { maximumSignificantDigits: 2 });
}
