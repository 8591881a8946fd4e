import * as THREE from "three";
import { describe, expect, test } from "vitest";
import { cube, near, setUp } from "./setup.js";

const { Vector3, Group } = THREE;
const quick = { turnRate: 100, shell: { speed: 100 } };

function gunParts() {
  const barrel = new Group().translateY(0.5);
  return { turret: new Group().add(barrel), barrel };
}

function worldDirection(object, local) {
  object.updateWorldMatrix(true, false);
  return new Vector3(...local).transformDirection(object.matrixWorld);
}

describe("the barrel is drawn along the line of fire", () => {
  test.each([
    ["for a model that faces +x", undefined, [1, 0, 0], () => {}],
    ["for a glTF model, which faces +z", "+z", [0, 0, 1], () => {}],
    ["for any level forward", { x: -1, y: 0, z: 1 }, [-1, 0, 1], () => {}],
    ["for a cylinder laid on its side", "+x", [0, 1, 0], ({ barrel }) => barrel.rotateZ(-Math.PI / 2)],
    ["for a barrel modelled raised", "+z", [0, 0, 1], ({ barrel }) => barrel.rotateX(-0.4)],
    ["for a mirrored turret", "+z", [0, 0, 1], ({ turret }) => turret.scale.set(2, 2, -2)],
    ["on a mirrored, unevenly scaled ship", "-z", [0, 0, -1], (_, ship) => ship.scale.set(-3, 1, 2)],
    [
      "for a model with z up",
      "+y",
      [0, 1, 0],
      ({ turret, barrel }) => [turret.rotateX(-Math.PI / 2), barrel.position.set(0, 0, 1)],
    ],
  ])("%s", (_, forward, along, change) => {
    const { scene, gunnery } = setUp();
    const parts = gunParts();
    const ship = cube(5, 0, 5).add(parts.turret.translateY(1).translateX(0.5));
    scene.add(ship);
    change(parts, ship);
    gunnery.addBody(ship);
    const turret = gunnery.addTurret(parts, { ...quick, forward });
    const goal = new Vector3(-40, 30, 25);
    turret.aimAt(goal);
    ship.rotation.set(0.2, 2, -0.15);
    for (let frame = 0; frame < 3; frame++) gunnery.update(0.1);

    const pivot = parts.barrel.getWorldPosition(new Vector3());
    expect(turret.position).toEqual(near(...pivot));
    expect(worldDirection(parts.barrel, along)).toEqual(near(...goal.sub(pivot).normalize()));
    const ownUp = forward === "+y" ? [0, 0, 1] : [0, 1, 0];
    expect(worldDirection(parts.turret, ownUp)).toEqual(near(...worldDirection(ship, [0, 1, 0])));
  });
});

test("angles mean what rotation.y does, and a +z barrel rises by a negative rotation.x", () => {
  const { gunnery } = setUp();
  const [plain, gltf] = [gunParts(), gunParts()];
  gunnery.addTurret(plain, { ...quick, angle: 0.7 });
  gunnery.addTurret(gltf, { ...quick, forward: "+z" }).aimAt({ x: 0, y: 10.5, z: 10 });
  gunnery.update(0.1);
  expect(plain.turret.rotation.y).toBeCloseTo(0.7, 9);
  expect(gltf.barrel.rotation.x).toBeCloseTo(-Math.PI / 4, 6);
});

test("a turret outside its mount's hierarchy rides on it all the same", () => {
  const { scene, gunnery } = setUp();
  const [ship, parts] = [cube(10), gunParts()];
  scene.add(ship, parts.turret.translateX(12).translateY(1));
  gunnery.addBody(ship);
  gunnery.addTurret(parts, { ...quick, mount: ship });
  ship.translateZ(20).rotateY(Math.PI / 2);
  gunnery.update(0.1);
  expect({ ...parts.turret.position }).toEqual(near(10, 1, 18));
});

test("a gun on a rocking ship takes its team, and hits a crossing enemy with every shell", () => {
  const { scene, gunnery } = setUp({ gravity: { x: 0, y: -10, z: 0 } });
  const [ship, enemy, parts] = [cube(), cube(150, 0, -40), gunParts()];
  scene.add(ship.add(parts.turret.translateY(1)), enemy);
  gunnery.addBody(ship, { team: "red" });
  gunnery.addBody(enemy, { team: "blue" });
  gunnery.addTurret(parts, { reload: 0.5, barrelLength: 2, shell: { speed: 100, lifetime: 2 } });
  const ends = [];
  for (let frame = 0; frame < 480; frame++) {
    ship.rotation.x = 0.1 * Math.sin(frame / 40);
    enemy.position.z += 10 / 60;
    ends.push(...gunnery.update(1 / 60).filter(({ type }) => type !== "fire"));
  }
  expect(ends.length).toBeGreaterThan(8);
  expect(ends.every(({ mesh }) => mesh === enemy)).toBe(true);
});

test("a turret goes when its object leaves the scene", () => {
  const { scene, gunnery } = setUp();
  const parts = gunParts();
  scene.add(parts.turret);
  const turret = gunnery.addTurret(parts, quick);
  parts.turret.removeFromParent();
  gunnery.update(0.1);
  expect(turret.removed).toBe(true);
});

test("refusals name the cause, and neither add a turret nor move the art", () => {
  const { gunnery, world } = setUp();
  const parts = gunParts();
  parts.turret.rotation.y = 1;
  const tower = Object.assign(cube(), { name: "tower" });
  gunnery.addBody(tower);
  expect(() => gunnery.addTurret(parts.turret, quick)).toThrow(/\{ turret, barrel \}/);
  expect(() => gunnery.addTurret({ turret: undefined }, quick)).toThrow(/turret must be an Object3D/);
  expect(() => gunnery.addTurret({ ...parts, barel: tower }, quick)).toThrow(/barel/);
  expect(() => gunnery.addTurret({ turret: tower }, quick)).toThrow(/"tower".*Group/);
  expect(() => gunnery.addTurret(parts, { ...quick, forward: "z" })).toThrow(/forward.*"z"/);
  expect(() => gunnery.addTurret(parts, { ...quick, forward: "+y" })).toThrow(/forward points along the axis/);
  expect(() => gunnery.addTurret(parts, { ...quick, mount: cube() })).toThrow(/call addBody/);
  expect(() => gunnery.addTurret(parts, { ...quick, mount: "ship" })).toThrow(/mount/);
  expect(() => gunnery.addTurret(parts, { ...quick, reloud: 1 })).toThrow(/reloud/);
  expect([world.turrets.size, parts.turret.rotation.y]).toEqual([0, 1]);
  const gun = cube();
  gunnery.addTurret({ turret: gun }, quick);
  expect(() => gunnery.addBody(gun, { team: "red" })).toThrow(/already a gun.*no team/);
});
