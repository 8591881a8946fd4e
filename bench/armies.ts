import { BATTLES } from "./battle-runs.js";
import { measure } from "./measure.js";
import { printTable } from "./table.js";
import type { Playthrough } from "./timing.js";

const times = (ratio: number): string => `${ratio.toFixed(2)} ×`;

export function reportArmies(): void {
  const swarm = measure("swarm", "gunnery").median;
  const means: Record<string, number> = {};
  const rows = Object.entries(BATTLES).map(([name, { battle }]) => {
    const { mean, worst, first, hits, steps } = measure<Playthrough>(name, "gunnery");
    const baseline = battle && measure<Playthrough>(name, "rapier").mean;
    means[name] = mean;
    return [
      name,
      ...[mean, worst, first].map((milliseconds) => milliseconds.toFixed(2)),
      `${hits} in ${steps}`,
      times(worst / mean),
      times(mean / swarm),
      ...(baseline ? [baseline.toFixed(2), times(mean / baseline)] : ["", ""]),
    ];
  });
  const timings = ["Mean ms", "Worst ms", "First ms", "Hits in steps"];
  printTable(["Scene", ...timings, "Worst ÷ mean", "Mean ÷ swarm", "Baseline ms", "Mean ÷ baseline"], rows);

  const ratio = (large: string, small: string): string[] => [`${large} ÷ ${small}`, times(means[large] / means[small])];
  const tenfold = Object.keys(BATTLES).filter((name) => name.endsWith(" × 10"));
  printTable(
    ["Measure", "Result"],
    [
      ["A swarm step", `${swarm.toFixed(2)} ms`],
      ratio("army 500", "army 50"),
      ...tenfold.map((name) => ratio(name, name.replace(" × 10", ""))),
      ratio("blast on 1000²", "blast on 100²"),
      ratio("snapshot and restore", "one step"),
    ],
  );
}
