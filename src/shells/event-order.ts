import { instantOf } from "../math/clock.js";
import type { ShellEvent } from "./events.js";

/** With more events than this in one slice of time, insertion is too slow. */
const FEW = 16;

/**
 * Puts events in time order, and those of one instant in the order of their shells. Each shell's own keep their order.
 * Calling a comparison is slow, so they are first dealt into as many slices of time as there are events.
 */
export function sortEvents(events: ShellEvent[]): ShellEvent[] {
  const count = events.length;
  if (count < 2) return events;
  const instants = new Float64Array(count);
  const shells = new Float64Array(count);
  let [first, last] = [Infinity, -Infinity];
  for (let index = 0; index < count; index++) {
    instants[index] = instantOf(events[index].time);
    shells[index] = events[index].shell;
    first = Math.min(first, instants[index]);
    last = Math.max(last, instants[index]);
  }
  const scale = (count - 1) / (last - first + 1);
  const sliceOf = (index: number): number => Math.floor((instants[index] - first) * scale);
  const ends = new Int32Array(count + 1);
  const order = new Int32Array(count);
  for (let index = 0; index < count; index++) ends[sliceOf(index) + 1]++;
  for (let slice = 0; slice < count; slice++) ends[slice + 1] += ends[slice];
  for (let index = 0; index < count; index++) order[ends[sliceOf(index)]++] = index;

  const compare = (a: number, b: number): number => instants[a] - instants[b] || shells[a] - shells[b] || a - b;
  for (let slice = 0, from = 0; slice < count; from = ends[slice++]) {
    if (ends[slice] - from > FEW) order.subarray(from, ends[slice]).sort(compare);
  }
  const sorted = events.slice();
  for (let next = 1; next < count; next++) {
    const index = order[next];
    let at = next;
    for (; at > 0 && compare(order[at - 1], index) > 0; at--) order[at] = order[at - 1];
    order[at] = index;
  }
  for (let at = 0; at < count; at++) {
    sorted[at] = events[order[at]];
    // Within an instant, times that differ by rounding may now run backward.
    const isTied = at > 0 && instants[order[at]] === instants[order[at - 1]];
    if (isTied) sorted[at].time = Math.max(sorted[at].time, sorted[at - 1].time);
  }
  return sorted;
}
