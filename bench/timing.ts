export const STEP = 1 / 60;

/** Runs one step of a scene, with all that a game would pay for, and returns how many hits there were. */
export type Step = () => number;

export interface Timing {
  /** Milliseconds a step. */
  readonly median: number;
  readonly mean: number;
  readonly worst: number;
  /** A step, on average. */
  readonly hits: number;
}

export function time(step: Step, warmUp: number, measured: number): Timing {
  for (let frame = 0; frame < warmUp; frame++) step();
  let hits = 0;
  const times = Float64Array.from({ length: measured }, () => {
    const start = performance.now();
    hits += step();
    return performance.now() - start;
  }).sort();
  const total = times.reduce((sum, one) => sum + one);
  return { median: times[measured >> 1], mean: total / measured, worst: times[measured - 1], hits: hits / measured };
}
