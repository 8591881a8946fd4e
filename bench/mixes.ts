import { measure } from "./measure.js";
import { drawMixes, type Mix, nameOf } from "./scenes/mixes.js";
import { printTable } from "./table.js";
import type { Playthrough } from "./timing.js";

/** `MIX_SEED=7 npm run bench -- mixes` draws others. */
const SEED = Number(process.env.MIX_SEED ?? 1);
const COUNT = 24;

const times = (ratio: number): string => `${ratio.toFixed(1)} ×`;
const play = (mix: Mix, perSide: number): Playthrough => measure<Playthrough>(nameOf(mix), String(perSide));

export function reportMixes(): void {
  const plain = new Map<string, Playthrough>();
  const rows = drawMixes(SEED, COUNT).map((mix) => {
    const base = { ...mix, features: [] };
    const { mean: plainMean } =
      plain.get(nameOf(base)) ?? (plain.set(nameOf(base), play(base, 200)).get(nameOf(base)) as Playthrough);
    const [{ mean, worst }, small] = [play(mix, 200), play(mix, 20)];
    return {
      ratio: mean / plainMean,
      cells: [nameOf(mix), mean.toFixed(2), times(mean / plainMean), times(worst / mean), times(mean / small.mean)],
    };
  });
  printTable(
    ["Mix", "Mean ms", "÷ plain", "Worst ÷ mean", "÷ a tenth of it"],
    [
      ...rows.sort((a, b) => b.ratio - a.ratio).map(({ cells }) => cells),
      ...[...plain].map(([name, { mean, worst }]) => [name, mean.toFixed(2), times(1), times(worst / mean), ""]),
    ],
  );
}
