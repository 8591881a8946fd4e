import * as flat from "gunnery/2d";
import * as solid from "gunnery/3d";
import { CALLS, type Call } from "./calls/list.js";
import { buildScene, type Scene, SIZES } from "./calls/scene.js";
import { printTable } from "./table.js";

/** Milliseconds that a batch aims to take, so that reading the clock costs nothing. */
const BATCH_MS = 2;
const FEWEST_BATCHES = 3;

/** Holds results, so that the compiler cannot drop the calls. */
const results: unknown[] = [];

/** Microseconds a call in the fastest batch, which leaves out warming up and pauses. Each starts from the same world. */
export function timeCall(
  scene: Scene,
  { prepare, most }: Call,
  milliseconds = scene.size.milliseconds,
): number | undefined {
  const times: number[] = [];
  const until = performance.now() + milliseconds;
  let count = 1;
  while (times.length < FEWEST_BATCHES || performance.now() < until) {
    scene.reset();
    const call = prepare(scene);
    if (!call) return undefined;
    const start = performance.now();
    for (let index = 0; index < count; index++) results[0] = call(index);
    const each = (performance.now() - start) / count;
    times.push(1000 * each);
    count = Math.min(Math.ceil(BATCH_MS / each), 100 * count, most?.(scene) ?? Infinity);
  }
  return Math.min(...times.slice(1));
}

/** A small scene is too quick to get the code optimised by itself. */
export function warmUp(scene: Scene): void {
  timeCall(scene, { prepare: () => scene.moveAndStep, most: () => 10 }, 2000);
  for (const [, call] of CALLS) timeCall(scene, call);
}

export function reportCalls(): void {
  const cases = Object.entries({ "2D": flat, "3D": solid }).flatMap(([dimensions, library]) =>
    SIZES.map((size) => ({ heading: `${dimensions}, ${size.name}`, library, size })),
  );
  for (const library of [flat, solid]) warmUp(buildScene(library, SIZES[0]));
  const columns = cases.map(({ library, size }) => {
    const scene = buildScene(library, size);
    return CALLS.map(([, call]) => timeCall(scene, call)?.toLocaleString("en", { maximumSignificantDigits: 2 }) ?? "");
  });
  printTable(
    ["Microseconds a call", ...cases.map(({ heading }) => heading)],
    CALLS.map(([name], row) => [name.replace(/^(new )?[\w.]+( =)?/, "`$&`"), ...columns.map((column) => column[row])]),
  );
}
