import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { MorphTarget } from "@babylonjs/core/Morph/morphTarget.js";
import { MorphTargetManager } from "@babylonjs/core/Morph/morphTargetManager.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import { sphere } from "gunnery/3d";
import { BoxGeometry } from "three";
import { describe, expect, test } from "vitest";
import { ENGINES, inBabylonScene, point } from "../spatial/engines.js";
import { seeded } from "../support/random.js";
import { near } from "../three/setup.js";

const across = ({ shoot }) => shoot([0, 0.1, 0.2], [20, 0.1, 0.2]);

/** A glTF tank that faces +z, with its turret off to one side so that a mirror would show. Every mesh is a unit cube. */
function tankFile() {
  const corners = new BoxGeometry().toNonIndexed().attributes.position.array;
  const bytes = Buffer.from(corners.buffer);
  const file = {
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0, 1] }],
    nodes: [
      { name: "hull", mesh: 0, scale: [3, 1, 5] },
      { name: "turret", translation: [0.8, 1, 0], children: [2, 3] },
      { name: "house", mesh: 0 },
      { name: "barrel", translation: [0, 0.2, 0], children: [4] },
      { name: "tube", mesh: 0, translation: [0, 0, 1.5], scale: [0.2, 0.2, 3] },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 36, type: "VEC3", min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] },
    ],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    buffers: [{ byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` }],
  };
  return `data:${JSON.stringify(file)}`;
}

describe.each(ENGINES.slice(1))("a glTF tank in %s", (_, setUp) => {
  test("fires from its drawn muzzle, and is hit where Babylon.js's own rays find it", async () => {
    const kit = setUp();
    const { scene, gunnery, world } = kit;
    const { meshes } = await ImportMeshAsync(tankFile(), scene, { pluginOptions: { gltf: { skipMaterials: true } } });
    const [root, ...drawn] = meshes;
    const parts = { turret: scene.getNodeByName("turret"), barrel: scene.getNodeByName("barrel") };
    gunnery.addBody(root);
    const turret = gunnery.addTurret(parts, { turnRate: 99, barrelLength: 3, shell: { speed: 50 } });
    root.position.set(3, 0, 1);
    root.addRotation(0.1, 0.8, 0);
    turret.aimAt(point([-20, 15, 9]));
    kit.play(12);
    expect(turret.muzzle).toEqual(near(...Object.values(kit.toWorld(parts.barrel, [0, 0, 3])), 4));

    const { around, pick } = seeded(1);
    const names = Array.from({ length: 200 }, () => {
      const middle = Object.values(kit.toWorld(pick(drawn), [around(0.4), around(0.4), around(0.4)]));
      const way = [around(30), around(30), around(30)];
      const [from, to] = [-1, 1].map((end) => point(middle.map((value, axis) => value + end * way[axis])));
      const [hit, expected] = [world.cast({ from, to }), kit.pick(drawn, from, to)];
      expect([hit.point, gunnery.identify(hit).mesh.name]).toEqual([
        near(...Object.values(expected.point), 3),
        expected.mesh.name,
      ]);
      return expected.mesh.name;
    });
    expect(new Set(names).size).toBe(3);
  });
});

/** A cube at x = 10 whose every vertex follows one bone. */
function skinned(kit) {
  const mesh = kit.box({ at: [10, 0, 0] });
  mesh.skeleton = new Skeleton("", "", kit.scene);
  const bone = new Bone("", mesh.skeleton, null, Matrix.Identity());
  const slots = Array.from({ length: 4 * mesh.getTotalVertices() }, (_, at) => at % 4);
  mesh.setVerticesData(
    "matricesIndices",
    slots.map(() => 0),
  );
  mesh.setVerticesData(
    "matricesWeights",
    slots.map((slot) => Number(slot === 0)),
  );
  return { mesh, slide: (x) => bone.setPosition(bone.position.clone().set(x, 0, 0)), bone };
}

test.each([
  ["when it is animated", { animated: true }, () => {}, 12],
  ["after refresh", {}, (gunnery, mesh) => gunnery.refresh(mesh), 12],
  ["at no other time", {}, () => {}, 9],
])("a skin is read again %s", (_, options, ask, x) => {
  const kit = inBabylonScene();
  const { mesh, slide } = skinned(kit);
  kit.gunnery.addBody(mesh, options);
  kit.play(1);
  slide(3);
  ask(kit.gunnery, mesh);
  expect(across(kit).point).toEqual(near(x, 0.1, 0.2));
});

test("a hitbox that is attached to a bone follows it, as a part of the skinned mesh's body", () => {
  const kit = inBabylonScene();
  const { mesh, slide, bone } = skinned(kit);
  const body = kit.gunnery.addBody(mesh, { team: "blue", health: 5, filter: () => false });
  const head = kit.group();
  head.attachToBone(bone, mesh);
  kit.gunnery.addBody(head, { shape: sphere(0.5) });
  slide(3);
  mesh.position.x = 11;
  kit.play(1);
  const hit = kit.shoot([0, 0, 0], [20, 0, 0]);
  expect([hit.point, hit.object === head, body.health]).toEqual([near(13.5, 0, 0), true, 4]);
});

test("a morphed mesh is hit as it is drawn", () => {
  const kit = inBabylonScene();
  const mesh = kit.box({ at: [10, 0, 0] });
  const target = new MorphTarget("", 0.5, kit.scene);
  target.setPositions(mesh.getVerticesData("position").map((value) => 3 * value));
  mesh.morphTargetManager = new MorphTargetManager(kit.scene);
  mesh.morphTargetManager.addTarget(target);
  kit.gunnery.addBody(mesh);
  expect(across(kit).point).toEqual(near(8, 0.1, 0.2));
});
