import * as flat from "gunnery/2d";
import * as solid from "gunnery/3d";
import { describe, expect, it } from "vitest";
import { deg, expectVector, hitsOf, LONG, play, rad, shotsOf, steadily, v } from "../support/play.js";
import { seeded } from "../support/random.js";
import { anyPoint, lump, toVector } from "../support/scenarios.js";

const { box, mesh, plane, sphere, World } = solid;
const GRAVITY = v(0, -10, 0);

function rocking(time, heading = 0) {
  const [roll, pitch] = [0.1 * Math.sin(1.3 * time), 0.04 * Math.sin(0.9 * time)];
  return { x: roll / 2, y: Math.sin(heading / 2), z: pitch / 2, w: Math.cos(heading / 2) };
}

describe.each([2, 3])("every shell that a %dD turret chooses to fire at a steady target", (dimensions) => {
  it.each([10, 60, 144])("hits it at %d fps", (fps) => {
    const library = dimensions === 2 ? flat : solid;
    let fired = 0;
    const scenes = LONG ? 600 : 25;
    for (let seed = 0; seed < scenes; seed++) {
      const random = seeded(seed);
      const vector = (extent) => toVector(dimensions, anyPoint(random, dimensions, extent));
      const world = new library.World({ gravity: toVector(dimensions, [0, random.pick([0, -60]), 0]) });
      const hull = world.addBody({ shape: library.box(20, 10, 10), team: "red" });
      const shape = library.box(random.between(2, 40), random.between(2, 20), 8);
      const target = world.addBody({ shape, position: vector(600), team: "blue" });
      const cover = [0, 1, 2].map(() => world.addBody({ shape: library.box(60, 60, 60), position: vector(400) }));
      const moves = [hull, target, ...cover].map((body) => steadily(body, vector(random.pick([0, 60]))));
      const gun = world.addTurret({
        mount: hull,
        position: vector(5),
        turnRate: 4,
        reload: 0.23,
        barrelLength: random.pick([0, 15]),
        barrels: random.pick([[0], [-3, 3]]),
        inheritVelocity: random.chance(0.5),
        lob: random.chance(0.15),
        shell: { speed: 400, radius: random.pick([0, 1]), fuse: random.pick([0, 0, 10]) },
      });
      const move = (time) => moves.map((one) => one(time));
      const events = play(world, 4, fps, move);
      gun.remove();
      events.push(...play(world, 25, 1, move));
      const ends = events.filter((event) => event.type !== "fire").map((event) => event.body === target);
      expect(ends, `scene ${seed}`).toEqual(shotsOf(events).map(() => true));
      fired += ends.length;
    }
    expect(fired).toBeGreaterThan(8 * scenes);
  });
});

describe("3D turrets", () => {
  it("hit a crossing ship at 2,500 with every shell, from a rocking deck", () => {
    const { positions, indices } = lump(seeded(1), 6, 10, [55, 9, 7]);
    const hull = mesh(positions, indices);
    const world = new World({ gravity: GRAVITY });
    world.addBody({ shape: plane() });
    const ship = world.addBody({ shape: hull, team: "red" });
    const enemy = world.addBody({
      shape: hull,
      position: v(2500, 2, -400),
      rotation: rocking(0, Math.PI / 2),
      team: "blue",
    });
    const gun = world.addTurret({ mount: ship, position: v(20, 10, 0), barrelLength: 6, shell: { speed: 800 } });
    const sail = (time) => {
      ship.moveTo(v(10 * time, Math.sin(time), 0), rocking(time));
      enemy.moveTo(v(2500, 2, -400 + 15 * time), rocking(time + 1, Math.PI / 2));
    };
    const events = play(world, 60, 60, sail);
    gun.enabled = false;
    events.push(...play(world, 5, 60, sail));
    expect(shotsOf(events)).toHaveLength(60);
    expect(hitsOf(events).filter((hit) => hit.body === enemy)).toHaveLength(60);
  });

  it("turn as three's rotation.y does, and elevate at their own rate", () => {
    const world = new World();
    world.addBody({ shape: sphere(1), position: v(0, 100, -100), team: "blue" });
    const gun = world.addTurret({ team: "red", elevationRate: rad(10), barrelLength: 2, shell: { speed: 100 } });
    play(world, 1);
    expect([deg(gun.angle), deg(gun.elevation), gun.status]).toEqual([
      expect.closeTo(90),
      expect.closeTo(10),
      "turning",
    ]);
    play(world, 4);
    expectVector(gun.muzzle, v(0, Math.SQRT2, -Math.SQRT2));
  });

  it("keep within their elevation limits", () => {
    const world = new World({ gravity: GRAVITY });
    world.addBody({ shape: sphere(1), position: v(50, 100, 0), team: "blue" });
    const gun = world.addTurret({ team: "red", elevationLimits: { min: rad(5), max: rad(30) }, shell: { speed: 100 } });
    expect(play(world, 1)).toEqual([]);
    expect([gun.status, deg(gun.elevation)]).toEqual(["out-of-arc", expect.closeTo(5)]);
    gun.aimAt(v(5000, 0, 0));
    play(world, 1);
    expect([gun.status, deg(gun.elevation)]).toEqual(["out-of-range", expect.closeTo(30)]);
  });

  it("hit a thin mast over a ridge", () => {
    const world = new World({ gravity: GRAVITY });
    const hullSides = [0, 0, -55, 0, 0, 55, 0, 8, 55, 0, 0, -55, 0, 8, 55, 0, 8, -55];
    const mast = [0, 8, 20, 0, 8, 20.4, 0, 40, 20.4, 0, 8, 20, 0, 40, 20.4, 0, 40, 20];
    const ship = world.addBody({ shape: mesh([...hullSides, ...mast]), position: v(1000, 0, 0), team: "blue" });
    world.addBody({ shape: box(20, 60, 600), position: v(900, 0, 0) });
    world.addTurret({ position: v(0, 10, 0), team: "red", shell: { speed: 800 } });
    const hits = hitsOf(play(world, 5));
    expect(hits.map((hit) => hit.body === ship && hit.part >= 2)).toEqual([true, true, true, true]);
  });

  it("check the real trajectory, not the line of sight", () => {
    const outcome = (obstacleHeight) => {
      const world = new World({ gravity: GRAVITY });
      world.addBody({ shape: sphere(1), position: v(200, 0, 0), team: "blue" });
      world.addBody({ shape: sphere(8), position: v(100, obstacleHeight, 0) });
      const gun = world.addTurret({ team: "red", shell: { speed: 60 } });
      play(world, 0.5);
      return gun.status;
    };
    expect([outcome(0), outcome(15)]).toEqual(["reloading", "blocked"]);
  });

  it("spread in a cone, and hold fire for an ally inside it", () => {
    const world = new World();
    world.addBody({ shape: sphere(5), position: v(200, 0, 0), team: "blue" });
    const gun = world.addTurret({ team: "red", spread: 0.1, reload: 0.005, shell: { speed: 100 } });
    const shots = shotsOf(play(world, 1)).map(({ velocity }) => velocity);
    expect(Math.max(...shots.map(({ x }) => Math.acos(x / 100)))).toSatisfy((most) => most > 0.095 && most <= 0.1);
    for (const axis of ["y", "z"]) expect(Math.min(...shots.map((velocity) => velocity[axis]))).toBeLessThan(-8);
    const ally = world.addBody({ shape: sphere(0.5), position: v(100, 3, 3), team: "red" });
    expect(shotsOf(play(world, 0.2))).toEqual([]);
    expect(gun.blockedBy).toBe(ally);
  });

  it("lay on a point allowing for gravity, as `intercept` does", () => {
    const world = new World({ gravity: GRAVITY });
    world.addBody({ shape: plane() });
    const gun = world.addTurret({ position: v(0, 5, 0), shell: { speed: 100 } });
    gun.aimAt(v(300, 0, 400));
    play(world, 2);
    gun.fireOnce();
    const [shot, hit] = world.step(20);
    expectVector(hit.point, v(300, 0, 400), 6);
    const solved = solid.intercept({ from: v(0, 5, 0), target: v(300, 0, 400), speed: 100, gravity: GRAVITY });
    expectVector(shot.velocity, solved.velocity);
    expect(gun.flightTime).toBeCloseTo(solved.time, 9);
  });
});
