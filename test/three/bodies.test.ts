import { box, mesh as meshShape, plane, pointCloud, sphere } from "gunnery/3d";
import { createGunnery } from "gunnery/three";
import * as THREE from "three";
import { describe, expect, test, vi } from "vitest";
import { Transform } from "../../src/adapter/spatial/transform.js";
import { cube, near, setUp } from "./setup.js";

test("a hit gives back the object and the mesh, to listeners and from update, with no render in between", () => {
  const { scene, gunnery, shoot } = setUp();
  const [hull, mast] = [cube(), cube(0, 5, 0)];
  const ship = new THREE.Group().add(hull, mast);
  scene.add(new THREE.Group().add(ship).translateX(10));
  gunnery.addBody(ship);
  const heard = [];
  gunnery.on("hit", (hit) => heard.push(hit));
  const hit = shoot([0, 5.2, 0.3], [20, 5.2, 0.3]);
  expect(hit.point).toEqual(near(9, 5.2, 0.3));
  expect([hit.object, hit.mesh, hit.body.data].map(({ id }) => id)).toEqual([ship.id, mast.id, ship.id]);
  expect(heard.length).toBe(1);
  expect(heard[0]).toBe(hit);
});

test("a mirrored object does not turn its body, and a shell's radius stays in world units", () => {
  const { gunnery, shoot } = setUp();
  const mesh = cube(10);
  mesh.scale.set(4, 1, -1);
  const body = gunnery.addBody(mesh);
  expect(Math.abs(body.rotation.w)).toBe(1);
  expect(shoot([0, 0, 0], [20, 0, 0], 0.5).position).toEqual(near(5.5, 0, 0));
});

test("an object placed by its matrix alone is followed", () => {
  const { gunnery, shoot } = setUp();
  const mesh = Object.assign(cube(), { matrixAutoUpdate: false });
  gunnery.addBody(mesh);
  mesh.matrix.makeTranslation(10, 20, 0);
  gunnery.update(0.1);
  expect(shoot([0, 20, 0], [20, 20, 0]).point).toEqual(near(9, 20, 0));
});

test("an object that crosses a shell's path within an update is hit, unless it was refreshed", () => {
  const { gunnery, shoot } = setUp();
  const mesh = cube(10, -10, 0);
  gunnery.addBody(mesh);
  for (const y of [-40, -41, -30, -20, -10]) {
    mesh.position.y = y;
    gunnery.update(1 / 60);
  }
  mesh.position.y = 10;
  expect(shoot([0, 0, 0], [20, 0, 0])).toBeDefined();
  mesh.position.y = -10;
  gunnery.refresh(mesh);
  expect(shoot([0, 0, 0], [20, 0, 0])).toBeUndefined();
});

describe("sharing", () => {
  test("clones share one shape wherever they stand, and keep it as they move", () => {
    const { gunnery, shoot } = setUp();
    const model = new THREE.Group().add(cube(1).rotateZ(0.3), cube(0, 3));
    model.scale.set(1.7, 2, 3);
    const ships = Array.from({ length: 50 }, (_, index) =>
      model
        .clone()
        .translateZ(1e4 * index)
        .rotateY(index),
    );
    const bodies = ships.map((ship) => gunnery.addBody(ship));
    const { shape } = bodies[0];
    for (const ship of ships.slice(2)) ship.rotateX(0.4);
    const hit = shoot([0, 50, 1e4], [0, 0, 1e4]);
    expect(bodies.every((body) => body.shape === shape)).toBe(true);
    expect(hit.mesh).toBe(ships[1].children[1]);
  });

  test("edited geometry gets a new shape", () => {
    const { gunnery, shoot } = setUp();
    const mesh = cube(10);
    gunnery.addBody(mesh);
    mesh.geometry.scale(3, 1, 1);
    gunnery.refresh(mesh);
    expect(shoot([0, 0, 0], [20, 0, 0]).point).toEqual(near(7, 0, 0));
  });

  test("instances share one shape, and each follows its own matrix", () => {
    const { scene, gunnery, shoot } = setUp();
    const crates = new THREE.InstancedMesh(new THREE.BoxGeometry(2, 2, 2), undefined, 200);
    const matrixOf = (id) => new THREE.Matrix4().makeRotationX(id).scale(new THREE.Vector3(1.3, 1.3, 1.3));
    for (let id = 0; id < 200; id++) crates.setMatrixAt(id, matrixOf(id).setPosition(10, 10 * id, 0));
    scene.add(crates);
    const bodies = gunnery.addInstances(crates);
    expect(new Set(bodies.map(({ shape }) => shape)).size).toBe(1);
    crates.setMatrixAt(3, matrixOf(3).setPosition(15, 30, 0));
    crates.setMatrixAt(4, new THREE.Matrix4().makeScale(0, 0, 0).setPosition(10, 40, 0));
    gunnery.update(0.1);
    const hit = shoot([0, 30, 0], [20, 30, 0]);
    expect([hit.mesh === crates, hit.instanceId, hit.body === bodies[3]]).toEqual([true, 3, true]);
    expect(hit.point).toEqual(near(13.7, 30, 0));
    expect(shoot([0, 40.5, 0], [20, 40.5, 0])).toBeUndefined();
  });
});

test("morphs are read again only for an animated body", () => {
  const { gunnery, shoot } = setUp();
  const geometry = new THREE.BoxGeometry(2, 2, 2);
  geometry.morphAttributes.position = [geometry.clone().translate(5, 0, 0).attributes.position];
  const blobs = [cube(10, 0, 0, geometry), cube(10, 10, 0, geometry)];
  for (const [index, blob] of blobs.entries()) gunnery.addBody(blob, { animated: index === 1 });
  for (const blob of blobs) blob.morphTargetInfluences[0] = 1;
  expect([0, 10].map((y) => shoot([0, y, 0], [20, y, 0]).point)).toEqual([near(9, 0, 0), near(14, 10, 0)]);
});

test("the filter, coarse levels of detail and the adapter's own drawings are left out; hidden meshes are not", () => {
  const { scene, gunnery, world, shoot } = setUp();
  const [flash, proxy] = [cube(4), Object.assign(cube(10), { visible: false })];
  scene.add(flash, new THREE.LOD().addLevel(proxy, 0).addLevel(cube(7), 100));
  world.fire({ position: { x: 2, y: 0, z: 0 }, velocity: { x: 0, y: 1e-3, z: 0 }, radius: 0.5 });
  gunnery.update(0);
  gunnery.addBody(scene, { filter: (mesh) => mesh !== flash });
  expect(shoot([0, 0, 0], [20, 0, 0]).mesh).toBe(proxy);
});

test.each([
  ["sphere", sphere(1), [2, 2, 2], 8],
  ["sphere, by its largest factor,", sphere(1), [1, -3, 1], 7],
  ["box", box(2, 2, 2), [-4, 1, 2], 6],
  ["mesh", meshShape([1, -1, -1, 1, 1, -1, 1, 0, 1]), [-3, 1, 1], 7],
  ["pointCloud", pointCloud([{ x: 1, y: 0, z: 0 }]), [-5, 1, 1], 5],
])("a given %s is scaled with its object", (_, shape, scale, x) => {
  const { gunnery, shoot } = setUp();
  const object = new THREE.Group().translateX(10);
  object.scale.set(...scale);
  gunnery.addBody(object, { shape });
  const hit = shoot([0, 0, 0], [20, 0, 0], 0.1);
  expect(hit.point).toEqual(near(x, 0, 0));
  expect([hit.object === object, hit.mesh]).toEqual([true, undefined]);
});

test("a given plane stays level under a scaled object", () => {
  const { gunnery, shoot } = setUp();
  const sea = new THREE.Group().translateY(-3);
  sea.scale.set(100, 2, 50);
  gunnery.addBody(sea, { shape: plane() });
  expect(shoot([500, 7, 0], [500, -9, 0]).point).toEqual(near(500, -3, 0));
});

test("a body goes when its object leaves the scene, but not when it changes parent or was never in it", () => {
  const { scene, gunnery } = setUp();
  const [leaving, moving, proxy] = [cube(), cube(), cube()];
  const fleet = new THREE.Group().add(leaving, moving);
  scene.add(fleet);
  const bodies = [leaving, moving, proxy].map((mesh) => gunnery.addBody(mesh));
  scene.remove(fleet).add(moving);
  gunnery.update(0.1);
  expect(bodies.map(({ removed }) => removed)).toEqual([true, false, false]);
  scene.add(fleet);
  expect(gunnery.addBody(leaving)).toBe(gunnery.bodyOf(leaving));
});

test("coming back from a hidden tab fires no backlog", () => {
  const { gunnery, world } = setUp();
  gunnery.update(3600);
  expect(world.time).toBe(0.25);
});

test("refusals name the object and the remedy, and change nothing", () => {
  const { scene, gunnery, world } = setUp();
  const named = (object, name) => Object.assign(object, { name });
  const added = named(cube(), "added");
  gunnery.addBody(added);
  const broken = named(cube(), "broken");
  broken.geometry.attributes.position.setX(3, Number.NaN);
  const crates = named(new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 3), "crates");
  crates.setMatrixAt(2, new THREE.Matrix4().makeTranslation(1e12, 0, 0));
  const forest = named(new THREE.InstancedMesh(new THREE.SphereGeometry(1, 64, 64), undefined, 1000), "forest");

  expect(() => gunnery.addBody(named(new THREE.Group(), "ship"))).toThrow(/"ship".*no triangles.*pass a shape/);
  expect(() => gunnery.addBody(new THREE.Points(added.geometry))).toThrow(/unnamed Points.*no triangles/);
  expect(() => gunnery.addBody({ scene })).toThrow(/pass its scene/);
  expect(() => gunnery.addBody(named(new THREE.BatchedMesh(1, 9, 9), "town"))).toThrow(/"town".*InstancedMesh/);
  expect(() => gunnery.addBody(broken)).toThrow(/"broken".*NaN/);
  expect(() => gunnery.addBody(added)).toThrow(/"added" already has a body/);
  expect(() => gunnery.addBody(forest)).toThrow(/"forest".*addInstances/);
  expect(() => gunnery.addBody(cube(), { teem: 1 })).toThrow(/teem/);
  expect(() => gunnery.addBody(cube(), { animated: "yes" })).toThrow(/animated/);
  expect(() => gunnery.addBody(cube().translateX(1), { shape: "box" })).toThrow(/shape/);
  expect(() => gunnery.addInstances(crates)).toThrow(/"crates"/);
  expect(() => gunnery.addInstances(cube())).toThrow(/use addBody/);
  expect(() => gunnery.update(Number.NaN)).toThrow(/seconds.*NaN/);
  expect(() => gunnery.update(-1)).toThrow(/seconds/);
  expect(() => createGunnery(undefined)).toThrow(/scene must be an Object3D/);
  expect([world.bodies.size, world.time]).toEqual([1, 0]);
});

describe("instances", () => {
  function rocks(count) {
    const kit = setUp();
    const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(2, 2, 2), undefined, count);
    for (let id = 0; id < count; id++) mesh.setMatrixAt(id, new THREE.Matrix4().setPosition(10, 10 * id, 0));
    kit.scene.add(mesh);
    return { ...kit, mesh, bodies: kit.gunnery.addInstances(mesh) };
  }

  test("that are still cost a frame no work on matrices, however many they are", () => {
    const counts = [3, 300].map((count) => {
      const { gunnery } = rocks(count);
      gunnery.update(0.1);
      const spy = vi.spyOn(Transform, "fromMatrix");
      gunnery.update(0.1);
      const calls = spy.mock.calls.length;
      spy.mockRestore();
      return calls;
    });
    expect(counts[1]).toBe(counts[0]);
  });

  test.each([
    ["a new matrix", (mesh) => mesh.setMatrixAt(1, new THREE.Matrix4().setPosition(15, 10, 0)), 14],
    ["a move of their mesh", (mesh) => mesh.translateX(3), 12],
    ["a new geometry", (mesh) => Object.assign(mesh, { geometry: new THREE.BoxGeometry(6, 2, 2) }), 7],
    ["a lower count", (mesh) => Object.assign(mesh, { count: 1 }), undefined],
    ["their mesh's being hidden", (mesh) => Object.assign(mesh, { visible: false }), undefined],
  ])("that have been still follow %s", (_, change, x) => {
    const { gunnery, mesh, shoot } = rocks(2);
    for (let frame = 0; frame < 3; frame++) gunnery.update(0.1);
    change(mesh);
    gunnery.update(0.1);
    expect(shoot([0, 10, 0.1], [20, 10, 0.1])?.point).toEqual(x && near(x, 10, 0.1));
  });
});

test.each([
  ["a new geometry", (mesh) => Object.assign(mesh, { geometry: new THREE.BoxGeometry(6, 2, 2) }), 7],
  ["moved vertices", (mesh) => mesh.geometry.translate(3, 0, 0), 12],
  ["a shorter draw range", (mesh) => mesh.geometry.setDrawRange(0, 6), 11],
  [
    "a moved instance",
    (mesh) => {
      mesh.setMatrixAt(0, new THREE.Matrix4().setPosition(5, 0, 0));
      mesh.instanceMatrix.needsUpdate = true;
    },
    14,
  ],
])("a mesh within a body is hit as drawn after %s", (_, edit, x) => {
  const { gunnery, shoot } = setUp();
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(2, 2, 2), undefined, 1).translateX(10);
  gunnery.addBody(new THREE.Group().add(mesh));
  gunnery.update(0.1);
  edit(mesh);
  expect(shoot([0, 0.2, 0.1], [20, 0.2, 0.1]).point).toEqual(near(x, 0.2, 0.1));
});
