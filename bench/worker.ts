// Times one scene on one engine, in a process of its own: `tsx bench/worker.ts "army 100" gunnery [steps]`.
// A mix takes the size of a side in place of the engine: `tsx bench/worker.ts "2D army: drag, spread" 200`.
import { isBattle, runBattle } from "./battle-runs.js";
import { run } from "./runs.js";
import { mixNamed, stageMix } from "./scenes/mixes.js";
import { playThrough } from "./timing.js";

const [scene, engine = "gunnery", steps] = process.argv.slice(2);
const mix = mixNamed(scene);
const result = mix
  ? playThrough(() => stageMix(mix, Number(engine)), 180)
  : isBattle(scene)
    ? runBattle(scene, engine, steps ? Number(steps) : undefined)
    : run(scene, engine);
console.log(JSON.stringify(await result));
