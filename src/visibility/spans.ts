/** Ranges of bearings as flat pairs of numbers, in rising order and apart from each other. */
export type Spans = number[];

/** Spans closer than this share an end that rounding has pulled apart. */
const SEAM = 1e-12;

export function addSpan(spans: Spans, from: number, to: number): void {
  let first = 0;
  while (first < spans.length && spans[first + 1] < from - SEAM) first += 2;
  let end = first;
  while (end < spans.length && spans[end] <= to + SEAM) end += 2;
  if (end === first) spans.splice(first, 0, from, to);
  else spans.splice(first, end - first, Math.min(from, spans[first]), Math.max(to, spans[end - 1]));
}

/** Returns true if that took anything away. */
export function cutSpan(spans: Spans, from: number, to: number): boolean {
  let cut = false;
  for (let at = spans.length - 2; at >= 0; at -= 2) {
    const low = spans[at];
    const high = spans[at + 1];
    if (to <= low || from >= high) continue;
    cut = true;
    const keepsLow = from > low + SEAM;
    const keepsHigh = to < high - SEAM;
    if (keepsLow && keepsHigh) spans.splice(at + 1, 0, from, to);
    else if (keepsLow) spans[at + 1] = from;
    else if (keepsHigh) spans[at] = to;
    else spans.splice(at, 2);
  }
  return cut;
}

export function overlaps(spans: Spans, from: number, to: number): boolean {
  for (let at = 0; at < spans.length; at += 2) if (to >= spans[at] && from <= spans[at + 1]) return true;
  return false;
}

/** Applies an operation to a span that may run on round through π. True if it was true of either piece. */
export function around(
  apply: (spans: Spans, from: number, to: number) => unknown,
  spans: Spans,
  from: number,
  to: number,
): boolean {
  if (from <= to) return !!apply(spans, from, to);
  const below = apply(spans, -Math.PI, to);
  return !!apply(spans, from, Math.PI) || !!below;
}
