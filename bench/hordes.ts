import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { circle, World } from "gunnery/2d";
import { measure } from "./measure.js";
import { printTable } from "./table.js";

/** 1,000 movers with 10 s of history, at 144 Hz. */
function historyBytes(): number {
  setFlagsFromString("--expose-gc");
  const collect: () => void = runInNewContext("gc");
  const used = (): number => {
    collect();
    collect();
    return getHeapStatistics().used_heap_size + process.memoryUsage().arrayBuffers;
  };
  const world = new World({ history: 10 });
  const bodies = Array.from({ length: 1000 }, (_, y) =>
    world.addBody({ shape: circle(4), position: { x: 0, y: 10 * y } }),
  );
  const before = used();
  for (let step = 1; step <= 1440; step++) {
    for (const [y, body] of bodies.entries()) body.moveTo({ x: step, y: 10 * y }, step / 100);
    world.step(1 / 144);
  }
  return (used() - before) / (1440 * world.bodies.size);
}

export function reportHordes(): void {
  const ms = (scene: string, engine = "gunnery"): number => measure(scene, engine).median;
  const row = (name: string, ours: number, other: string, theirs: number): string[] => [
    ...[name, ours.toFixed(2), other, theirs.toFixed(2)],
    `${(ours / theirs).toFixed(2)} ×`,
  ];
  printTable(
    ["Scene", "Median ms", "Compared with", "Its ms", "Ratio"],
    [
      ...["horde", "curving horde"].map((scene) => row(scene, ms(scene), "the grid", ms(scene, "grid"))),
      row(
        "masked",
        ms("masked"),
        "its shells and its movers apart",
        ms("masked, shells alone") + ms("masked, movers alone"),
      ),
      row("late shots", ms("late shots"), "the same with no history", ms("late shots", "plain")),
    ],
  );
  printTable(["Measure", "Result"], [["Bytes of history for each mover and step", historyBytes().toFixed(0)]]);
}
