import { World as FlatWorld } from "gunnery/2d";
import { sphere, World } from "gunnery/3d";
import { createGunnery } from "gunnery/three";
import { Group, Scene } from "three";
import { describe, expect, test } from "vitest";
import { cube, near, setUp } from "./setup.js";

// What all the adapters share, tried on the one that runs in Node.

function skirmish(given = setUp()) {
  const { scene, gunnery } = given;
  const [enemy, tower] = [cube(60, 0, -20), cube()];
  scene.add(enemy, tower);
  gunnery.addBody(enemy, { team: "blue", data: "enemy" });
  gunnery.addTurret({ turret: tower }, { team: "red", reload: 0.3, spread: 0.01, shell: { speed: 200 } });
  gunnery.fixedStep = 1 / 50;
  gunnery.on("beforeStep", (seconds) => enemy.translateZ(9 * seconds));
  const play = (frames, seconds) =>
    Array.from({ length: frames }, () => gunnery.update(seconds))
      .flat()
      .map(({ type, time, position }) => [type, time, position]);
  return { ...given, enemy, tower, play };
}

describe("time", () => {
  test("a step calls its hooks and listeners in order, and what the first moves is read in that step", () => {
    const { gunnery, world } = setUp();
    const wall = cube(5, 1.5);
    const body = gunnery.addBody(wall);
    const heard = [];
    gunnery.on("afterStep", (seconds, events) => heard.push(["after", seconds, events.length, body.position.y]));
    gunnery.on("hit", () => heard.push(["hit"]));
    gunnery.on("beforeStep", (seconds) => heard.push(["before", seconds, wall.position.setY(0).y]));
    world.fire({ position: { x: 0, y: 0, z: 0 }, velocity: { x: 30, y: 0, z: 0 } });
    gunnery.update(0.2);
    gunnery.update(0);
    expect(heard).toEqual([["before", 0.2, 0], ["hit"], ["after", 0.2, 1, 0]]);
  });

  test("with a fixed step, the battle has the same bits at every frame rate and in fast-forward", () => {
    const fast = skirmish();
    fast.gunnery.timeScale = 8;
    const battles = [...[24, 60, 144].map((rate) => skirmish().play(4 * rate, 1 / rate)), fast.play(30, 1 / 60)];
    expect(battles[0].filter(([type]) => type === "hit").length).toBeGreaterThan(8);
    for (const battle of battles) expect(battle).toEqual(battles[0]);
  });

  test.each([17, 45, 144])("what moves once a frame, at %d a second, moves steadily through fixed steps", (rate) => {
    const { gunnery, world } = setUp();
    const car = cube();
    const body = gunnery.addBody(car);
    gunnery.update(0.25);
    gunnery.fixedStep = 1 / 60;
    gunnery.on("afterStep", () => expect(body.position).toEqual(near(12 * (world.time - 0.25), 0, 0, 9)));
    for (let frame = 0; frame < rate; frame++) {
      car.translateX(12 / rate);
      gunnery.update(1 / rate);
    }
    expect(world.time).toBeCloseTo(1.25, 9);
  });

  test("a listener that ends it stops the frame's other steps", () => {
    const { gunnery, world } = setUp();
    gunnery.fixedStep = 0.01;
    gunnery.on("afterStep", () => gunnery.destroy());
    gunnery.update(0.2);
    expect(world.time).toBe(0.01);
  });
});

test.each([
  ["a wrap, twice in quick succession", [0, 1, 1, -90, 1, 1, -90], [3, 6]],
  ["a move from rest to far away", [0, 0, 50], [2]],
  ["the start of a dash, but not the rest", [0, 30, 30, 40, 0, 30, -30], [1]],
  ["only the placing move in quick travel on a slower clock", [30, 0, 30, 0, 0, 30, 0, 30], [0]],
  ["nothing in a sudden move shorter than the body", [0, 0, 2, 0], []],
])("a leap is %s", (_, moves, expected) => {
  const { gunnery } = setUp();
  const mesh = cube();
  const body = gunnery.addBody(mesh);
  const leaps = moves.flatMap((move, frame) => {
    mesh.translateX(move);
    gunnery.update(1 / 60);
    expect(body.position.x).toBe(mesh.position.x);
    return move !== 0 && body.velocity.x === 0 ? [frame] : [];
  });
  expect(leaps).toEqual(expected);
});

describe("options", () => {
  test("the engine's own reach it, and a given pose moves the object", () => {
    const { gunnery } = setUp();
    const mesh = cube();
    const body = gunnery.addBody(mesh, { health: 7, targetable: false, position: { x: 1, y: 2, z: 3 } });
    gunnery.update(0.1);
    expect([body.health, body.targetable, body.position, { ...mesh.position }]).toEqual([
      7,
      false,
      near(1, 2, 3),
      near(1, 2, 3),
    ]);
  });

  test("an object within another is a part, unless it has a team or is told otherwise", () => {
    const { gunnery, shoot } = setUp();
    const [engine, fighter, crate, pod] = [cube(0, 5), cube(0, 10), cube(0, 15), cube(0, 20)];
    const ship = cube(10).add(engine, fighter, crate);
    const whole = gunnery.addBody(ship, { team: "red", health: 9 });
    const parts = [
      [engine, { health: 2 }],
      [fighter, { team: "blue" }],
      [crate, { parent: null }],
      [pod, { parent: ship }],
    ].map(([object, options]) => gunnery.addBody(object, options));
    expect(parts.map(({ root }) => root === whole)).toEqual([true, false, false, true]);
    ship.translateX(1);
    gunnery.update(0.1);
    expect(shoot([0, 5, 0], [20, 5, 0]).point).toEqual(near(10, 5, 0));
    expect([parts[0].health, whole.health]).toEqual([1, 9]);
  });
});

test("a splash names the objects that it reaches", () => {
  const { gunnery, world } = setUp();
  const crates = [cube(10), cube(10, 5)];
  for (const crate of crates) gunnery.addBody(crate, { team: "blue" });
  world.fire({ position: { x: 0, y: 0, z: 0 }, velocity: { x: 99, y: 0, z: 0 }, splash: 9 });
  const [{ object, splash }] = gunnery.update(0.2);
  expect([object, ...splash.map((reached) => reached.object)].map(({ id }) => id)).toEqual(crates.map(({ id }) => id));
});

describe("another time of the world", () => {
  test.each(["gunnery", "world"])("after %s.restore the objects go back, and the battle repeats", (restorer) => {
    const battle = skirmish();
    const { gunnery, world, enemy, scene, play } = battle;
    play(50, 1 / 50);
    const snapshot = world.snapshot();
    const first = play(100, 1 / 50);
    const latecomer = cube(30);
    scene.add(latecomer);
    gunnery.addBody(latecomer);
    play(1, 1 / 50);
    gunnery.bodyOf(enemy).remove();
    battle[restorer].restore(snapshot);
    expect(first.length).toBeGreaterThan(8);
    expect(play(100, 1 / 50)).toEqual(first);
    expect(gunnery.bodyOf(latecomer)).toBeUndefined();
  });

  test("an object that the game has put back itself is believed, and its body's move is no leap", () => {
    const { gunnery, world } = setUp();
    const mesh = cube();
    const body = gunnery.addBody(mesh);
    gunnery.update(0.1);
    const snapshot = world.snapshot();
    for (let frame = 0; frame < 99; frame++) {
      mesh.translateX(1);
      gunnery.update(0.1);
    }
    world.restore(snapshot);
    mesh.position.x = 0.5;
    gunnery.update(0.1);
    expect([mesh.position.x, body.velocity.x]).toEqual([0.5, expect.closeTo(5)]);
  });

  test("in a loaded world, new objects are put on their bodies and turrets, and are hit by their meshes", () => {
    const build = (scene) => {
      const parts = { turret: cube(0, 2), barrel: cube(2) };
      const ship = cube().add(parts.turret.add(parts.barrel));
      scene.add(ship);
      return { ship, parts };
    };
    const first = setUp();
    const old = build(first.scene);
    const { id } = first.gunnery.addBody(old.ship.translateX(10).rotateY(1), { data: "ship" });
    const turret = first.gunnery.addTurret(old.parts, { turnRate: 99, shell: { speed: 9 } });
    turret.aimAt({ x: 10, y: 12, z: 30 });
    for (let frame = 0; frame < 9; frame++) first.gunnery.update(0.1);

    const scene = new Scene();
    const gunnery = createGunnery(scene, World.load(JSON.parse(JSON.stringify(first.world.save()))));
    const { ship, parts } = build(scene);
    gunnery.bindBody(ship, id);
    gunnery.bindTurret(parts, turret.id);
    gunnery.update(0.1);
    for (const root of [first.scene, scene]) root.updateMatrixWorld();
    expect(parts.barrel.matrixWorld.elements).toEqual(
      old.parts.barrel.matrixWorld.elements.map((value) => expect.closeTo(value, 6)),
    );
    expect(gunnery.world.bodies.size).toBe(first.world.bodies.size);
    const hit = gunnery.world.cast({ from: { x: 10, y: 2.1, z: 30 }, to: { x: 10, y: 2.1, z: 0 } });
    expect(gunnery.identify(hit).mesh).toBe(parts.barrel);
  });

  test("a bound body keeps a shape that it was given, which then scales with its object", () => {
    const { gunnery, world, shoot } = setUp();
    const mesh = cube();
    mesh.scale.setScalar(2);
    gunnery.bindBody(mesh, world.addBody({ shape: sphere(3), position: { x: 10, y: 0, z: 0 } }));
    const before = shoot([0, 0, 0], [20, 0, 0]).point;
    mesh.scale.setScalar(4);
    expect([before, shoot([0, 0, 0], [20, 0, 0]).point]).toEqual([near(7, 0, 0), near(4, 0, 0)]);
  });

  test("an object can follow a shell's body", () => {
    const { gunnery, world } = setUp();
    world.fire({ position: { x: 0, y: 0, z: 0 }, velocity: { x: 10, y: 0, z: 0 }, body: { shape: sphere(1) } });
    const missile = new Group();
    gunnery.bindBody(missile, gunnery.bodies[0]);
    gunnery.update(0.2);
    expect({ ...missile.position }).toEqual(near(2, 0, 0));
  });
});

test("refusals say what is wrong", () => {
  const { gunnery, scene, world } = setUp();
  const stranger = new World().addBody({ shape: sphere(1) });
  const { id } = world.addBody({ shape: sphere(1) });
  expect(() => gunnery.bindBody(cube(), 99)).toThrow(/no body with the id 99/);
  expect(() => gunnery.bindBody(cube(), stranger)).toThrow(/another world.*pass its id/);
  expect(() => gunnery.bindBody(cube(), id, { team: "red" })).toThrow(/no option "team"/);
  expect(() => gunnery.bindTurret({ turret: cube() }, undefined)).toThrow(/a turret or its id/);
  expect(() => gunnery.addBody(cube(), { parent: cube() })).toThrow(/parent.*call addBody/);
  expect(() => Object.assign(gunnery, { fixedStep: 0 })).toThrow(/fixedStep/);
  expect(() => Object.assign(gunnery, { world: world.save() })).toThrow(/must be a World/);
  expect(() => createGunnery(scene, new FlatWorld())).toThrow(/dimensions/);
});
