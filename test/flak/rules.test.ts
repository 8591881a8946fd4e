import { describe, expect, test } from "vitest";
import { ahead, heading } from "../../games/common/vectors.js";
import { CLEARANCE, HALF_WIDTH } from "../../games/flak/rules/driving.js";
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
    const nose = ahead(battle.player.position, battle.player.angle, CLEARANCE - HALF_WIDTH);
    expect(nose.x).toBeCloseTo(320 - HALF_WIDTH, 1);
    expect(nose.y).toBeCloseTo(640 - HALF_WIDTH, 1);
  });

  test("it cannot force its way down a gap that narrows", () => {
    const side = (sign: number) => ({
      ...place("rampart", 500, 304 + sign * 40, { width: 400, height: 40 }),
      angle: -sign * 0.06,
    });
    const { battle, play } = stage(field({ structures: [side(1), side(-1)], spawns: [player] }));
    play(8, { move: east });
    // The gap is as wide as the tank at x = 582, and the front of the tank is widest 8 ahead of its centre.
    expect(battle.player.position.x).toBeGreaterThan(570);
    expect(battle.player.position.x).toBeLessThan(585);
    play(2, { move: { x: -1, y: 0 } });
    expect(battle.player.position.x).toBeLessThan(400);
  });

  describe.each([10, 60, 144])("a gap of one block in a wall, at %i fps", (fps) => {
    // The gap runs from y = 288 to 320, and the wall is `thickness` blocks deep from x = 320.
    const approach = (y: number, thickness = 1) => {
      const isWall = (column: number, row: number) => column >= 10 && column < 10 + thickness && row !== 9;
      const walls = Array.from({ length: 600 }, (_, tile) => isWall(tile % 30, Math.floor(tile / 30)));
      return stage(field({ walls, spawns: [place("player", 240, y)] }), { fps });
    };

    test.each([-14, -7, 0, 3, 14])("lets through a tank that is %i off its middle", (offset) => {
      const { battle, play } = approach(304 + offset);
      play(2, { move: east });
      expect(battle.player.position.x).toBeGreaterThan(400);
    });

    test.each([-45, -20, 20, 45])("lets through a tank that comes at %i degrees", (degrees) => {
      const move = heading((degrees * Math.PI) / 180);
      const { battle, play } = approach(304 - (75 * move.y) / move.x);
      play(2.5, { move });
      expect(battle.player.position.x).toBeGreaterThan(390);
    });

    test("keeps a tank that turns in it out of the bricks, and lets it leave", () => {
      const { battle, play } = approach(304, 4);
      play(1.1, { move: east });
      play(1, { move: { x: 0, y: 1 } });
      expect(battle.player.position.x).toBeGreaterThan(340);
      expect(Math.abs(battle.player.position.y - 304)).toBeLessThan(1.5);
      play(2, { move: east });
      expect(battle.player.position.x).toBeGreaterThan(500);
    });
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
    expect(battle.player.gun?.trace().events.some((event) => event.type === "hit" && event.body === flak.body)).toBe(
      true,
    );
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

  test.each([
    [10, 32],
    [200, 200],
    [700, 430],
  ])("a bomb aimed %i away bursts %i away, as its fire event and the sights say", (aimed, reached) => {
    const { battle, events, play } = stage(field({ spawns: [player] }));
    const aim = { x: 200 + aimed, y: 304 };
    battle.magazine.select("mortar");
    play(0.5, { move: STILL, aim });
    const sighted = battle.player.gun?.trace().points.at(-1);
    play(0.1, { move: STILL, aim, fire: true });
    play(3, { move: STILL, aim });
    const [fired, burst] = events;
    expect(Math.abs(burst.position.x - 200 - reached)).toBeLessThan(2);
    expect(sighted?.x).toBeCloseTo(burst.position.x);
    expect(fired.type === "fire" && fired.flightTime).toBeCloseTo(burst.time - fired.time);
  });

  test("a bomb brings down the walls round it", () => {
    const { battle, news, play } = stage(field({ wallAt: 14, spawns: [player] }));
    battle.magazine.select("mortar");
    play(0.1, { move: STILL, aim: { x: 464, y: 304 }, fire: true });
    play(2, holdFire);
    expect(news.map((item) => item.type === "breached" && item.tile).sort()).toEqual([254, 284, 314]);
  });

  test("fuel that goes up beside the player takes no more than 40", () => {
    const { battle, play } = stage(field({ spawns: [player, place("fuel", 260, 304), place("twin", 900, 600)] }));
    play(0.5, { ...holdFire, fire: true });
    expect(battle.player.health).toBeCloseTo(60);
    expect(battle.player.isAlive).toBe(true);
  });

  test.each([
    [0, 56],
    [Math.PI, 40],
  ])("a tank that faces %f takes %i from the west", (angle, damage) => {
    const { battle, play } = stage(field({ spawns: [player, { ...place("tank", 300, 304), angle }] }));
    play(0.1, { ...holdFire, fire: true });
    expect(battle.enemies[0].health).toBeCloseTo(80 - damage);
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
  battle.player.body.health = 90;
  play(0.1, holdFire);
  expect([battle.player.health, battle.crates.length]).toEqual([100, 0]);
});
