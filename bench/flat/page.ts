// Runs in the page: builds what the report asks for, and keeps the function that is to be timed.
import { CALLS, type PreparedCall, populate } from "./calls.js";
import { SCENES } from "./scenes.js";
import { type AdapterStage, coreStage, phaserStage, pixiStage, type Stage } from "./stages.js";

const STAGES: Record<string, () => Stage | Promise<Stage>> = {
  core: coreStage,
  PixiJS: () => pixiStage(false),
  "PixiJS particles": () => pixiStage(true),
  Phaser: phaserStage,
};

let timed: PreparedCall | undefined;
let populated: AdapterStage;

export const names = { scenes: Object.keys(SCENES), calls: Object.keys(CALLS) };

export async function prepareScene(stage: string, scene: string, steps: number): Promise<void> {
  const step = SCENES[scene](await STAGES[stage]());
  timed = {
    run() {
      for (let count = 0; count < steps; count++) step();
      return steps;
    },
  };
}

export async function prepareStage(stage: string, size: number): Promise<void> {
  timed?.undo?.();
  timed = undefined;
  populated = (await STAGES[stage]()) as AdapterStage;
  populate(populated, size);
}

/** Returns false if the adapter has no such call. */
export function prepareCall(call: string): boolean {
  timed?.undo?.();
  populated.step();
  timed = CALLS[call](populated);
  return timed !== undefined;
}

/** Returns how many steps or calls it has run. */
export function run(): number {
  return timed?.run() ?? 0;
}
