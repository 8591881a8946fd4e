import * as solid from "gunnery/3d";
import { describe, expect, it } from "vitest";
import { field, hitsOn, idsHit } from "../support/field.js";
import { hitsOf, play, polar, shotsOf, steadily, v } from "../support/play.js";
import { seeded } from "../support/random.js";

it.each([0, 7, 8, 40, 150])(
  "hits a tank through a window in a one-mesh wall, with %i nearer enemies hidden",
  (hidden) => {
    const world = new solid.World();
    const quad = (y0, y1, z0, z1) => [0, y0, z0, 0, y1, z0, 0, y1, z1, 0, y0, z0, 0, y1, z1, 0, y0, z1];
    // The window is 4 × 4, and shows a corner of the tank but not its centre.
    const wall = [quad(-900, 1, -900, 900), quad(5, 900, -900, 900), quad(1, 5, -900, 3), quad(1, 5, 7, 900)];
    world.addBody({ shape: solid.mesh(wall.flat()), position: v(200, 0, 0) });
    const tank = world.addBody({ shape: solid.box(30, 20, 40), position: v(400, 0, 0), team: "blue" });
    for (let index = 0; index < hidden; index++) {
      world.addBody({
        shape: solid.sphere(3),
        position: v(230, -40 - 8 * (index % 10), 8 * Math.floor(index / 10) - 50),
        team: "blue",
      });
    }
    world.addTurret({ team: "red", shell: { speed: 1000 } });
    const events = play(world, 10);
    expect(shotsOf(events)[0].time).toBeLessThan(0.55 + 0.05 * hidden);
    expect(new Set(idsHit(events))).toEqual(new Set([tank.id]));
  },
);

describe.each([2, 3])("in %dD", (dimensions) => {
  it.each([8, 9, 30])("fires a fixed gun on a turning hull at each of a ring of %i", (count) => {
    const { world, at, turn, gun, enemy, ally } = field(dimensions);
    const hull = ally(0, 0);
    const ring = Array.from({ length: count }, (_, index) =>
      enemy(...Object.values(polar(300, 5 + (360 * index) / count))),
    );
    gun({ mount: hull, arc: { from: 0, to: 0 }, reload: 0.02 });
    const events = play(world, 2 * Math.PI + 0.5, 60, (end) => hull.moveTo(at(0, 0), turn(end)));
    expect(new Set(idsHit(events)).size).toBe(ring.length);
    expect(hitsOf(events).length).toBeGreaterThanOrEqual(shotsOf(events).filter(({ time }) => time < 6.4).length);
  });

  it("fires a fixed gun whose falling shell would hit, though not at the centre", () => {
    const { world, at, slab, gun, enemy } = field(dimensions, { gravity: 9.8 });
    const target = enemy(400, 7, { shape: slab(40, 40), position: at(400, 7) });
    const level = dimensions === 3 ? { elevationLimits: { min: 0, max: 0 } } : {};
    gun({ arc: { from: 0, to: 0 }, ...level, shell: { speed: 500 } });
    expect(hitsOn(play(world, 2), target)).toHaveLength(2);
  });

  it("drops one bomb from a fixed rack, and hits the depot", () => {
    const { world, at, slab, gun, enemy, ally } = field(dimensions, { gravity: 100 });
    const [bomber, depot] = [ally(-600, 300), enemy(0, 0, { shape: slab(24, 10) })];
    const down = -Math.PI / 2;
    const rack =
      dimensions === 2
        ? { arc: { from: down, to: down } }
        : { arc: { from: 0, to: 0 }, elevationLimits: { min: down, max: down } };
    gun({ mount: bomber, ...rack, inheritVelocity: true, shell: { speed: 10 } });
    const events = play(world, 10, 60, steadily(bomber, at(90, 0)));
    expect([shotsOf(events).length, idsHit(events)]).toEqual([1, [depot.id]]);
  });

  it.each([8, 10, 40])("walks a burst along %i enemies, and kills each with one shot", (count) => {
    const { world, ball, gun, enemy } = field(dimensions);
    for (let index = 0; index < count; index++) enemy(300, 18 * index, { health: 1, shape: ball(5) });
    gun({ burst: { count, interval: 0.1 }, reload: 30 });
    expect(hitsOf(play(world, 0.1 * count + 1.2)).filter(({ killed }) => killed)).toHaveLength(count);
  });

  it("keeps every barrel of a volley clear of a wall", () => {
    const { world, slab, gun, enemy, wall } = field(dimensions);
    const [screen, target] = [wall(195, 205, 3, 103), enemy(400, 0, { shape: slab(40, 60) })];
    gun({ barrels: [-6, 6], burst: { count: 2, interval: 0 } });
    const events = play(world, 5);
    expect([hitsOn(events, screen).length, hitsOn(events, target).length]).toEqual([0, 10]);
  });

  it("goes back to a former target as soon at any size of score", () => {
    const delays = [0, 3000, -1e9].map((offset) => {
      const { world, gun, enemy } = field(dimensions);
      const [first, second] = [enemy(300, 0, { data: 10 }), enemy(300, 60, { data: 0 })];
      const turret = gun({ priority: ({ data }) => offset + data });
      play(world, 1);
      second.data = 20;
      play(world, 1);
      expect(turret.target).toBe(second);
      first.data = 120;
      while (turret.target !== first && world.time < 6) world.step(1 / 60);
      return world.time - 2;
    });
    expect(delays).toEqual([delays[0], delays[0], delays[0]]);
    expect(delays[0]).toBeLessThan(0.5);
  });

  it.each([0.5, 2, 20])("keeps firing between two targets that trade the lead at %f rad/s", (rate) => {
    const { world, gun, enemy } = field(dimensions);
    enemy(0, 300);
    enemy(0, -300);
    gun({ priority: ({ id }) => (id === 1 ? Math.sin(rate * world.time) : 0) });
    expect(hitsOf(play(world, 20)).length).toBeGreaterThan(6);
  });

  it("launches a missile at whatever angle gets it past three small walls", () => {
    const build = (seed) => {
      const random = seeded(seed);
      const scene = field(dimensions);
      for (let wall = 0; wall < 3; wall++) {
        const [x, y] = [random.between(60, 340), wall === 0 ? 0 : random.around(90)];
        scene.wall(x - 5, x + 5, y - 25, y + 25);
      }
      return { ...scene, target: scene.enemy(400, 0) };
    };
    const homing = { turnRate: 2 };
    let possible = 0;
    for (let seed = 0; seed < 30; seed++) {
      const proof = build(seed);
      for (let degrees = 0; degrees < 360; degrees += 4) {
        const velocity = proof.at(...Object.values(polar(300, degrees)));
        proof.shoot({ velocity, team: "red", homing: { ...homing, target: proof.target } });
      }
      if (hitsOn(proof.world.step(10), proof.target).length === 0) continue;
      possible++;
      const { world, gun, target } = build(seed);
      gun({ turnRate: Infinity, reload: 99, shell: { speed: 300, homing } });
      const events = [...play(world, 2), ...world.step(10)];
      expect(idsHit(events), `scene ${seed}`).toEqual([target.id]);
    }
    expect(possible).toBeGreaterThan(20);
  });

  it("changes nothing when its readings are read", () => {
    const { world, gun, enemy, wall } = field(dimensions, { gravity: 100 });
    wall(200, 210, -500, 500);
    for (let index = 0; index < 20; index++) enemy(index % 2 ? 300 : -300, 20 * index);
    const turret = gun({ arc: { from: -1, to: 1 } });
    for (let tick = 0; tick < 30; tick++) {
      world.step(1 / 60);
      const before = world.save();
      void [turret.status, turret.target, turret.blockedBy, turret.aimPoint];
      expect(world.save()).toEqual(before);
    }
  });
});
