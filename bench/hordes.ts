import { measure } from "./measure.js";
import { printTable } from "./table.js";

export function reportHordes(): void {
  const ms = (scene: string, engine = "gunnery"): number => measure(scene, engine).median;
  const row = (name: string, ours: number, other: string, theirs: number): string[] => [
    ...[name, ours.toFixed(2), other, theirs.toFixed(2)],
    `${(ours / theirs).toFixed(2)} ×`,
  ];
  printTable(
    ["Scene", "Median ms", "Compared with", "Its ms", "Ratio"],
    [
      ...["horde", "curving horde"].flatMap((scene) => {
        const ours = ms(scene);
        return [row(scene, ours, "the grid", ms(scene, "grid")), row(scene, ours, "Rapier", ms(scene, "rapier"))];
      }),
      row(
        "masked",
        ms("masked"),
        "its shells and its movers apart",
        ms("masked, shells alone") + ms("masked, movers alone"),
      ),
      row("late shots", ms("late shots"), "the same with no history", ms("late shots", "plain")),
    ],
  );
}
