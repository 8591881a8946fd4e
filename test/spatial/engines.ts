// The same few calls on each real 3D engine, so that one suite runs on all. New objects are in the scene.
import { Ray } from "@babylonjs/core/Culling/ray.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBoxVertexData } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateLines } from "@babylonjs/core/Meshes/Builders/linesBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Scene } from "@babylonjs/core/scene.js";
import { createGunnery as inBabylon } from "gunnery/babylon";
import { createGunnery as inThree } from "gunnery/three";
import * as THREE from "three";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { onTestFinished } from "vitest";

export const point = ([x, y, z]) => ({ x, y, z });
const plain = ({ x, y, z }) => ({ x, y, z });

function three(worldOptions) {
  const scene = new THREE.Scene();
  const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
  const boxOf = (size, centre) => new THREE.BoxGeometry(...size).translate(...centre);
  return {
    scene,
    gunnery: inThree(scene, worldOptions),
    makeGroup: () => new THREE.Group(),
    makeBox: (size, centre) => new THREE.Mesh(boxOf(size, centre), material),
    makeLines: () => new LineSegments2(new LineSegmentsGeometry().setPositions([0, -9, 0, 0, 9, 0])),
    makePool: (capacity) => new THREE.InstancedMesh(boxOf([2, 2, 2], [0, 0, 0]), material, capacity),
    setMatrices(mesh, matrices) {
      mesh.instanceMatrix = new THREE.InstancedBufferAttribute(matrices, 16);
    },
    matricesOf: (mesh) => mesh.instanceMatrix.array,
    setCount: (mesh, count) => Object.assign(mesh, { count }),
    setParent: (node, parent) => (parent ?? scene).add(node),
    setScale: (node, scale) => node.scale.set(...scale),
    setRotation: (node, { x, y, z, w }) => node.quaternion.set(x, y, z, w),
    setPivot: (node, pivot) => Object.assign(node, { pivot: new THREE.Vector3(...pivot) }),
    setShown: (node, visible) => Object.assign(node, { visible }),
    /** As for a collider that is never drawn. */
    makeUnseen: (mesh) => Object.assign(mesh, { visible: false }),
    redraw: (mesh, size) => Object.assign(mesh, { geometry: boxOf(size, [0, 0, 0]) }),
    copy: (node) => node.clone(),
    destroy: (node) => node.removeFromParent(),
    toWorld: (node, local) => plain(node.localToWorld(new THREE.Vector3(...local))),
    /** The engine's own nearest hit among some meshes. */
    pick(meshes, from, to) {
      scene.updateMatrixWorld();
      const start = new THREE.Vector3().copy(from);
      const way = new THREE.Vector3().subVectors(to, from);
      const [hit] = new THREE.Raycaster(start, way.clone().normalize(), 0, way.length()).intersectObjects(
        meshes,
        false,
      );
      return hit && { mesh: hit.object, point: plain(hit.point), faceIndex: hit.faceIndex };
    },
    /** Whether hiding a child takes it out of its parent's body. */
    hidesChildren: false,
  };
}

function babylon(worldOptions, useRightHandedSystem) {
  const engine = new NullEngine();
  engine.getCaps().instancedArrays = true;
  onTestFinished(() => engine.dispose());
  const scene = Object.assign(new Scene(engine), { useRightHandedSystem });
  const shape = (mesh, [width, height, depth], centre) => {
    const data = CreateBoxVertexData({ width, height, depth });
    data.positions = data.positions.map((value, at) => value + centre[at % 3]);
    data.applyToMesh(mesh);
    return mesh;
  };
  const makeBox = (size, centre) => shape(new Mesh("", scene), size, centre);
  const setMatrices = (mesh, matrices) => mesh.thinInstanceSetBuffer("matrix", matrices, 16, false);
  return {
    scene,
    gunnery: inBabylon(scene, worldOptions),
    makeGroup: () => new TransformNode("", scene),
    makeBox,
    makeLines: () => CreateLines("", { points: [-9, 0, 9, 5].map((y, x) => new Vector3(x, y, 0)) }, scene),
    makePool(capacity) {
      const mesh = makeBox([2, 2, 2], [0, 0, 0]);
      setMatrices(mesh, new Float32Array(16 * capacity));
      return mesh;
    },
    setMatrices,
    matricesOf: (mesh) => mesh._thinInstanceDataStorage.matrixData,
    setCount: (mesh, thinInstanceCount) => Object.assign(mesh, { thinInstanceCount }),
    setParent: (node, parent) => Object.assign(node, { parent: parent ?? null }),
    setScale: (node, scale) => node.scaling.set(...scale),
    // Babylon.js has two ways to turn a node, and each handedness tries one.
    setRotation(node, { x, y, z, w }) {
      const rotation = new Quaternion(x, y, z, w);
      if (useRightHandedSystem) node.rotationQuaternion = rotation;
      else node.rotation = rotation.toEulerAngles();
    },
    setPivot: (node, pivot) => node.setPivotPoint(new Vector3(...pivot)),
    setShown: (node, isShown) => node.setEnabled(isShown),
    makeUnseen: (mesh) => Object.assign(mesh, { isVisible: false }),
    redraw: (mesh, size) => shape(mesh, size, [0, 0, 0]),
    copy: (node) => node.clone("", null),
    destroy: (node) => node.dispose(),
    toWorld: (node, local) => plain(Vector3.TransformCoordinates(new Vector3(...local), node.computeWorldMatrix(true))),
    pick(meshes, from, to) {
      for (const mesh of meshes) mesh.computeWorldMatrix(true);
      const ray = Ray.CreateNewFromTo(new Vector3(from.x, from.y, from.z), new Vector3(to.x, to.y, to.z));
      // By default it takes a ray that passes just beside a triangle to hit it.
      ray.epsilon = 0;
      const hit = scene.pickWithRay(ray, (mesh) => meshes.includes(mesh));
      return hit.hit ? { mesh: hit.pickedMesh, point: plain(hit.pickedPoint), faceIndex: hit.faceId } : undefined;
    },
    hidesChildren: true,
  };
}

/** Adds what is the same on every engine. */
function withHelpers(kit) {
  const { gunnery } = kit;
  const place = (node, { at = [0, 0, 0], parent, children = [], name = "" } = {}) => {
    kit.setParent(Object.assign(node, { name }), parent);
    node.position.set(...at);
    for (const child of children) kit.setParent(child, node);
    return node;
  };
  return {
    ...kit,
    world: gunnery.world,
    group: (options) => place(kit.makeGroup(), options),
    /** By default a cube of side 2. `centre` is in its own frame. */
    box: ({ size = [2, 2, 2], centre = [0, 0, 0], ...options } = {}) => place(kit.makeBox(size, centre), options),
    lines: (options) => place(kit.makeLines(), options),
    /** Room for so many cubes of side 2, none of which is placed yet. */
    pool: (capacity, options) => place(kit.makePool(capacity), options),
    setInstance(mesh, id, at, size = 1, angle = 0) {
      const matrix = new THREE.Matrix4().makeRotationY(angle).scale(new THREE.Vector3().setScalar(size));
      matrix.setPosition(...at).toArray(kit.matricesOf(mesh), 16 * id);
    },
    turn(node, axis, angle) {
      kit.setRotation(node, new THREE.Quaternion().setFromAxisAngle(new THREE.Vector3(...axis).normalize(), angle));
      return node;
    },
    /** Fires a shell that reaches `to` in the next update, and returns its hit. */
    shoot(from, to, radius = 0) {
      const velocity = point(to.map((end, axis) => 8 * (end - from[axis])));
      gunnery.world.fire({ position: point(from), velocity, radius, lifetime: 1 / 8 });
      return gunnery.update(1 / 8).find((event) => event.type === "hit");
    },
    play: (frames) => Array.from({ length: frames }, () => gunnery.update(0.1)).flat(),
  };
}

export const inBabylonScene = (worldOptions?) => withHelpers(babylon(worldOptions, false));

export const ENGINES = [
  ["three.js", (worldOptions?) => withHelpers(three(worldOptions))],
  ["Babylon.js", inBabylonScene],
  ["right-handed Babylon.js", (worldOptions?) => withHelpers(babylon(worldOptions, true))],
] as const;
