import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { microseconds } from "../flat/figures.js";
import { printTable } from "../table.js";
import { SCENES } from "./scenes.js";
import { STAGES } from "./stages.js";

const ENGINES = Object.keys(STAGES);

function measure<Result>(engine: string, scene: string): Result {
  const worker = fileURLToPath(new URL("worker.ts", import.meta.url));
  return JSON.parse(execFileSync(process.execPath, [...process.execArgv, worker, engine, scene], { encoding: "utf8" }));
}

/** What the 3D adapters add to the cost of the core, and what each of their calls costs. */
export function reportSpatialAdapters(): void {
  const steps = Object.keys(SCENES).map((scene) => {
    const times = ENGINES.map((engine) => measure<Record<"core" | "adapter", number>>(engine, scene));
    const cells = times.flatMap(({ core, adapter }) => [
      core.toFixed(2),
      `${adapter.toFixed(2)} (${(adapter / core).toFixed(1)} ×)`,
    ]);
    return [scene, ...cells];
  });
  printTable(["Milliseconds a step", ...ENGINES.flatMap((engine) => ["Core", engine])], steps);

  const calls = ENGINES.map((engine) => measure<Record<"small" | "large", Record<string, number>>>(engine, "calls"));
  const columns = calls.flatMap(({ small, large }) => [small, large]);
  printTable(
    ["Microseconds a call", ...ENGINES.flatMap((engine) => [`${engine}, 20 tanks`, `${engine}, 2,000 tanks`])],
    Object.keys(columns[0]).map((call) => [call, ...columns.map((times) => microseconds(times[call]))]),
  );
}
