import { describe, expect, it } from "vitest";
import { inOwnProcess } from "../support/in-own-process.js";

describe.each([2, 3])("in %dD, within a heap of 512 MB", (dimensions) => {
  const run = (source) =>
    inOwnProcess(
      `import * as library from "gunnery/${dimensions}d";
      const at = (x, y) => ({ x, y, ...(${dimensions} === 3 && { z: 0 }) });
      const world = new library.World();
      const wall = (x, team) => world.addBody({ shape: library.box(10, 900, 900), position: at(x, 0), team });
      /** Runs a call that may be too much. A refusal must come before the world has moved. */
      function attempt(call) {
        try { call(); return { time: world.time }; }
        catch (error) { return { time: world.time, refusal: error instanceof RangeError && error.message }; }
      }
      console.log(JSON.stringify((() => { ${source} })()));`,
      512,
    );

  const expectBoundedOrRefused = ({ time, refusal }, seconds) => {
    if (refusal !== undefined) expect(refusal).toMatch(/^(step|addTurret): /);
    expect(time).toBe(refusal === undefined ? seconds : 0);
  };

  it.each([
    [1, 50],
    [60, 500],
  ])("crushes shells that a door closes on in %d steps, in under %d events each", (steps, most) => {
    const { counts, left } = run(`
      wall(-5);
      const door = wall(45);
      const counts = Array(40).fill(0);
      for (let shell = 0; shell < 40; shell++) {
        world.fire({ position: at(1 + shell * 0.9, shell), velocity: at(100, 0), radius: shell % 2 / 2, bounce: Infinity });
      }
      for (let step = 1; step <= ${steps}; step++) {
        door.moveTo(at(45 - (41 * step) / ${steps}, 0));
        for (const { shell } of world.step(1 / 60)) counts[shell - 1]++;
      }
      return { counts, left: world.shells.count };`);
    expect(left).toBe(0);
    expect(Math.min(...counts)).toBeGreaterThan(0);
    expect(Math.max(...counts)).toBeLessThan(most);
  });

  it("bounds or refuses the longest step of five of the quickest guns", () => {
    const result = run(`
      wall(300, "blue");
      for (let y = 0; y < 5; y++) world.addTurret({ position: at(0, y), team: "red", reload: 0.001, shell: { speed: 1000 } });
      return attempt(() => world.step(600));`);
    expectBoundedOrRefused(result, 600);
  });

  it("bounds or refuses a thousand million pellets", () => {
    const result = run(`
      wall(300, "blue");
      return attempt(() => {
        world.addTurret({ team: "red", burst: { count: 1e9, interval: 0 }, shell: { speed: 1000 } });
        world.step(1);
      });`);
    expectBoundedOrRefused(result, 1);
  });

  it("bounds or refuses fast shells that rebound between two still walls", () => {
    const result = run(`
      wall(-10);
      wall(10);
      for (let y = 0; y < 100; y++) world.fire({ position: at(0, y), velocity: at(1e9, 0), bounce: Infinity });
      return attempt(() => world.step(1));`);
    expectBoundedOrRefused(result, 1);
  });

  it("traces a dragged shell that lives for ever in bounded memory", () => {
    const points = run(`
      world.gravity = at(0, -10);
      return world.trace({ position: at(0, 0), velocity: at(100, 0), drag: 0.01, lifetime: 1e9 }).points.length;`);
    expect(points).toBeGreaterThan(1);
  });
});
