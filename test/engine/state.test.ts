import { tiles } from "gunnery/2d";
import { describe, expect, it } from "vitest";
import { field, hitsOn } from "../support/field.js";
import { inOwnProcess } from "../support/in-own-process.js";
import { expectVector, hitsOf, play, shotsOf, v } from "../support/play.js";

describe.each([2, 3])("in %dD", (dimensions) => {
  it.each([[[0, 1, 2]], [[2, 1, 0]]])("reports hits of one instant in id order, after removing shells %j", (order) => {
    const { world, at, wall, shoot } = field(dimensions);
    wall(100, 110, -50, 50);
    const earlier = [shoot(), shoot(), shoot()];
    for (const index of order) world.shells.remove(earlier[index]);
    for (const [y, data] of ["A", "B", "C"].entries()) shoot({ position: at(0, y), data });
    expect(world.step(1).map((hit) => hit.data)).toEqual(["A", "B", "C"]);
  });

  it.each([0, 0.5])("goes by priority at once when the body that it attacked for %d s is removed", (seconds) => {
    const { world, gun, enemy } = field(dimensions);
    const [decoy, wanted, ordered] = [enemy(100, 0), enemy(0, 500), enemy(50, 0)];
    const turret = gun({ reload: 0.01, priority: (body) => (body === wanted ? 100 : 0) });
    turret.attack(ordered);
    play(world, seconds);
    world.shells.forEach(({ id }) => void world.shells.remove(id));
    ordered.remove();
    const events = play(world, 3);
    expect(hitsOn(events, decoy)).toHaveLength(0);
    expect(hitsOn(events, wanted).length).toBeGreaterThan(0);
  });

  it("calls a body that its mask leaves out unhittable", () => {
    const { world, gun, enemy } = field(dimensions);
    const turret = gun({ shell: { mask: 1 } });
    turret.attack(enemy(50, 0, { layer: 2 }));
    expect(play(world, 1)).toHaveLength(0);
    expect(turret.status).toBe("unhittable");
  });

  it("shows each shell to both of two nested visitors", () => {
    const { world, at, shoot } = field(dimensions);
    const ids = [1, 2, 3].map((y) => shoot({ position: at(y, 0) }));
    const seen = [];
    world.shells.forEach((outer) => {
      let inner = 0;
      world.shells.forEach(() => void inner++);
      seen.push([outer.id, outer.position.x, inner]);
    });
    expect(seen.sort()).toEqual(ids.map((id, index) => [id, index + 1, 3]));
  });

  it("reads a vector whose getter calls the library", () => {
    const { world, at, enemy } = field(dimensions);
    const [mover, other] = [enemy(0, 0), enemy(500, 500)];
    const sly = (vector) => new Proxy(vector, { get: (_, axis) => other.toWorld(at(7, 7)) && vector[axis] });
    mover.moveTo(sly(at(10, 20)), undefined, sly(at(1, 2)));
    world.step(1);
    expectVector(mover.position, at(10, 20));
    mover.teleport(sly(at(30, 40)));
    expectVector(mover.position, at(30, 40));
    expectVector(mover.toLocal(sly(at(31, 42))), at(1, 2));
  });

  it("spares an ally between pivot and muzzle, behind an enemy that it would pierce", () => {
    const { world, ball, gun, enemy, ally } = field(dimensions);
    gun({ barrelLength: 40, shell: { pierce: 1 } });
    enemy(12, 0, { shape: ball(4) });
    ally(28, 0, { shape: ball(4) });
    expect(shotsOf(play(world, 3))).toHaveLength(0);
  });
});

it("fires under gravity when an enemy behind a wall gains tiles that show", () => {
  const { world, gun, enemy, wall } = field(2, { gravity: 10 });
  const shape = tiles({ columns: 1, rows: 5, tileWidth: 20, tileHeight: 20, solid: [1, 0, 0, 0, 0] });
  const target = enemy(400, 0, { shape });
  wall(370, 380, -200, 62);
  const turret = gun();
  play(world, 2);
  expect(turret.status).toBe("blocked");
  shape.setSolid(0, 3, true);
  shape.setSolid(0, 4, true);
  expect(hitsOn(play(world, 2), target).length).toBeGreaterThan(0);
});

it("refuses a tile edit from inside priority, and does not step", () => {
  const { world, gun, enemy } = field(2);
  const shape = tiles({ columns: 1, rows: 1, tileWidth: 20, tileHeight: 20, solid: [1] });
  world.addBody({ shape, position: v(0, 300) });
  enemy(200, 0);
  gun({ priority: () => shape.setSolid(0, 0, false) ?? 1 });
  expect(() => world.step(0.1)).toThrow(/setSolid/);
  expect([shape.isSolid(0, 0), world.time]).toEqual([true, 0]);
});

it("neither thinks more nor aims otherwise when a far pebble jumps, or its shell is set to itself", () => {
  const run = (pester) => {
    const { world, at, gun, enemy, wall } = field(3);
    const [pebble, cover, turret] = [wall(1e6, 1e6 + 1, 0, 1), wall(200, 210, -100, 100), gun()];
    // Every trial shot asks where the target will be, so the questions measure the work.
    let questions = 0;
    enemy(400, 0, { predict: () => ++questions && at(400, 0) });
    const disturb = (end) => pester(turret, () => pebble.teleport(at(1e6, end)));
    play(world, 2, 60, disturb);
    const asked = questions;
    cover.teleport(at(205, -97));
    return { asked, hits: hitsOf(play(world, 2, 60, disturb)).map(({ time, point }) => ({ time, point })) };
  };
  const calm = run(() => {});
  expect(Math.min(calm.asked, calm.hits.length)).toBeGreaterThan(0);
  expect(run((_, jump) => jump())).toEqual(calm);
  expect(run((turret) => Object.assign(turret, { shell: turret.shell }))).toEqual(calm);
});

it("holds none of an hour's removed creeps", () => {
  const result = inOwnProcess(`import { circle, World } from "gunnery/2d";
    const world = new World();
    for (let y = 0; y < 5; y++) {
      world.addTurret({ position: { x: 0, y }, team: "red", shell: { speed: 900 }, priority: (body) => body.position.y });
    }
    const creeps = [];
    function hour() {
      let shots = 0;
      for (let index = 0; index < 7200; index++) {
        const creep = world.addBody({ shape: circle(10), position: { x: 200, y: index % 7 }, team: "blue" });
        creeps.push(new WeakRef(creep));
        shots += world.step(0.5).length;
        creeps.at(-2)?.deref().remove();
      }
      creeps.at(-1).deref().remove();
      return shots;
    }
    const shots = hour();
    world.step(20);
    await new Promise((resolve) => setTimeout(resolve));
    gc();
    console.log(JSON.stringify({ shots, held: creeps.filter((creep) => creep.deref()).length, guns: world.turrets.size }));`);
  expect(result.shots).toBeGreaterThan(7200);
  expect(result).toMatchObject({ held: 0, guns: 5 });
});

it("holds no removed body once the shells that outlived it have ended, whatever the weapon", () => {
  const result = inOwnProcess(`import { ARSENAL } from "./test/support/arsenal.js";
    import { field } from "./test/support/field.js";
    const worlds = [];
    const bodies = [];
    function fight(dimensions, { gravity, ...options }) {
      const { world, gun, enemy, ally, wall } = field(dimensions, { gravity });
      const [mount, target] = [ally(0, 0), enemy(600, 0)];
      wall(300, 302, -1, 1);
      const turret = gun({ mount, turnRate: Infinity, reload: 0.2, ...options });
      const shots = world.step(0.5).length;
      turret.solve(target);
      turret.trace();
      bodies.push(...Array.from(world.bodies, (body) => new WeakRef(body)));
      for (const body of world.bodies) body.remove();
      worlds.push(world);
      return shots;
    }
    const shots = [2, 3].flatMap((dimensions) => Object.values(ARSENAL).map((options) => fight(dimensions, options)));
    for (const world of worlds) for (const seconds of [0.1, 30]) world.step(seconds);
    await new Promise((resolve) => setTimeout(resolve));
    gc();
    const held = bodies.filter((body) => body.deref()).length;
    console.log(JSON.stringify({ fewestShots: Math.min(...shots), held, worlds: worlds.length }));`);
  expect(result.fewestShots).toBeGreaterThan(0);
  expect(result.held).toBe(0);
});
