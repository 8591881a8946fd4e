import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { World } from "gunnery/2d";
import { startSite } from "../scripts/site.js";
import { bundleSize } from "./bundle-size.js";
import { bytesPerMove } from "./scenes/history.js";
import { bytesPerShellStep } from "./scenes/near-misses.js";
import { swarm } from "./scenes/swarm.js";
import { printTable } from "./table.js";

export async function allocationInChromium(): Promise<number[]> {
  const site = await startSite(["--enable-precise-memory-info", "--js-flags=--no-concurrent-recompilation"]);
  try {
    const { page } = await site.open(site.urlOf("test/browser/blank.html"));
    const scene = `import("${site.urlOf("bench/scenes/near-misses.ts")}")`;
    return await page.evaluate(
      `${scene}.then((scene) => scene.bytesPerShellStep(() => performance.memory.usedJSHeapSize))`,
    );
  } finally {
    await site.close();
  }
}

/** Bytes in use, after a garbage collection. */
function used(): number {
  setFlagsFromString("--expose-gc");
  const collect: () => void = runInNewContext("gc");
  collect();
  collect();
  return process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
}

function bytesPerShell(): number {
  const { shells, spawn } = swarm({});
  const world = new World();
  const before = used();
  for (let shell = 0; shell < shells; shell++) world.fire(spawn());
  return (used() - before) / world.shells.count;
}

export async function reportFootprint(): Promise<void> {
  const list = (values: number[]): string => values.map((value) => value.toFixed(3)).join(", ");
  const kB = (bytes: number): string => `${(bytes / 1000).toFixed(1)} kB`;
  printTable(
    ["Measure", "Result"],
    [
      ["Bytes held a shell, of 100,000", bytesPerShell().toFixed(0)],
      [
        "Bytes allocated a shell a step in Node: 2D, 3D",
        list(bytesPerShellStep(() => getHeapStatistics().used_heap_size)),
      ],
      ["The same in Chromium", list(await allocationInChromium())],
      [
        "Bytes of history a mover a step: 2D, 3D",
        `${bytesPerMove(2, used).toFixed(0)}, ${bytesPerMove(3, used).toFixed(0)}`,
      ],
      ["`gunnery/2d`, minified and gzipped", kB(await bundleSize("2d"))],
      ["`gunnery/3d`, minified and gzipped", kB(await bundleSize("3d"))],
      ["Only `intercept`, minified and gzipped", kB(await bundleSize("2d", "intercept"))],
    ],
  );
}
