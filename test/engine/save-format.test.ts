import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { distanceBetween, field, hitsOn, isEnd, libraryOf } from "../support/field.js";
import { numbersIn, plain } from "../support/plain.js";
import { expectVector, play, shotsOf } from "../support/play.js";
import { readingsOf } from "../support/readings.js";
import { fixtureOf, LANES, readingsFileOf, YARD } from "../support/showcase.js";

const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

function load(format, dimensions) {
  const saved = readJson(fixtureOf(format, dimensions));
  expect(saved.format).toBe(format);
  const world = libraryOf(dimensions).World.load(saved);
  const named = Object.fromEntries([...world.bodies, ...world.turrets].map((thing) => [thing.data, thing]));
  const shells = {};
  world.shells.forEach(({ id, data }) => void Object.assign(shells, { [data]: world.shells.get(id) }));
  return { world, named, shells };
}

/** Loads it, and answers for the functions that it had. */
function loadToPlay(format, dimensions) {
  const { world, named, shells } = load(format, dimensions);
  world.resolveHit = named.main.priority = named.bunker.predict = undefined;
  return { world, named, shells };
}

const STORED = [2, 3].flatMap((dimensions) => [
  [1, dimensions, ""],
  [2, dimensions, ""],
  [2, dimensions, "-between-ticks"],
]);

it.each(STORED)("opens format-%d-%dd%s with all that a game could read of it, and plays on", (...stored) => {
  const { World } = libraryOf(stored[1]);
  const world = World.load(readJson(fixtureOf(...stored)));
  const expected = plain(readJson(readingsFileOf(...stored)), (number) => expect.closeTo(number, 9));
  expect(readingsOf(world)).toMatchObject(expected);
  expect(readingsOf(World.load(world.save()))).toMatchObject(expected);
  world.resolveHit = undefined;
  for (const turret of world.turrets) turret.priority = undefined;
  for (const body of world.bodies) body.predict = undefined;
  expect(numbersIn(play(world, 1)).filter(Number.isNaN)).toEqual([]);
});

it.each([2, 3])("opens the shape of a gun's missiles at its size, in %dD", (dimensions) => {
  const { turrets } = libraryOf(dimensions).World.load(readJson(fixtureOf(2, dimensions, "-between-ticks")));
  const { world, at } = field(dimensions, { gravity: 0 });
  world.addBody({ shape: [...turrets].find(({ data }) => data === "launcher").shell.body.shape });
  expectVector(world.cast({ from: at(5, 0), to: at(0, 0) }).point, at(1, 0));
});

describe.each([
  [1, 2],
  [1, 3],
  [2, 2],
  [2, 3],
])("a stored save of format %d in %dD", (format, dimensions) => {
  const { at, turn } = field(dimensions, { gravity: 0 });
  const open = () => loadToPlay(format, dimensions);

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
    for (const turret of [...world.turrets]) if (turret.position.y > YARD) turret.remove();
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

// No gun decides anything here: a later release may aim otherwise, and must still pass.
describe.each([2, 3])("what format 2 added, in %dD", (dimensions) => {
  const { at } = field(dimensions, { gravity: 0 });
  const lane = (row) => LANES + 1000 * row;

  function playOn(seconds, prepare = (_named) => {}) {
    const { world, named, shells } = loadToPlay(2, dimensions);
    for (const turret of world.turrets) turret.holdFire = true;
    prepare(named);
    const events = play(world, seconds);
    return { named, shells, eventsOf: (data) => events.filter((event) => event.shell === shells[data].id) };
  }

  it("asks for the functions that were set", () => {
    expect(() => load(2, dimensions).world.step(0.1)).toThrow(/resolveHit.*priority of turret 1.*predict of body/);
  });

  it("has its magazines, and finishes the refill that was under way", () => {
    const { refilling, empty, rifle, winding, thrower, banker } = load(2, dimensions).named;
    expect(refilling).toMatchObject({
      magazine: { size: 3, reload: 4 },
      ammo: 0,
      status: "reloading",
      spareAllies: false,
    });
    expect([empty.ammo, empty.status, rifle.ammo]).toEqual([0, "empty", 17]);
    expect(winding).toMatchObject({
      windUp: 3,
      status: "winding-up",
      shell: { thrust: { maxSpeed: 1500 }, curve: 0.1 },
    });
    expect([thrower.shell.minSpeed, banker.indirect]).toEqual([30, true]);
    const [before, after] = [-0.01, 0.01].map((more) => playOn(refilling.reloadLeft + more).named);
    expect([before.refilling.ammo, after.refilling.ammo, after.empty.ammo]).toEqual([0, 3, 0]);
  });

  it("keeps a wrecked turret out of the fight, and an order against a friend", () => {
    const { named } = playOn(1);
    expect([named.wrecked.status, named.stunned.status]).toEqual(["idle", "idle"]);
    expect(named.traitor.target).toBe(named["traitor's target"]);
  });

  it("has a capsule that spins, with its part, in the past too", () => {
    const { world, named } = load(2, dimensions);
    for (const time of [0.85, 1]) {
      const along = (distance, angle) =>
        at(distance * Math.cos(time + angle), YARD + distance * Math.sin(time + angle));
      const [side, end, blade] = [Math.PI, Math.PI / 2, 0].map((angle) =>
        world.cast({ from: along(100, angle), to: at(0, YARD), time }),
      );
      expect([side.body.data, end.body.data, blade.body.data]).toEqual(["spinner", "spinner", "blade"]);
      expectVector(side.point, along(2, Math.PI), 4);
      expectVector(end.point, along(22, Math.PI / 2), 4);
      expectVector(blade.point, along(31, 0), 4);
    }
    expect(named.spinner.shape.kind).toBe("capsule");
  });

  it(dimensions === 2 ? "has a tile that has since gone" : "has a scaled mesh", () => {
    const { world, named } = load(2, dimensions);
    if (dimensions === 2) {
      const ray = { from: at(312, -950), to: at(312, -895) };
      expect([world.cast({ ...ray, time: 0.85 })?.body.data, world.cast(ray)?.body.data]).toEqual(["tiles", undefined]);
    } else {
      const castAt = (x) => world.cast({ from: at(900 + x, YARD + 1, 5), to: at(900 + x, YARD + 1, -5) })?.body.data;
      expect([castAt(38), castAt(40)]).toEqual([named.scaled.data, undefined]);
    }
  });

  it("flies a rocket and a curving shell on to where their closed forms end", () => {
    const { shells, eventsOf } = playOn(3);
    expect(shells.rocket.age).toBeCloseTo(1, 9);
    const [[rocket], [curving]] = [eventsOf("rocket"), eventsOf("curving")];
    expect(distanceBetween(rocket.position, at(1100, lane(1)))).toBeLessThan(1.1);
    expect(rocket.travelled / 1100).toBeCloseTo(1, 3);
    const across = dimensions === 2 ? at(0, lane(2) + 200) : at(0, lane(2), -200);
    expect(distanceBetween(curving.position, across)).toBeLessThan(0.1 * Math.PI);
  });

  it("knows what each shell has pierced or ignores, and when it may hit again", () => {
    const { named, eventsOf } = playOn(3);
    expect(eventsOf("saw").map(({ time, outcome }) => [+time.toFixed(6), outcome])).toEqual([
      [1.2, "pierce"],
      [1.9, "pierce"],
      [2.6, "stop"],
    ]);
    expect(named.log.health).toBe(100 - 4 * 4);
    for (const data of ["ghost", "drill"]) expect(eventsOf(data), data).toMatchObject([{ type: "expire" }]);
  });

  it("has a shell as `shells.set` left it, and one that was fired in the past", () => {
    const { named, shells, eventsOf } = playOn(3);
    expect(shells.parried).toMatchObject({ team: "blue", radius: 2, age: expect.closeTo(1, 9) });
    const [[parried], [late]] = [eventsOf("parried"), eventsOf("late")];
    expect(parried).toMatchObject({ type: "expire", time: expect.closeTo(2, 9), travelled: expect.closeTo(250, 6) });
    expect(parried.owner).toBe(named.fencer);
    expectVector(parried.position, at(150, lane(5)), 6);
    expect(late.time).toBeCloseTo(3.9, 9);
    expectVector(late.position, at(300, lane(8)), 6);
  });

  it("has a missile that takes another target when its own is gone", () => {
    const { named, eventsOf } = playOn(8, (named) => named["first quarry"].remove());
    expect(eventsOf("seeker")[0].body).toBe(named["second quarry"]);
  });
});

it("describes every field of the stored saves on the format's page", () => {
  const keys = new Set();
  const saves = STORED.filter(([format]) => format === 2).map((stored) => readJson(fixtureOf(...stored)));
  JSON.stringify(saves, function (key, value) {
    if (key && !Array.isArray(this)) keys.add(key);
    return ["options", "data", "note"].includes(key) ? undefined : value;
  });
  const named = readFileSync("docs/save-format.md", "utf8")
    .match(/`[^`\n]+`/g)
    .join()
    .split(/\W+/);
  expect(keys.size).toBeGreaterThan(100);
  expect([...keys].filter((key) => !named.includes(key))).toEqual([]);
});
