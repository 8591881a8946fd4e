// What only Babylon.js has. The cases that it shares with three.js are in test/spatial.
import { AssetContainer } from "@babylonjs/core/assetContainer.js";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Ray } from "@babylonjs/core/Culling/ray.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import "@babylonjs/core/Meshes/instancedMesh.js";
import { Scene } from "@babylonjs/core/scene.js";
import { createGunnery } from "gunnery/babylon";
import { describe, expect, test } from "vitest";
import { inBabylonScene, point } from "../spatial/engines.js";
import { near } from "../three/setup.js";

const across = ({ shoot }, y = 0) => shoot([0, y + 0.1, 0.2], [20, y + 0.1, 0.2]);

describe("the clock", () => {
  function rendering() {
    const kit = inBabylonScene();
    const camera = new FreeCamera("", Vector3.Zero(), kit.scene);
    kit.scene.getEngine().getDeltaTime = () => 50;
    return { ...kit, camera };
  }

  test("it steps when the scene renders, after even those observers that the game adds later", () => {
    const { scene, gunnery, world, box } = rendering();
    const mesh = box();
    const body = gunnery.addBody(mesh);
    scene.onBeforeRenderObservable.add(() => mesh.position.x++);
    for (let frame = 0; frame < 3; frame++) scene.render();
    expect([world.time, body.position.x]).toEqual([expect.closeTo(0.15), 3]);
  });

  test("a game that calls update keeps time alone, until it sets autoUpdate", () => {
    const { scene, gunnery, world } = rendering();
    gunnery.update(0.1);
    scene.render();
    const byHand = world.time;
    gunnery.autoUpdate = true;
    scene.render();
    expect([byHand, world.time]).toEqual([0.1, expect.closeTo(0.15)]);
  });

  test("destroy stops it and leaves nothing in the scene, and disposing of the scene ends it", () => {
    const { scene, gunnery, world, box } = rendering();
    const mesh = box();
    gunnery.addBody(mesh);
    gunnery.debug = true;
    scene.render();
    gunnery.destroy();
    scene.render();
    expect([world.time, scene.meshes.map((left) => left === mesh)]).toEqual([0.05, [true]]);
    expect(scene.materials.filter(({ name }) => name.startsWith("gunnery")).length).toBe(0);
    const second = createGunnery(scene);
    scene.dispose();
    expect(() => second.update(0.1)).toThrow(/has ended/);
  });

  test("a gun that is held by the camera goes where the camera goes", () => {
    const { gunnery, camera, group, play } = rendering();
    const turret = gunnery.addTurret({ turret: group({ parent: camera, at: [0, 0, 2] }) }, { shell: { speed: 9 } });
    camera.position.set(5, 1, 0);
    camera.rotation.y = Math.PI / 2;
    play(2);
    expect(turret.position).toEqual(near(7, 1, 0));
  });
});

test("an InstancedMesh shares its source's shape, and is hit while the source is switched off", () => {
  const kit = inBabylonScene();
  const source = kit.box();
  const copy = source.createInstance("copy");
  copy.position.x = 10;
  const shapes = [source, copy].map((mesh) => kit.gunnery.addBody(mesh).shape);
  source.setEnabled(false);
  const hit = across(kit);
  expect([shapes[0] === shapes[1], hit.mesh === copy, hit.point]).toEqual([true, true, near(9, 0.1, 0.2)]);
  expect(() => kit.gunnery.addInstances(source.createInstance("other"))).toThrow(/"other".*use addBody/);
});

test("thin instances that are added one by one get bodies, also past the first buffer", () => {
  const kit = inBabylonScene();
  const mesh = kit.box();
  mesh.thinInstanceAdd(Matrix.Translation(10, 0, 0));
  const bodies = kit.gunnery.addInstances(mesh);
  for (let id = 1; id < 40; id++) mesh.thinInstanceAdd(Matrix.Translation(10, 10 * id, 0));
  const hit = across(kit, 390);
  expect([hit.instanceId, hit.body === bodies[39]]).toEqual([39, true]);
});

test("a thin instance that moves within a body is hit where it is drawn", () => {
  const kit = inBabylonScene();
  const fence = kit.pool(1);
  kit.setInstance(fence, 0, [10, 0, 0]);
  kit.gunnery.addBody(fence);
  kit.play(1);
  kit.setInstance(fence, 0, [15, 0, 0]);
  expect(across(kit).point).toEqual(near(14, 0.1, 0.2));
});

test("children that take turns with setEnabled are solid only while they are on", () => {
  const kit = inBabylonScene();
  const [idle, walk] = [kit.box(), kit.box({ size: [4, 2, 2] })];
  walk.setEnabled(false);
  kit.gunnery.addBody(kit.group({ at: [10, 0, 0], children: [idle, walk] }));
  const fronts = [false, true, false].map((isWalking) => {
    idle.setEnabled(!isWalking);
    walk.setEnabled(isWalking);
    return across(kit).point.x;
  });
  expect(fronts).toEqual([9, 8, 9].map((x) => expect.closeTo(x)));
});

test("a body whose only child is switched off when it is added waits for that child", () => {
  const kit = inBabylonScene();
  const art = kit.box({ at: [10, 0, 0] });
  art.setEnabled(false);
  kit.gunnery.addBody(kit.group({ children: [art] }));
  expect(across(kit)).toBeUndefined();
  art.setEnabled(true);
  expect(across(kit).point).toEqual(near(9, 0.1, 0.2));
});

test.each([
  ["removeMesh", ({ scene }, mesh) => [() => scene.removeMesh(mesh), () => scene.addMesh(mesh)]],
  [
    "an AssetContainer",
    ({ scene }, mesh) => {
      const container = new AssetContainer(scene);
      container.meshes.push(mesh);
      return [() => container.removeAllFromScene(), () => container.addAllToScene()];
    },
  ],
])("a mesh that %s takes out is not hit until it is back, alone or within a body", (_, prepare) => {
  for (const isChild of [false, true]) {
    const kit = inBabylonScene();
    const mesh = kit.box({ at: [10, 0, 0] });
    const body = kit.gunnery.addBody(isChild ? kit.group({ children: [mesh, kit.box({ at: [0, 9, 0] })] }) : mesh);
    const hits = prepare(kit, mesh).map((change) => {
      change();
      return across(kit)?.body === body;
    });
    expect(hits).toEqual([false, true]);
  }
});

test.each([
  ["a frozen matrix, whatever its position says", (mesh) => mesh.freezeWorldMatrix().position.set(50, 0, 0)],
  ["a matrix that it is frozen to", (mesh) => mesh.freezeWorldMatrix(Matrix.Translation(14, 0, 0))],
  ["a pivot matrix that is not undone", (mesh) => mesh.setPreTransformMatrix(Matrix.Translation(3, 0, 0))],
  ["a pivot matrix that turns", (mesh) => mesh.setPivotMatrix(Matrix.RotationY(1)).scaling.set(2, 1, 1)],
  ["its scalingDeterminant", (mesh) => Object.assign(mesh, { scalingDeterminant: 2 })],
  [
    "vertices that are edited in place",
    (mesh) => {
      const positions = mesh.getVerticesData("position");
      for (let at = 0; at < positions.length; at += 3) positions[at] *= 0.5;
      mesh.updateVerticesData("position", positions, true);
    },
  ],
  ["fewer triangles", (mesh) => mesh.setIndices(mesh.getIndices().slice(0, 18))],
  ["unindexed vertices", (mesh) => mesh.convertToUnIndexedMesh().position.set(3, 0, 0)],
])("a mesh is hit where Babylon.js's own ray finds it, with %s", (_, change) => {
  const kit = inBabylonScene();
  const mesh = kit.box({ at: [4, 0, 0] });
  mesh.markVerticesDataAsUpdatable("position");
  kit.gunnery.addBody(kit.group({ at: [6, 0, 0], children: [mesh] }));
  kit.play(1);
  change(mesh);
  kit.play(1);
  const { x } = kit.pick([mesh], point([0, 0.1, 0.2]), point([20, 0.1, 0.2])).point;
  expect(across(kit).point).toEqual(near(x, 0.1, 0.2, 4));
});

test("the game's own onGeometryUpdated is still called", () => {
  const kit = inBabylonScene();
  const mesh = kit.box({ at: [10, 0, 0] });
  kit.gunnery.addBody(mesh);
  let calls = 0;
  mesh.geometry.onGeometryUpdated = () => calls++;
  kit.play(1);
  mesh.setVerticesData(
    "position",
    mesh.getVerticesData("position").map((value) => 2 * value),
  );
  expect([across(kit).point, calls]).toEqual([near(8, 0.1, 0.2), 1]);
});

test("a gun that is turned by its rotation is not given a quaternion, and a frozen one still turns", () => {
  const { gunnery, group, play, toWorld } = inBabylonScene();
  const [plain, frozen] = [group(), group().freezeWorldMatrix()];
  for (const turret of [plain, frozen]) gunnery.addTurret({ turret }, { angle: 0.7, shell: { speed: 9 } });
  play(1);
  expect([plain.rotationQuaternion, plain.rotation.y]).toEqual([null, expect.closeTo(0.7, 9)]);
  expect(toWorld(frozen, [1, 0, 0])).toEqual(near(Math.cos(0.7), 0, -Math.sin(0.7)));
});

test("shells are thin instances of one mesh that the game's own rays pass, and it comes back if disposed of", () => {
  const { scene, gunnery, world } = inBabylonScene();
  for (let y = 0; y < 500; y++) world.fire({ position: point([0, y, 0]), velocity: point([60, 0, 0]), radius: 0.2 });
  gunnery.update(0.05);
  scene.getMeshByName("gunnery shells").dispose();
  gunnery.update(0.05);
  const mesh = scene.getMeshByName("gunnery shells");
  const nose = Vector3.TransformCoordinates(new Vector3(0, 0, 0.5), mesh.thinInstanceGetWorldMatrices()[499]);
  expect([mesh.thinInstanceCount, nose.asArray()]).toEqual([
    500,
    [6.2, 499, 0].map((value) => expect.closeTo(value, 4)),
  ]);
  expect(scene.pickWithRay(new Ray(new Vector3(5.5, 0, 9), new Vector3(0, 0, -1))).hit).toBe(false);
  gunnery.drawShells = false;
  expect(scene.meshes.length).toBe(0);
});

test("refusals say what to pass instead", () => {
  const { scene, gunnery, box } = inBabylonScene();
  const gone = box({ name: "gone" });
  gone.dispose();
  const stranger = new Mesh("stranger", new Scene(scene.getEngine()));
  expect(() => createGunnery(scene.getEngine())).toThrow(/scene must be a Babylon.js Scene/);
  expect(() => gunnery.addBody(gone)).toThrow(/"gone".*disposed/);
  expect(() => gunnery.addBody(stranger)).toThrow(/"stranger".*another scene/);
  expect(() => gunnery.addBody(new AssetContainer(scene))).toThrow(/pass its root/);
  expect(() => gunnery.addBody(new FreeCamera("", Vector3.Zero(), scene))).toThrow(/FreeCamera.*TransformNode/);
  expect(() => Object.assign(gunnery, { autoUpdate: 1 })).toThrow(/autoUpdate/);
});
