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

export interface Playthrough {
  /** Milliseconds a step. */
  readonly mean: number;
  readonly worst: number;
  readonly first: number;
  /** In all. */
  readonly hits: number;
  /** Fewer than were asked for if the engine ran out of time. */
  readonly steps: number;
}

const WARM_UP_MS = 2000;
const LONGEST_RUN_MS = 60_000;
const REPEAT_BELOW_MS = 1000;

function playOnce(step: Step, steps: number, budget: number): { times: number[]; hits: number; total: number } {
  const run = { times: [] as number[], hits: 0, total: 0 };
  while (run.times.length < steps && run.total < budget) {
    const start = performance.now();
    run.hits += step();
    const spent = performance.now() - start;
    run.times.push(spent);
    run.total += spent;
  }
  return run;
}

/**
 * Plays a scene to warm the code, then builds it again and times it from its first step. A quick scene is timed three
 * times and each step counts at its median, which keeps what the scene does and drops the machine's own pauses.
 */
export function playThrough(build: () => Step, steps: number): Playthrough {
  // Short plays first, since some code runs only in the first steps.
  const warmUntil = performance.now() + WARM_UP_MS;
  for (let play = 0; play < 10 && performance.now() < warmUntil; play++) playOnce(build(), 3, WARM_UP_MS);
  do playOnce(build(), steps, WARM_UP_MS);
  while (performance.now() < warmUntil);
  const timed = (): ReturnType<typeof playOnce> => playOnce(build(), steps, LONGEST_RUN_MS);
  const runs = [timed()];
  if (runs[0].total < REPEAT_BELOW_MS) runs.push(timed(), timed());
  const times = runs[0].times.map((_, at) => runs.map((run) => run.times[at]).sort((a, b) => a - b)[runs.length >> 1]);
  return {
    mean: runs.reduce((sum, run) => sum + run.total, 0) / runs.length / times.length,
    worst: Math.max(...times),
    first: times[0],
    hits: runs[0].hits,
    steps: times.length,
  };
}

export function countHits(events: readonly { type: string }[]): number {
  return events.reduce((count, event) => count + (event.type === "hit" ? 1 : 0), 0);
}
