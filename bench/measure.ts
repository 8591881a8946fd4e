import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Timing } from "./timing.js";

/** Runs one scene on one engine, in a process of its own. */
export function measure<Result = Timing>(scene: string, engine: string): Result {
  const worker = fileURLToPath(new URL("worker.ts", import.meta.url));
  return JSON.parse(execFileSync(process.execPath, [...process.execArgv, worker, scene, engine], { encoding: "utf8" }));
}
