import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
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
  const steps = Object.keys(SCENES).flatMap((scene) =>
    ENGINES.map((engine) => {
      const { core, adapter } = measure<Record<"core" | "adapter", number>>(engine, scene);
      return [scene, engine, core.toFixed(2), adapter.toFixed(2), `${(adapter / core).toFixed(1)} ×`];
    }),
  );
  printTable(["Scene", "Adapter", "Core, ms", "Adapter, ms", "Adapter ÷ core"], steps);

  const calls = ENGINES.map((engine) => measure<Record<"small" | "large", Record<string, number>>>(engine, "calls"));
  const columns = calls.flatMap(({ small, large }) => [small, large]);
  printTable(
    ["Call, µs", ...ENGINES.flatMap((engine) => [`${engine}, 20 tanks`, `${engine}, 2,000 tanks`])],
    Object.keys(columns[0]).map((call) => [call, ...columns.map((times) => times[call].toFixed(1))]),
  );
}
