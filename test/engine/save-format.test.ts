import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { field, hitsOn, isEnd, libraryOf } from "../support/field.js";
import { expectVector, play, shotsOf } from "../support/play.js";
import { fixtureOf } from "../support/showcase.js";

describe.each([2, 3])("a stored %dD save of format 1", (dimensions) => {
  const { at, turn } = field(dimensions, { gravity: 0 });

  function open() {
    const saved = JSON.parse(readFileSync(fixtureOf(dimensions), "utf8"));
    expect(saved.format).toBe(1);
    const world = libraryOf(dimensions).World.load(saved);
    const named = Object.fromEntries([...world.bodies, ...world.turrets].map((thing) => [thing.data, thing]));
    const shells = {};
    world.shells.forEach(({ id, data }) => void Object.assign(shells, { [data]: world.shells.get(id) }));
    return { world, named, shells };
  }

  it("has its clock, weather, alliances and past", () => {
    const { world, named } = open();
    expect(world.time).toBeCloseTo(1, 9);
    expect([world.gravity, world.wind]).toEqual([at(0, -20), at(3, 0)]);
    expect([world.isAllied("red", 4), world.isAllied("red", "4")]).toEqual([true, false]);
    const past = world.cast({ from: at(500, -100), to: at(500, 0), time: 0.85 });
    expect(past.body).toBe(named.runner);
    expect(past.point.y).toBeCloseTo(8.5 - 12, 6);
  });

  it("has its shapes and bodies", () => {
    const { named } = open();
    const kinds = dimensions === 2 ? ["polygon", "polyline", "pointCloud", "tiles"] : ["mesh", "pointCloud", "plane"];
    expect(kinds.map((kind) => named[kind].shape.kind)).toEqual(kinds);
    expect(named.runner.shape).toBe(named.bunker.shape);
    expectVector(named.runner.position, at(500, 10));
    expectVector(named.runner.velocity, at(0, 10));
    expect(named.runner.health).toBeLessThan(50);
    expect(named.bunker).toMatchObject({ team: "blue", targetable: false, cover: true, health: Infinity });
    expect(named.bunker.rotation.z ?? named.bunker.rotation).toBeCloseTo(turn(0.5).z ?? 0.5, 9);
    expect(named.platform).toMatchObject({ team: undefined, layer: 3, oneWay: at(0, 1) });
    expect(named.sleeper).toMatchObject({ oneWay: true, enabled: false });
    expect(named.house.root).toBe(named.ship);
    expect(named.house.health).toBe(7);
    if (dimensions === 3) return;
    expect(named.sleeper.mirrored).toBe(true);
    expect([0, 1, 2, 3].map((tile) => named.tiles.shape.isSolid(tile % 2, tile >> 1))).toEqual([
      true,
      false,
      false,
      true,
    ]);
  });

  it("has its turrets", () => {
    const { main, beam, player, ship, runner } = open().named;
    expect(main).toMatchObject({
      team: "red",
      arc: { from: -1, to: 1 },
      range: 900,
      minRange: 30,
      reload: 0.4,
      spread: 0.002,
      barrels: [-1, 1],
      burst: { count: 2, interval: 0.05 },
      lead: "learn",
      lob: "auto",
      shell: { speed: 700, damage: 2, splash: 15, drag: 0.0001, data: "round" },
    });
    expect(main.mount).toBe(ship);
    expect(main.target).toBe(runner);
    expect(beam.target).toBe(runner);
    expect(beam).toMatchObject({ holdFire: true, shell: { speed: Infinity } });
    expect(player).toMatchObject({ waitForAim: true, aimPoint: at(-100, 400) });
  });

  it("has its shells, and goes on with the battle", () => {
    const { world, named, shells } = open();
    expectVector(shells.orphan.position, at(100, 700), 6);
    expect([...world.bodies].find((body) => body.shell === shells.missile.id)).toMatchObject({
      health: 3,
      team: "red",
    });
    world.step(0.1);
    expectVector(named.runner.position, at(500, 11));
    const events = play(world, 6);
    const endOf = ({ id }) => events.find((event) => event.shell === id && isEnd(event));
    expect(endOf(shells.orphan)).toMatchObject({ type: "expire", time: expect.closeTo(6, 9), team: "red" });
    expect(endOf(shells.grenade)).toMatchObject({ type: "expire", position: { y: expect.closeTo(1, 2) } });
    expect(endOf(shells.missile).body).toBe(named.runner);
    expect(shotsOf(events).every((shot) => shot.turret === named.main)).toBe(true);
    expect(hitsOn(events, named.runner).length).toBeGreaterThan(10);
  });
});
