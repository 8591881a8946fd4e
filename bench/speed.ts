import { measure } from "./measure.js";
import { VARIATIONS } from "./runs.js";
import { printTable } from "./table.js";
import type { Timing } from "./timing.js";

/** Returns gunnery's timing, and adds a row for it and for each peer. */
function compare(rows: string[][], scene: string, peers: readonly string[]): Timing {
  const ours = measure(scene, "gunnery");
  const row = (engine: string, { median, mean, hits }: Timing): number =>
    rows.push([
      scene,
      engine,
      median.toFixed(2),
      mean.toFixed(2),
      hits.toFixed(0),
      `${(median / ours.median).toFixed(1)} ×`,
    ]);
  row("gunnery", ours);
  for (const peer of peers) row(peer, measure(scene, peer));
  return ours;
}

export function reportSpeed(): void {
  const rows: string[][] = [];
  const swarm = compare(rows, "swarm", ["rapier", "planck", "box2d3-wasm"]);
  for (const scene of Object.keys(VARIATIONS).slice(1, -1)) compare(rows, scene, ["rapier"]);
  const tenfold = compare(rows, "swarm × 10", []);
  compare(rows, "fleet", ["three-mesh-bvh", "rapier"]);
  const siege = compare(rows, "siege", ["rapier"]);
  compare(rows, "mesh build", ["three-mesh-bvh"]);
  printTable(["Scene", "Engine", "Median ms", "Mean ms", "Hits a step", "Time ÷ gunnery's"], rows);

  const idle = ["nothing", "bodies", "tiles"].map((beside) => measure("idle", beside).median.toFixed(3));
  printTable(
    ["Measure", "Result"],
    [
      ["swarm × 10 ÷ swarm", `${(tenfold.median / swarm.median).toFixed(1)} ×`],
      ["siege's mean ÷ swarm's median", `${(siege.mean / swarm.median).toFixed(2)} ×`],
      ["siege's worst ÷ its median", `${(siege.worst / siege.median).toFixed(1)} ×`],
      ["A skirmish beside nothing, 100,000 still bodies, 1,000 × 1,000 tiles", `${idle.join(", ")} ms`],
    ],
  );
}
