import { describe, expect, test } from "vitest";
import { CLEARANCE } from "../../games/flak/rules/driving.js";
import { trajectoryOf } from "../../games/flak/rules/trajectory.js";
import { field, place, STILL, stage } from "./arena.js";

const player = place("player", 200, 304);
const house = place("house", 350, 304, { width: 60, height: 100 });
const east = { x: 1, y: 0 };
const holdFire = { move: STILL, aim: { x: 900, y: 304 } };

describe("driving", () => {
  test.each([4, 60, 144])("a house, a wall, water and the map's edge each stop the tank at %i fps", (fps) => {
    const obstacles = [
      [{ structures: [house] }, 320],
      [{ wallAt: 10 }, 320],
      [{ waterAt: 10 }, 320],
      [{}, 960],
    ] as const;
    for (const [parts, face] of obstacles) {
      const { battle, play } = stage(field({ ...parts, spawns: [player] }), { fps });
      play(8, { move: east });
      expect(battle.player.position.x).toBeCloseTo(face - CLEARANCE, 1);
    }
  });

  test("the tank slides along a wall into a corner, and stays out of both sides", () => {
    const { battle, play } = stage(field({ wallAt: 10, spawns: [player] }));
    play(8, { move: { x: 0.7, y: 0.7 } });
    expect(battle.player.position.x).toBeCloseTo(320 - CLEARANCE, 1);
    expect(battle.player.position.y).toBeCloseTo(640 - CLEARANCE, 1);
  });

  test("it cannot force its way down a gap that narrows", () => {
    const side = (sign: number) => ({
      ...place("rampart", 500, 304 + sign * 40, { width: 400, height: 40 }),
      angle: -sign * 0.06,
    });
    const { battle, play } = stage(field({ structures: [side(1), side(-1)], spawns: [player] }));
    play(8, { move: east });
    // The gap is as wide as the tank needs at x = 449.
    expect(battle.player.position.x).toBeGreaterThan(440);
    expect(battle.player.position.x).toBeLessThan(470);
  });

  test("it backs up without turning round, while the turret turns apart", () => {
    const { battle, play } = stage(field({ spawns: [player] }));
    play(1, { move: { x: -1, y: 0 }, aim: { x: 100, y: 1e6 } });
    expect(battle.player.position.x).toBeLessThan(120);
    expect(battle.player.angle).toBeCloseTo(0);
    expect(battle.player.gun?.angle).toBeCloseTo(Math.PI / 2, 2);
  });
});

describe("rounds", () => {
  test("a shell knocks down the one tile of wall that it hits", () => {
    const { news, play } = stage(field({ wallAt: 10, spawns: [player] }));
    play(3, { ...holdFire, fire: true });
    expect(news).toEqual([{ type: "breached", tile: 9 * 30 + 10 }]);
  });

  test("a ricochet reaches a hidden gun along the line that the sights show", () => {
    const mirror = place("rampart", 350, 140, { width: 400, height: 20 });
    const { battle, play } = stage(field({ structures: [house, mirror], spawns: [player, place("flak", 500, 304)] }));
    const [flak] = battle.enemies;
    const aim = { x: 350, y: 150 };
    battle.magazine.select("ricochet");
    play(1, { move: STILL, aim });
    expect(trajectoryOf(battle.world, battle.player).struck).toBe(flak);
    play(3, { move: STILL, aim, fire: true });
    expect(flak.health).toBe(flak.blueprint.health - 60);
    expect(battle.magazine.stock.ricochet).toBe(0);
    expect(battle.magazine.selected).toBe("explosive");
  });

  test("a mortar bomb clears a house and sets off the fuel behind it, which takes a gun along", () => {
    const spawns = [player, place("fuel", 460, 304), place("twin", 555, 304)];
    const { battle, news, play } = stage(field({ structures: [house], spawns }));
    battle.magazine.select("mortar");
    play(3, { move: STILL, aim: { x: 430, y: 304 }, fire: true });
    expect(news.flatMap((item) => (item.type === "destroyed" ? [item.unit.kind] : []))).toEqual(["fuel", "twin"]);
    expect(battle.outcome?.won).toBe(true);
  });
});

describe("the garrison", () => {
  test("an 88 destroys a tank that sits in the open, across water", () => {
    const { battle, play } = stage(field({ waterAt: 12, spawns: [player, place("flak", 600, 304)] }));
    play(40, holdFire);
    expect(battle.outcome?.won).toBe(false);
  });

  test("a house shelters the tank from an 88, but not from a mortar", () => {
    const damageFrom = (kind: "flak" | "mortar") => {
      const { battle, play } = stage(field({ structures: [house], spawns: [player, place(kind, 600, 304)] }));
      play(10, holdFire);
      return battle.tally.damageTaken;
    };
    expect(damageFrom("flak")).toBe(0);
    expect(damageFrom("mortar")).toBeGreaterThan(0);
  });

  test("a tank shoots its way through a wall to reach the player", () => {
    const { battle, news, play } = stage(field({ wallAt: 14, spawns: [player, place("tank", 620, 304)] }));
    play(25, holdFire);
    expect(news[0].type).toBe("breached");
    expect(battle.tally.damageTaken).toBeGreaterThan(0);
  });
});

test("a repair crate waits until it is needed, and mends no more than was lost", () => {
  const { battle, play } = stage(field({ spawns: [player, place("repairs", 210, 304)] }));
  play(0.1, holdFire);
  expect(battle.crates).toHaveLength(1);
  battle.player.health = 90;
  play(0.1, holdFire);
  expect([battle.player.health, battle.crates.length]).toEqual([100, 0]);
});
