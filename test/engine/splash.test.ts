import { tiles } from "gunnery/2d";
import { describe, expect, it } from "vitest";
import { field, hitsOn, idsOf } from "../support/field.js";
import { expectVector, play, shotsOf, v } from "../support/play.js";

const bodiesOf = (found) => idsOf(found.map(({ body }) => body));

describe.each([2, 3])("in %dD", (dimensions) => {
  it("hurts what is in reach and not covered, less with distance, and the body that it hit once", () => {
    const { world, at, enemy, wall, shoot } = field(dimensions);
    const direct = enemy(110, 0, { health: 100 });
    const [near, far, beyond] = [
      enemy(100, 35, { health: 1 }),
      enemy(50, 45, { health: 100 }),
      enemy(100, 111, { health: 1 }),
    ];
    const covered = enemy(100, -50, { health: 1 });
    wall(0, 200, -25, -20);
    shoot({ splash: 100, damage: 8 });
    const [hit] = world.step(1);
    const reach = Math.hypot(50, 45) - 10;
    const listed = hit.splash.filter(({ body }) => body.team);
    expect(bodiesOf(listed)).toEqual(idsOf([near, far]));
    expect(listed[0]).toMatchObject({ distance: expect.closeTo(25, 6), damage: expect.closeTo(6, 6), killed: true });
    expect(listed[1]).toMatchObject({ distance: expect.closeTo(reach, 6), killed: false });
    expectVector(listed[0].point, at(100, 25), 6);
    expect(far.health).toBeCloseTo(100 - 8 * (1 - reach / 100), 6);
    expect([direct.health, beyond.health, covered.health]).toEqual([92, 1, 1]);
  });

  it("bursts where it expires, among bodies as they are at that instant", () => {
    const { world, at, enemy, shoot } = field(dimensions);
    const passer = enemy(500, -470, { health: 1 });
    passer.moveTo(at(500, 530));
    shoot({ position: at(500, 0), velocity: at(0, 0), lifetime: 0.44, splash: 40 });
    const [end] = world.step(1);
    expect(end).toMatchObject({ type: "expire", splash: [{ distance: expect.closeTo(20, 6) }] });
    expect(passer.health).toBeCloseTo(0.5, 6);
  });

  it("bursts only where it ends, not where it pierces or rebounds", () => {
    const { world, at, enemy, wall, shoot } = field(dimensions);
    enemy(100, 0);
    wall(200, 210, -50, 50);
    wall(-110, -100, -50, 50);
    shoot({ velocity: at(1000, 0), pierce: 1, bounce: 1, splash: 20 });
    expect(world.step(1).map(({ outcome, splash }) => [outcome, splash !== undefined])).toEqual([
      ["pierce", false],
      ["bounce", false],
      ["stop", true],
    ]);
  });

  it("holds fire while an ally is within the splash", () => {
    const { world, at, gun, enemy, ally } = field(dimensions);
    const [target, friend] = [enemy(400, 0), ally(400, 27, { health: 1 })];
    const turret = gun({ shell: { splash: 66 } });
    expect(shotsOf(play(world, 5))).toHaveLength(0);
    expect(turret.blockedBy).toBe(friend);
    friend.teleport(at(400, 120));
    expect(hitsOn(play(world, 1), target)).toHaveLength(1);
    expect(friend.health).toBe(1);
  });

  it("does not let an ignored barrel cover its own blast", () => {
    const { world, at, enemy, wall } = field(dimensions);
    const [barrel, victim] = [wall(5, 10, -200, 200), enemy(50, 0)];
    const reached = (ignore) =>
      world.blast({ position: at(0, 0), radius: 80, ignore }).map(({ body, covered }) => [body.id, covered]);
    expect(reached()).toContainEqual([victim.id, true]);
    expect(reached(barrel)).toEqual([[victim.id, false]]);
    expect(reached([barrel, victim])).toEqual([]);
  });

  it("lists what a ball overlaps, nearest first, hidden or not", () => {
    const { world, at, enemy, wall } = field(dimensions);
    const [far, screen, round] = [enemy(55, 0, { layer: 2 }), wall(20, 25, -100, 100), enemy(1, 0)];
    enemy(0, 61);
    const overlap = (more) => world.overlap({ position: at(0, 0), radius: 50, ...more });
    expect(overlap().map(({ body, distance }) => [body.id, distance])).toEqual([
      [round.id, 0],
      [screen.id, expect.closeTo(20, 9)],
      [far.id, expect.closeTo(45, 9)],
    ]);
    expectVector(overlap()[2].point, at(45, 0));
    expect(bodiesOf(overlap({ mask: 2 }))).toEqual([far.id]);
    expect(bodiesOf(overlap({ ignore: [round, far] }))).toEqual([screen.id]);
  });
});

it("lists each solid tile that a circle overlaps, buried ones too", () => {
  const { world } = field(2);
  const solid = Array.from({ length: 25 }, (_, index) => index !== 11);
  world.addBody({ shape: tiles({ columns: 5, rows: 5, tileWidth: 10, tileHeight: 10, solid }), position: v(100, 0) });
  const found = world.overlap({ position: v(126, 27), radius: 6.5 });
  expect(found.map(({ part, distance }) => [part, distance])).toEqual([
    [12, 0],
    [17, expect.closeTo(3, 9)],
    [13, expect.closeTo(4, 9)],
    [18, expect.closeTo(5, 9)],
  ]);
});
