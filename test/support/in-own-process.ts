import { execFileSync } from "node:child_process";

/** Runs a module's text in a Node with a capped heap and `gc()`, and returns the JSON that it prints. */
export function inOwnProcess(source, heapMegabytes = 256) {
  // Compiling on the main thread makes the moment at which code is optimised the same on a busy machine.
  const engine = ["--expose-gc", `--max-old-space-size=${heapMegabytes}`, "--no-concurrent-recompilation"];
  const flags = [...engine, "--import=tsx", "--input-type=module"];
  return JSON.parse(execFileSync(process.execPath, [...flags, "--eval", source], { encoding: "utf8" }));
}
