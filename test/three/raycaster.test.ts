import fc from "fast-check";
import * as THREE from "three";
import { expect, test } from "vitest";
import { cube, setUp } from "./setup.js";

const { Vector3 } = THREE;
const knot = () => new THREE.TorusKnotGeometry(1, 0.35, 24, 6);

function withPositions(change) {
  const geometry = knot();
  return new THREE.Mesh(geometry.setAttribute("position", change(geometry.attributes.position.array)));
}

function skinnedColumn() {
  const geometry = new THREE.BoxGeometry(1, 4, 1, 1, 6, 1);
  const { position } = geometry.attributes;
  const weights = Array.from({ length: position.count }, (_, vertex) => (position.getY(vertex) + 2) / 4);
  geometry.setAttribute(
    "skinIndex",
    new THREE.Uint16BufferAttribute(
      weights.flatMap(() => [0, 1, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    "skinWeight",
    new THREE.Float32BufferAttribute(
      weights.flatMap((top) => [1 - top, top, 0, 0]),
      4,
    ),
  );
  const bones = [new THREE.Bone(), new THREE.Bone()];
  const mesh = new THREE.SkinnedMesh(geometry).add(bones[0].add(bones[1]));
  mesh.bind(new THREE.Skeleton(bones));
  bones[1].rotation.z = 1.1;
  return mesh;
}

const MODELS = {
  indexed: () => new THREE.Mesh(knot()),
  "without an index": () => new THREE.Mesh(knot().toNonIndexed()),
  "with a draw range": () => {
    const mesh = new THREE.Mesh(knot());
    mesh.geometry.setDrawRange(150, 600);
    return mesh;
  },
  interleaved: () =>
    withPositions((xyz) => {
      const padded = Float32Array.from([...xyz].flatMap((value, index) => (index % 3 === 0 ? [99, value] : [value])));
      return new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(padded, 4), 3, 1);
    }),
  quantized: () => {
    const mesh = withPositions(
      (xyz) =>
        new THREE.BufferAttribute(
          Int16Array.from(xyz, (value) => value * 16000),
          3,
          true,
        ),
    );
    mesh.scale.setScalar(2);
    return mesh;
  },
  "nested and sheared": () => {
    const [parent, child] = [cube(1, 0, 0), new THREE.Mesh(knot())];
    parent.scale.set(0.5, 1.2, -0.7);
    child.position.x = -3;
    child.rotation.set(0.5, 0.6, 0.7);
    return new THREE.Group().add(parent.add(child), cube(0, 2, 0));
  },
  instanced: () => {
    const mesh = new THREE.InstancedMesh(knot(), undefined, 4);
    for (let id = 0; id < 4; id++) {
      mesh.setMatrixAt(
        id,
        new THREE.Matrix4()
          .makeRotationY(id)
          .scale(new Vector3(0.5, 1, 0.7))
          .setPosition(id - 1, 0, 0),
      );
    }
    mesh.count = 3;
    return mesh;
  },
  skinned: skinnedColumn,
  morphed: () => {
    const geometry = knot();
    geometry.morphAttributes.position = [geometry.clone().scale(0.3, 1.5, 1).attributes.position];
    return Object.assign(new THREE.Mesh(geometry), { morphTargetInfluences: [0.6] });
  },
};

const between = (low, high) => fc.noBias(fc.integer({ min: low * 1e4, max: high * 1e4 })).map((value) => value / 1e4);
const triple = (item) => fc.tuple(item, item, item);
const factor = fc.tuple(between(0.6, 1.6), fc.boolean()).map(([size, isMirrored]) => (isMirrored ? -size : size));
const pose = fc.record({ position: triple(between(-50, 50)), rotation: triple(between(-3, 3)), scale: triple(factor) });

function place(object, { position, rotation, scale }) {
  object.position.set(...position);
  object.rotation.set(...rotation);
  object.scale.multiply(new Vector3(...scale));
}

test.each(Object.entries(MODELS))("a model that is %s agrees with three's Raycaster in any pose", (_, build) => {
  let hits = 0;
  const rays = fc.array(fc.tuple(triple(between(-9, 9)), triple(between(-1, 1))), { minLength: 30, maxLength: 30 });
  const agrees = fc.property(pose, pose, rays, fc.boolean(), (outer, inner, rays, isPlacedLater) => {
    const { scene, gunnery, world } = setUp();
    const model = build();
    const parent = new THREE.Group().add(model);
    scene.add(parent);
    model.traverse((part) => part.material && Object.assign(part.material, { side: THREE.DoubleSide }));
    if (isPlacedLater) gunnery.addBody(model);
    place(parent, outer);
    place(model, inner);
    if (isPlacedLater) gunnery.update(0.1);
    else gunnery.addBody(model);

    scene.updateMatrixWorld();
    const centre = model.getWorldPosition(new Vector3());
    for (const [start, aim] of rays) {
      const from = new Vector3(...start).add(centre);
      const direction = new Vector3(...aim).add(centre).sub(from).normalize();
      const [expected] = new THREE.Raycaster(from, direction).intersectObject(model);
      const hit = world.cast({ from, to: from.clone().addScaledVector(direction, 100) });
      expect(hit === null).toBe(expected === undefined);
      if (!hit) continue;
      hits++;
      const { object, mesh, instanceId, faceIndex } = gunnery.identify(hit);
      expect(expected.point.distanceTo(hit.point)).toBeLessThan(1e-4);
      expect(object).toBe(model);
      expect(mesh).toBe(expected.object);
      expect([instanceId, faceIndex]).toEqual([expected.instanceId, expected.faceIndex]);
    }
  });
  fc.assert(agrees, { seed: 7, numRuns: 20 });
  expect(hits).toBeGreaterThan(200);
});
