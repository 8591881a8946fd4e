import { describe, expect, it } from "vitest";
import { inOwnProcess } from "../support/in-own-process.js";

describe.each([2, 3])("in %dD, within a heap of 512 MB", (dimensions) => {
  const run = (source) =>
    inOwnProcess(
      `import * as library from "gunnery/${dimensions}d";
      import { bytesPerMove, rememberedMovers } from "./bench/scenes/history.ts";
      const used = () => (gc(), gc(), process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers);
      const at = (x, y) => ({ x, y, ...(${dimensions} === 3 && { z: 0 }) });
      const shape = (library.circle ?? library.sphere)(0.1);
      console.log(JSON.stringify((() => { ${source} })()));`,
      512,
    );

  const CROWD = `const world = new library.World();
    const bodies = Array.from({ length: 1000 }, (_, index) =>
      world.addBody({ shape, position: at(index % 40, Math.floor(index / 40)), team: "blue", health: 1e9 }));
    const bomb = { position: at(-5, -5), velocity: at(0, 0), splash: 1000 };`;

  it.each([
    ["expire", "{ ...bomb, lifetime: 0.01 }", 1 / 60],
    ["hit", "{ ...bomb, velocity: at(1000, 1000) }", 1 / 60],
    ["expire late in a long step", "{ ...bomb, lifetime: 0.9 }", 1],
  ])(
    "refuses a step in which 10,000 shells %s and each splashes 1,000 bodies, and loses nothing",
    (_, shell, seconds) => {
      const result = run(`${CROWD}
      for (let count = 0; count < 10_000; count++) world.fire(${shell});
      let refusal;
      try { world.step(${seconds}); } catch (error) { refusal = error instanceof RangeError && error.message; }
      const kept = [world.time, world.shells.count, bodies.every(({ health }) => health === 1e9)];
      for (let id = 11; id <= 10_000; id++) world.shells.remove(id);
      return { refusal, kept, splashed: world.step(${seconds}).map(({ splash }) => splash.length) };`);
      expect(result).toMatchObject({
        refusal: expect.stringMatching(/^step: at most 500000 bodies/),
        kept: [0, 10_000, true],
      });
      expect(result.splashed).toHaveLength(10);
      expect(Math.min(...result.splashed)).toBeGreaterThanOrEqual(999);
    },
  );

  it("bounds the splash of 10,000 shells that end on their second contact, which no check foresees", () => {
    const { time, left, listed } = run(`${CROWD}
      for (const x of [-6, -4]) world.addBody({ shape, position: at(x, -5), team: "blue" });
      for (let count = 0; count < 10_000; count++) world.fire({ ...bomb, position: at(-7, -5), velocity: at(1000, 0), pierce: 1 });
      let events = [];
      try { events = world.step(1 / 60); } catch (error) { if (!/^step: at most/.test(error.message)) throw error; }
      return { time: world.time, left: world.shells.count, listed: events.reduce((sum, { splash }) => sum + (splash?.length ?? 0), 0) };`);
    expect(left).toBe(time === 0 ? 10_000 : 0);
    expect(listed).toBeLessThan(510_000);
  });

  it("holds at most 200 bytes of history for each mover and step", () => {
    const bytes = run(`return bytesPerMove(${dimensions}, used);`);
    expect(bytes).toBeGreaterThan(20);
    expect(bytes).toBeLessThanOrEqual(200);
  });

  it("remembers 2,000,000 moves, and then drops the oldest steps early", () => {
    const { bytes, now, x, refusal } = run(`
      const before = used();
      const { world, step } = rememberedMovers(${dimensions}, 10_000);
      for (let count = 0; count < 240; count++) step();
      const castAt = (stepsAgo) => world.cast({ from: at(-99, 0), to: at(99, 0), time: world.time - stepsAgo / 144 });
      let refusal;
      try { castAt(201); } catch (error) { refusal = error instanceof RangeError && error.message; }
      return { bytes: used() - before, now: world.time, x: castAt(198).point.x, refusal };`);
    expect(x).toBeCloseTo(10 * (now - 198 / 144) - 1, 6);
    expect(refusal).toMatch(/^cast: time must be within the world's history/);
    expect(bytes).toBeLessThan(200 * 2e6);
  });
});
