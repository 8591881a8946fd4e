// Runs in the page: builds what the report asks for, and keeps the function that is to be timed.
import { CALLS, populate, REPEATS } from "./calls.js";
import { SCENES } from "./scenes.js";
import { type AdapterStage, coreStage, phaserStage, pixiStage, type Stage } from "./stages.js";

const STAGES: Record<string, () => Stage | Promise<Stage>> = {
  core: coreStage,
  PixiJS: () => pixiStage(false),
  "PixiJS particles": () => pixiStage(true),
  Phaser: phaserStage,
};

let timed: () => number = () => 0;
let populated: AdapterStage;

export const names = { scenes: Object.keys(SCENES), calls: Object.keys(CALLS) };

export async function prepareScene(stage: string, scene: string, steps: number): Promise<void> {
  const step = SCENES[scene](await STAGES[stage]());
  timed = () => {
    for (let count = 0; count < steps; count++) step();
    return steps;
  };
}

export async function prepareStage(stage: string, size: number): Promise<void> {
  populated = (await STAGES[stage]()) as AdapterStage;
  populate(populated, size);
}

export function prepareCall(call: string): void {
  const calls = CALLS[call](populated);
  timed = () => calls() ?? REPEATS;
}

/** Returns how many steps or calls it has run. */
export function run(): number {
  return timed();
}
