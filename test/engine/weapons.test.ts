import { describe, expect, it } from "vitest";
import { distanceBetween, field, hitsOn, idsHit, idsOf, libraryOf } from "../support/field.js";
import { numbersIn } from "../support/plain.js";
import { expectVector, hitsOf, play, points, shotsOf, steadily } from "../support/play.js";

describe.each([2, 3])("in %dD", (dimensions) => {
  it("ends an airburst at the aim point", () => {
    const { world, at, gun } = field(dimensions, { gravity: 100 });
    const turret = gun({ turnRate: Infinity, reload: 9, barrelLength: 20, shell: { airburst: true } });
    turret.aimAt(at(500, 200));
    turret.trigger = true;
    const [, end] = play(world, 2);
    expect(end.type).toBe("expire");
    expectVector(end.position, at(500, 200), 2);
  });

  it("drops a top-down mortar bomb on a mover, over a wall and an ally", () => {
    const { world, at, gun, enemy, ally, wall } = field(dimensions);
    wall(100, 110, -900, 900);
    const [friend, target] = [ally(200, 25, { health: 1 }), enemy(400, 0, { health: 10 })];
    gun({ turnRate: Infinity, reload: 9, shell: { speed: 300, airburst: true, overfly: true, splash: 40, damage: 4 } });
    const events = play(world, 3, 60, steadily(target, at(0, 40)));
    expect(events).toHaveLength(2);
    expect(distanceBetween(events[1].position, events[0].aimPoint)).toBeLessThan(0.01);
    expect([friend.health, target.health]).toEqual([1, expect.closeTo(6, 2)]);
  });

  it("refuses airburst and overfly on a shell that has no aim point, and a beam that is thrown", () => {
    const { at, shoot } = field(dimensions);
    for (const name of ["airburst", "overfly"]) expect(() => shoot({ [name]: true })).toThrow(name);
    expect(() => shoot({ velocity: at(Infinity, 0) })).toThrow(/velocity/);
  });

  it("hits with a beam at the instant that it fires, with no lead and no fall", () => {
    const { world, at, ball, gun, enemy } = field(dimensions, { gravity: 500 });
    const [near, far] = [enemy(300, 0, { shape: ball(1) }), enemy(5000, 0)];
    gun({ turnRate: Infinity, reload: 0.25, shell: { speed: Infinity, pierce: 1 } });
    const events = play(world, 0.9, 60, steadily(near, at(0, 900)));
    expect(idsHit(events).slice(0, 2)).toEqual(idsOf([near, far]));
    expect(hitsOn(events, near).map(({ time }) => time)).toEqual(
      [0, 0.25, 0.5, 0.75].map((time) => expect.closeTo(time, 9)),
    );
    expect(numbersIn(events).some(Number.isNaN)).toBe(false);
    expect(world.shells.count).toBe(0);
  });

  it("blocks a beam with a wall, and reflects it with a mirror", () => {
    const { world, at, gun, enemy, wall } = field(dimensions);
    const [mirror, ahead, behind] = [wall(200, 210, -900, 900), enemy(400, 0), enemy(-400, 0, { targetable: false })];
    const turret = gun({ shell: { speed: Infinity, bounce: 1 } });
    expect([play(world, 1).length, turret.status, turret.target.id]).toEqual([0, "blocked", ahead.id]);
    turret.aimAt(at(100, 0));
    turret.fireOnce();
    expect(idsHit(world.step(1 / 60))).toEqual(idsOf([mirror, behind]));
  });

  it("gives a reflected beam the rest of its range, whatever its restitution", () => {
    const { world, at, gun, wall } = field(dimensions);
    wall(100, 110, -50, 50);
    const turret = gun({ range: 500, shell: { speed: Infinity, bounce: 1, restitution: 0.5 } });
    turret.aimAt(at(100, 0));
    turret.fireOnce();
    expect(world.step(1 / 60).at(-1).position.x).toBeCloseTo(-300, 3);
  });

  it("lands a shell that overflies at the end of its life, if its fuse reaches from there", () => {
    const { world, gun, enemy } = field(dimensions);
    const target = enemy(525, 0);
    gun({ reload: 9, shell: { speed: 500, lifetime: 1, fuse: 20, overfly: true } });
    expect(idsHit(play(world, 2))).toEqual([target.id]);
  });

  it("hits through an opening with every shell that is timed to burst there", () => {
    const { world, at, gun, enemy, wall } = field(dimensions);
    wall(200, 210, -300, 2);
    const target = enemy(400, 0);
    gun({ reload: 0.1, turnRate: Infinity, shell: { airburst: true } });
    const ends = play(world, 3, 60, steadily(target, at(7, 0))).filter(({ type }) => type !== "fire");
    expect(ends.length).toBeGreaterThan(20);
    expect(hitsOn(ends, target)).toHaveLength(ends.length);
  });

  it("drops a mortar shell on a body whose middle is empty", () => {
    const { world, gun, enemy } = field(dimensions);
    const { polygon, mesh } = libraryOf(dimensions);
    const shape =
      dimensions === 2
        ? polygon(points([-60, -60], [60, -60], [60, -40], [-40, -40], [-40, 40], [60, 40], [60, 60], [-60, 60]))
        : mesh(
            [60, 0, 0, -60, 0, 0, 0, 60, 0, 0, -60, 0, 0, 0, 60, 0, 0, -60],
            [0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5],
          );
    const target = enemy(400, 0, { shape, health: 100 });
    gun({ reload: 9, tolerance: 0, shell: { overfly: true, airburst: true, splash: 30, damage: 10 } });
    play(world, 2);
    expect(target.health).toBeCloseTo(90, 6);
  });

  it("fires a gun that waits for its aim at the same time at any frame rate", () => {
    const times = [1, 60, 144, 240].map((fps) => {
      const { world, at, gun } = field(dimensions);
      const turret = gun({ waitForAim: true });
      turret.aimAt(at(0, 400));
      turret.trigger = true;
      return shotsOf(play(world, 2, fps))[0].time;
    });
    for (const time of times) expect(time).toBeCloseTo(59 / 60, 9);
  });

  it.each([60, 90, 120, 240])(
    "fires from a mount that moves by whole pixels, with inheritVelocity, at %d fps",
    (fps) => {
      const { world, at, gun, enemy, ally } = field(dimensions);
      const mount = ally(0, 0);
      enemy(400, 200);
      gun({ mount, inheritVelocity: true, reload: 0.27, shell: { speed: 500 } });
      const events = play(world, 10, fps, (end) => mount.moveTo(at(0, Math.floor(40 * end + 1e-9))));
      expect(idsHit(events).length).toBeGreaterThanOrEqual(30);
    },
  );

  it("counts against a body the shells that its shield will no longer be there to stop", () => {
    const { world, at, gun, enemy, ball } = field(dimensions);
    const creep = enemy(400, 0, { health: 1 });
    world.addBody({ parent: creep, shape: ball(30), oneWay: true, health: 1 });
    for (let index = 0; index < 6; index++) gun({ position: at(0, index), reload: 3 });
    expect([shotsOf(play(world, 4)).length, creep.health]).toEqual([2, 0]);
  });

  it("splashes no body that the shell has just killed: on time, late or traced", () => {
    const splashes = ["on time", "late", "traced"].map((how) => {
      const { world, at, enemy, wall } = field(dimensions, { history: 1 });
      enemy(100, 0, { health: 1 });
      wall(115, 125, -50, 50);
      const shot = { position: at(0, 0), velocity: at(500, 0), pierce: 1, splash: 40 };
      if (how === "traced") return world.trace(shot).events[1].splash;
      if (how === "late") world.step(0.5);
      world.fire({ ...shot, time: 0 });
      return world.step(0.5)[1].splash;
    });
    expect(splashes.map((splash) => splash.length)).toEqual([0, 0, 0]);
  });

  it("fires pellets all at once, each with its own spread", () => {
    const { world, gun, enemy } = field(dimensions);
    enemy(300, 0);
    gun({ spread: 0.1, burst: { count: 8, interval: 0 } });
    const shots = shotsOf(play(world, 1.5));
    expect(shots.map(({ time }) => time)).toEqual([...Array(8).fill(0), ...Array(8).fill(expect.closeTo(1, 9))]);
    expect(new Set(shots.map(({ velocity }) => velocity.y)).size).toBe(16);
  });

  it("reads and steers a shell, which keeps its id, data and lifetime", () => {
    const { world, at, enemy, shoot } = field(dimensions);
    const id = shoot({ radius: 2, data: "wire", lifetime: 2, pierce: 1 });
    const target = enemy(500, 400);
    world.step(0.5);
    expect(world.shells.get(id)).toEqual({
      id,
      position: at(500, 0),
      velocity: at(1000, 0),
      radius: 2,
      age: 0.5,
      data: "wire",
    });
    world.shells.set(id, { velocity: at(0, 1000) });
    expect(hitsOf(world.step(0.5))).toMatchObject([
      { shell: id, time: expect.closeTo(0.888, 9), body: { id: target.id } },
    ]);
    world.shells.set(id, { position: at(0, 0) });
    const [end] = world.step(2);
    expect(end).toMatchObject({ type: "expire", shell: id, time: 2, data: "wire" });
    expectVector(end.position, at(0, 1000));
    expect(world.shells.get(id)).toBeUndefined();
    expect(() => world.shells.set(id, { position: at(0, 0) })).not.toThrow();
  });
});

it.each([2, 3])("lobs a rocket whose motor pushes only at a low speed, in %dD", (dimensions) => {
  const { world, gun, enemy, wall } = field(dimensions, { gravity: 200 });
  const target = enemy(500, 0);
  wall(240, 260, -150, 150);
  gun({
    lob: true,
    turnRate: Infinity,
    reload: 9,
    shell: { speed: 400, thrust: { acceleration: 300, maxSpeed: 100 } },
  });
  expect(idsHit(play(world, 6))).toEqual([target.id]);
});

it.each([2, 3])(
  "has a rocket that gravity cannot slow take its only trajectory, whatever `lob` says, in %dD",
  (dimensions) => {
    const angles = [false, true, "auto"].map((lob) => {
      const { world, gun, enemy } = field(dimensions, { gravity: 200 });
      const target = enemy(800, 0);
      gun({ lob, turnRate: Infinity, shell: { speed: 400, thrust: { acceleration: 1000, maxSpeed: 1200 } } });
      const events = play(world, 0.95);
      expect(idsHit(events)).toEqual([target.id]);
      return shotsOf(events)[0].velocity.y;
    });
    expect(angles).toEqual([angles[0], angles[0], angles[0]]);
  },
);
