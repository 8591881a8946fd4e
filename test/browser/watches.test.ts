import { describe, expect, test } from "vitest";
import { inPageWith } from "./in-page.js";
import { onEachPhaser } from "./phaser/in-scene.js";

const RUNS = 12;

function watchTest(inPage: (run: (kit, runs: number) => unknown, runs: number) => Promise<unknown>) {
  test("watches change nothing: a game goes the same when every object is read in full at every step", async () => {
    const { differences, hits, refusedWatches } = await inPage((kit, runs) => kit.compareWatches(1, runs), RUNS);
    expect(differences).toEqual([]);
    expect(hits).toBeGreaterThan(20 * RUNS);
    expect(refusedWatches).toBeGreaterThan(0);
  });
}

onEachPhaser(watchTest);
describe("PixiJS", () => watchTest(inPageWith("pixi/kit.ts")));
