import { execFileSync } from "node:child_process";

/** Runs a module's text in a Node with a capped heap and `gc()`, and returns the JSON that it prints. */
export function inOwnProcess(source, heapMegabytes = 256) {
  const flags = ["--expose-gc", `--max-old-space-size=${heapMegabytes}`, "--import=tsx", "--input-type=module"];
  return JSON.parse(execFileSync(process.execPath, [...flags, "--eval", source], { encoding: "utf8" }));
}
