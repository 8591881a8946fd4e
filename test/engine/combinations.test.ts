// Features that are each right alone, put together.
import { describe, expect, it } from "vitest";
import { distanceBetween, field, hitsOn, idsHit, libraryOf } from "../support/field.js";
import { hitsOf, play, shotsOf } from "../support/play.js";
import { seeded } from "../support/random.js";

describe.each([2, 3])("in %dD", (dimensions) => {
  it("has nothing to hit in the past where a turret with parts stood", () => {
    const { world, at, ball, gun } = field(dimensions, { history: 1 });
    const turret = gun({ position: at(50, 0) });
    world.addBody({ shape: ball(5), parent: turret, position: at(0, 30) });
    play(world, 0.2);
    turret.remove();
    expect(world.cast({ from: at(0, 0), to: at(100, 0), radius: 1, time: 0 })).toBeNull();
  });

  it("pierces a part once with a late shell, though the part has since been removed", () => {
    const { world, at, ball, enemy, shoot } = field(dimensions, { history: 1 });
    const part = world.addBody({ shape: ball(10), parent: enemy(100, 0), position: at(-30, 0) });
    play(world, 0.5);
    part.remove();
    shoot({ pierce: 2, time: 0 });
    expect(idsHit(world.step(0.1))).toEqual([part.id]);
  });

  it.each([
    ["spread and bursts", { spread: 0.05, burst: { count: 3, interval: 0.07 } }, 5],
    ["a crowd", {}, 12],
  ])("has the same kills with %s when steps end between ticks", (_, options, side) => {
    const kills = (seed, fps) => {
      const { world, at, slab, gun } = field(dimensions, { seed });
      const random = seeded(seed);
      const units = Array.from({ length: 2 * side }, (_, index) => {
        const [x, y, vx, vy] = [300, 300, 30, 30].map((most) => random.between(-most, most));
        const body = world.addBody({ shape: slab(24, 16), position: at(x, y), team: index % 2, health: 3 });
        gun({ team: undefined, mount: body, reload: random.between(0.3, 1), turnRate: 3, ...options });
        return (end) => body.moveTo(at(x + vx * end, y + vy * end));
      });
      const events = play(world, 3, fps, (end) => units.map((move) => move(end)));
      return events.filter(({ killed }) => killed).map(({ body, turret }) => [body.id, turret.id]);
    };
    for (const seed of [1, 2, 3]) {
      const expected = kills(seed, 60);
      expect(expected.length).toBeGreaterThan(0);
      for (const fps of [25, 144]) expect(kills(seed, fps), `seed ${seed} at ${fps} fps`).toEqual(expected);
    }
  });

  it("does not wait for a shell that strays wide of a weak target", () => {
    const firstHit = (health) => {
      const { world, enemy, gun } = field(dimensions, { seed: 3 });
      enemy(800, 0, { health });
      gun({ reload: 0.1, spread: 0.05, shell: { speed: 400 } });
      return hitsOf(play(world, 12))[0].time;
    };
    expect(firstHit(1)).toBe(firstHit(Infinity));
  });

  it("does not wait for a shell that a shield will take", () => {
    const { world, ball, enemy, gun } = field(dimensions);
    const ship = enemy(800, 0, { health: 1 });
    world.addBody({ shape: ball(40), parent: ship, health: 20 });
    gun({ reload: 0.1, shell: { speed: 400 } });
    play(world, 5);
    expect(ship.health).toBe(0);
  });

  it("does not splash the rest of its own salvo", () => {
    const { world, ball, enemy, gun } = field(dimensions);
    const target = enemy(400, 0);
    const shell = { speed: 200, splash: 50, damage: 10, homing: { turnRate: 3 }, body: { shape: ball(2) } };
    gun({ reload: 100, burst: { count: 4, interval: 0.1 }, shell });
    expect(hitsOn(play(world, 4), target)).toHaveLength(4);
  });

  it("keeps a grenade on a lift, with no bounces", () => {
    const { world, at, wall, shoot } = field(dimensions, { gravity: 500 });
    const lift = wall(-100, 100, -20, 0);
    const grenade = shoot({ position: at(0, 5), velocity: at(0, 0), bounce: Infinity, restitution: 0.3 });
    const ride = (end) => lift.moveTo(at(0, 40 * (1 - Math.cos(2 * end)) - 10));
    play(world, 1, 60, ride);
    expect(play(world, 5, 60, ride)).toEqual([]);
    expect(world.shells.get(grenade).position.y).toBeCloseTo(lift.position.y + 10, 1);
  });

  it("rests a shell with great drag on the ground in a bounded number of parabolas", () => {
    const { world, at, wall } = field(dimensions, { gravity: 1e9 });
    wall(-100, 100, -20, 0);
    const shell = { position: at(0, 1), velocity: at(0, 0), drag: 1000, bounce: Infinity, restitution: 0 };
    expect(world.trace({ ...shell, lifetime: 10 }).events.at(-1)).toMatchObject({ type: "expire", time: 10 });
  });

  it("brings a homing shell round to a target inside its turning circle", () => {
    const { world, at, enemy, shoot } = field(dimensions);
    const target = enemy(0, 50);
    shoot({ velocity: at(300, 0), homing: { turnRate: 3, target } });
    expect(idsHit(play(world, 4))).toEqual([target.id]);
  });

  it("lets a ball rise through a row of one-way platforms, past their corners", () => {
    const { world, at, wall } = field(dimensions, { gravity: 0 });
    for (const x of [0, 24, 48]) wall(x - 12, x + 12, -24, 0, { oneWay: at(0, 1) });
    for (let x = -40; x <= -17; x++) {
      expect(hitsOf(world.trace({ position: at(x, -30), velocity: at(400, 250), radius: 4 }).events)).toEqual([]);
    }
  });

  it("lets a thick shell up through the seams of one platform, and stops it on the way down", () => {
    const { polyline, tiles, mesh } = libraryOf(dimensions);
    const joints = [0, 24, 48, 72, 96];
    const shapes =
      dimensions === 2
        ? [
            polyline(joints.map((x) => ({ x, y: 24 }))),
            tiles({ columns: 4, rows: 1, tileWidth: 24, tileHeight: 24, solid: [1, 1, 1, 1] }),
          ]
        : [
            mesh(
              joints.flatMap((x) => [x, 24, -50, x, 24, 50]),
              [0, 2, 4, 6].flatMap((first) => [first, first + 1, first + 2, first + 1, first + 3, first + 2]),
            ),
          ];
    for (const shape of shapes) {
      const { world, at } = field(dimensions, { gravity: 100 });
      world.addBody({ shape, oneWay: at(0, 1) });
      const hits = (x, y, rise) =>
        hitsOf(world.trace({ position: at(x, y), velocity: at(400, rise), radius: 4, lifetime: 0.3 }).events).length;
      for (let x = -40; x < 40; x++) expect([hits(x, -10, 250), hits(x, 54, -250)], `from ${x}`).toEqual([0, 1]);
    }
  });

  it("takes a tower's parts along to its new team", () => {
    const { world, ball, gun } = field(dimensions);
    const tower = gun();
    const house = world.addBody({ shape: ball(10), parent: tower });
    tower.team = "blue";
    expect(house.team).toBe("blue");
  });

  it("gives a shell's body its data, and saves that", () => {
    const { world, ball, enemy, gun } = field(dimensions);
    enemy(900, 0);
    gun({ reload: 0.2, shell: { body: { shape: ball(2), data: { threat: 3 } } } });
    play(world, 0.1);
    const loaded = libraryOf(dimensions).World.load(world.save());
    play(loaded, 0.2);
    expect([...loaded.bodies].map(({ data }) => data?.threat)).toEqual([undefined, 3, 3]);
  });

  it("does not ask priority about every vetoed enemy that is out of range", () => {
    const { world, enemy, gun } = field(dimensions);
    for (let index = 0; index < 500; index++) enemy(50 + 200 * index, 0);
    const asked = new Set();
    gun({ range: 100, priority: (body) => asked.add(body) && -Infinity });
    play(world, 1);
    expect(asked.size).toBeLessThan(12);
  });

  it("leads a part by its root's predict", () => {
    const { world, at, ball, enemy, gun } = field(dimensions);
    const place = (time) => at(400, 150 * Math.abs((time % 1.4) - 0.7));
    let stepEnd = 0;
    const root = enemy(400, 105, { predict: (seconds) => place(stepEnd + seconds) });
    const part = world.addBody({ shape: ball(8), parent: root, position: at(-40, 0) });
    gun({ reload: 0.2, turnRate: Infinity, shell: { speed: 500 } }).attack(part);
    const events = play(world, 6, 60, (end) => {
      stepEnd = end;
      root.moveTo(place(end));
    });
    expect(hitsOn(events, part).length).toBeGreaterThanOrEqual(shotsOf(events).length - 4);
    expect(shotsOf(events).length).toBeGreaterThan(25);
  });

  it("bursts a shell that is aimed too far at the end of its range", () => {
    const { world, at, gun } = field(dimensions);
    const mortar = gun({ range: 430, barrelLength: 32, shell: { speed: 300, airburst: true, overfly: true } });
    mortar.aimAt(at(700, 0));
    mortar.fireOnce();
    expect(distanceBetween(play(world, 3).at(-1).position, at(430, 0))).toBeLessThan(1e-6);
  });

  it("gives a timed shell that is fired downward with no aim its whole life", () => {
    const { world, gun } = field(dimensions, { gravity: -10 });
    const down = dimensions === 2 ? { angle: 1 } : { elevationLimits: { min: 1, max: 1 } };
    gun({ ...down, shell: { airburst: true, lifetime: 2 } }).fireOnce();
    expect(world.step(3).map(({ time }) => time)).toEqual([0, 2]);
  });

  it("fires a click at once under waitForAim when there is no aim to wait for", () => {
    const { world, gun } = field(dimensions);
    gun({ waitForAim: true }).fireOnce();
    expect(shotsOf(play(world, 0.1))).toHaveLength(1);
  });
});
