// Times one scene on one engine, in a process of its own: `tsx bench/worker.ts "army 100" gunnery [steps]`.
import { isBattle, runBattle } from "./battle-runs.js";
import { run } from "./runs.js";

const [scene, engine = "gunnery", steps] = process.argv.slice(2);
const result = isBattle(scene) ? runBattle(scene, engine, steps ? Number(steps) : undefined) : run(scene, engine);
console.log(JSON.stringify(await result));
