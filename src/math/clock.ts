/** Guns make up their minds on ticks of the world's clock, so that the frame rate plays no part. */
export const TICKS_A_SECOND = 60;

/** Seconds. A step that ends this near a tick ends on it: the sum of many steps of 1/60 is never quite round. */
export const TICK_ROUNDING = 1e-6;

/** Instants in a second. Times within one instant differ only by rounding, so ids settle their order. */
const INSTANTS = 1 << 30;

export const ONE_INSTANT = 1 / INSTANTS;

export function instantOf(time: number): number {
  return Math.floor(time * INSTANTS + 0.5);
}

/** The number of the last tick at or before a time. */
export function tickAt(time: number): number {
  return Math.floor((time + TICK_ROUNDING) * TICKS_A_SECOND);
}

/** The time of the first tick after `now`, or `end` if that comes first or is on it. */
export function nextTick(now: number, end: number): number {
  const time = (tickAt(now) + 1) / TICKS_A_SECOND;
  return time < end - TICK_ROUNDING && time > now ? time : end;
}
