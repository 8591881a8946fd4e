import { describe, expect, test } from "vitest";
import harvestLane from "../../games/flak/levels/harvest-lane.json";
import { LEVELS } from "../../games/flak/levels/index.js";
import { Autopilot } from "../../games/flak/rules/autopilot.js";
import { readLevel } from "../../games/flak/rules/level.js";
import { STILL, stage } from "./arena.js";

describe.each(LEVELS)("$name", (level) => {
  test("the player starts out of harm's way", () => {
    const { battle, play } = stage(level);
    play(20, { move: STILL, aim: STILL });
    expect(battle.tally.damageTaken).toBe(0);
  });

  // The autopilot never takes cover, so it may lose a battle; one win shows that the level can be won.
  test("the autopilot can win it with the plain round alone", () => {
    const wins = (seed: number) => {
      const { battle, play } = stage(level, { seed, fps: 30 });
      // It sets out at another moment each time, since an 88 has no spread for the seed to change.
      play(0.133 * seed, { move: STILL, aim: STILL });
      const autopilot = new Autopilot(battle, battle.router, battle.player);
      play(400, () => autopilot.orders());
      return battle.outcome?.won;
    };
    expect([10, 11, 4, 5, 6, 7, 1, 2].some(wins)).toBe(true);
  });
});

test("only the last level's crews learn", () => {
  expect(LEVELS.map((level) => stage(level).battle.enemies[0].gun?.lead)).toEqual([false, true, "learn"]);
});

describe("reading a map", () => {
  const withStructure = (object: object) => ({
    ...harvestLane,
    layers: harvestLane.layers.map((layer) => (layer.name === "structures" ? { ...layer, objects: [object] } : layer)),
  });
  const turned = { type: "house", x: 100, y: 200, width: 60, height: 20, rotation: 90 };

  test("an object turns about its top left corner, as in Tiled", () => {
    const [house] = readLevel(withStructure(turned)).structures;
    expect(house.x).toBeCloseTo(90);
    expect(house.y).toBeCloseTo(230);
  });

  test("an unknown class or a missing layer is refused by name", () => {
    expect(() => readLevel(withStructure({ ...turned, type: "hosue" }))).toThrow(/"structures".*house.*but is hosue/);
    const layers = harvestLane.layers.filter(({ name }) => name !== "walls");
    expect(() => readLevel({ ...harvestLane, layers })).toThrow(/tile layer "walls"/);
  });
});
