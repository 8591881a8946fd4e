import { fileURLToPath } from "node:url";
import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { World } from "gunnery/2d";
import { build } from "vite";
import { startSite } from "../scripts/site.js";
import { bytesPerShellStep } from "./scenes/near-misses.js";
import { swarm } from "./scenes/swarm.js";
import { printTable } from "./table.js";

/** Bytes of everything that an entry point exports, minified and gzipped. */
async function bundleSize(entry: "2d" | "3d"): Promise<number> {
  const input = fileURLToPath(new URL(`../src/${entry}/index.ts`, import.meta.url));
  const result = await build({
    configFile: false,
    logLevel: "silent",
    build: { write: false, target: "es2022", rolldownOptions: { input, preserveEntrySignatures: "strict" } },
  });
  if (!("output" in result)) throw new Error("expected one bundle");
  return gzipSync(result.output[0].code, { level: 9 }).length;
}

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

function bytesPerShell(): number {
  setFlagsFromString("--expose-gc");
  const collect: () => void = runInNewContext("gc");
  const used = (): number => {
    collect();
    collect();
    return process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
  };
  const { shells, spawn } = swarm({});
  const world = new World();
  const before = used();
  for (let shell = 0; shell < shells; shell++) world.fire(spawn());
  return (used() - before) / world.shells.count;
}

export async function reportFootprint(): Promise<void> {
  const list = (values: number[]): string => values.map((value) => value.toFixed(3)).join(", ");
  printTable(
    ["Measure", "Result"],
    [
      ["Bytes held a shell, of 100,000", bytesPerShell().toFixed(0)],
      [
        "Bytes allocated a shell a step in Node: 2D, 3D",
        list(bytesPerShellStep(() => getHeapStatistics().used_heap_size)),
      ],
      ["The same in Chromium", list(await allocationInChromium())],
      ["`gunnery/2d`, minified and gzipped", `${((await bundleSize("2d")) / 1000).toFixed(1)} kB`],
      ["`gunnery/3d`, minified and gzipped", `${((await bundleSize("3d")) / 1000).toFixed(1)} kB`],
    ],
  );
}
