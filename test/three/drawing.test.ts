import { Matrix4, PerspectiveCamera, Raycaster, Vector3 } from "three";
import { expect, onTestFinished, test, vi } from "vitest";
import { cube, near, setUp } from "./setup.js";

/** How near the ends of the overlay's lines come to the aim point. */
function gapToEnds({ geometry }, { aimPoint }) {
  const ends = geometry.attributes.position;
  const gaps = Array.from({ length: ends.count }, (_, end) =>
    new Vector3().fromBufferAttribute(ends, end).distanceTo(aimPoint),
  );
  return Math.min(...gaps);
}

test("shells are one instanced mesh that grows with them, and that the game's own rays pass", () => {
  const { scene, gunnery, world } = setUp();
  for (let y = 0; y < 500; y++)
    world.fire({ position: { x: 0, y, z: 0 }, velocity: { x: 60, y: 0, z: 0 }, radius: 0.2 });
  gunnery.update(0.1);
  const meshes = scene.getObjectsByProperty("isInstancedMesh", true);
  const matrix = new Matrix4();
  const drawnOf = (mesh) =>
    [...Array(mesh.count).keys()].filter((id) => mesh.getMatrixAt(id, matrix).determinant() > 0);
  expect(meshes.map((mesh) => drawnOf(mesh).length)).toEqual([500]);
  meshes[0].getMatrixAt(499, matrix);
  expect({ ...new Vector3(0, 0, 0.5).applyMatrix4(matrix) }).toEqual(near(6.2, 499, 0));
  expect(new Raycaster(new Vector3(5.5, 0, 9), new Vector3(0, 0, -1)).intersectObject(scene)).toEqual([]);
  gunnery.drawShells = false;
  expect(scene.children).toEqual([]);
});

test("a beam is drawn for a moment, along its rebounds", () => {
  const { scene, gunnery, world } = setUp();
  gunnery.addBody(cube(10));
  const turret = world.addTurret({ range: 12, reload: 9, shell: { speed: Infinity, bounce: 1 } });
  turret.aimAt({ x: 10, y: 0, z: 0 });
  turret.trigger = true;
  const drawn = [0.05, 0.1].map((seconds) => {
    gunnery.update(seconds);
    const ends = scene.getObjectByProperty("isLineSegments", true)?.geometry.attributes.position;
    return ends && [0, 1, 2, 3].map((end) => ends.getX(end));
  });
  expect(drawn).toEqual([[0, 9, 9, 6].map((x) => expect.closeTo(x, 4)), undefined]);
});

test("tracers and the overlay come back after the scene has been cleared", () => {
  const { scene, gunnery } = setUp();
  gunnery.debug = true;
  scene.clear();
  gunnery.update(0.1);
  expect(scene.children.map(({ name }) => name)).toEqual(["gunnery shells", "gunnery overlay"]);
});

test("the overlay's line meets the aim point when shells inherit the mount's velocity", () => {
  const { scene, gunnery } = setUp();
  const [fighter, nose] = [cube(), cube(2)];
  gunnery.addBody(fighter.add(nose));
  const turret = gunnery.addTurret({ turret: nose }, { inheritVelocity: true, turnRate: 50, shell: { speed: 40 } });
  turret.attack(gunnery.addBody(cube(80)));
  gunnery.debug = true;
  for (let frame = 0; frame < 5; frame++) {
    fighter.translateZ(2);
    gunnery.update(0.1);
  }
  expect(gapToEnds(scene.getObjectByName("gunnery overlay").children[0], turret)).toBeLessThan(0.01);
});

test("the overlay follows hulls and draws each gun's line to its aim point", () => {
  const { scene, gunnery } = setUp({ gravity: { x: 0, y: -10, z: 0 } });
  const [enemy, wreck] = [cube(50), cube(0, 0, 30)];
  gunnery.addBody(enemy, { team: "blue" });
  const wreckBody = gunnery.addBody(wreck);
  const turret = gunnery.addTurret({ turret: cube() }, { team: "red", turnRate: 50, shell: { speed: 40 } });
  gunnery.debug = true;
  enemy.position.z = 7;
  wreckBody.remove();
  for (let frame = 0; frame < 5; frame++) gunnery.update(0.1);

  const [guns, ...hulls] = scene.getObjectByName("gunnery overlay").children;
  expect(hulls.map(({ position }) => ({ ...position }))).toEqual([near(50, 0, 7)]);
  expect(gapToEnds(guns, turret)).toBeLessThan(0.01);
});

test("status labels keep their size under zoom, and the nearer hides one that it would overlap", () => {
  vi.stubGlobal(
    "OffscreenCanvas",
    class {
      getContext = () => null;
    },
  );
  onTestFinished(() => vi.unstubAllGlobals());
  const { scene, gunnery, world } = setUp();
  for (const [x, z] of [
    [0, -101],
    [1, -100],
    [14, -100],
    [0, 50],
  ])
    world.addTurret({ position: { x, y: 0, z }, shell: { speed: 1 } });
  gunnery.debug = true;
  const camera = new PerspectiveCamera(50, 2);
  scene.traverse((object) => object.onBeforeRender({ domElement: { clientHeight: 500 } }, scene, camera));
  const labelsAt = (zoom) => {
    Object.assign(camera, { zoom }).updateProjectionMatrix();
    gunnery.update(0);
    return scene
      .getObjectsByProperty("isSprite", true)
      .map(({ position, scale }) => ({ x: position.x, size: scale.y * zoom }));
  };
  const [wide, zoomed] = [labelsAt(1), labelsAt(3)];
  expect(wide.map(({ x }) => x)).toEqual([1]);
  // The letters are 34 of the picture's 48 pixels high.
  expect((wide[0].size / Math.tan((25 * Math.PI) / 180)) * 250 * (34 / 48)).toBeCloseTo(13, 9);
  expect(zoomed).toEqual([1, 14].map((x) => ({ x, size: expect.closeTo(wide[0].size, 9) })));
});

test("destroy frees what was drawn, and later calls are refused", () => {
  const { scene, gunnery } = setUp();
  gunnery.addBody(cube());
  gunnery.debug = true;
  const held = new Set();
  scene.traverse(({ geometry, material }) => {
    for (const resource of geometry ? [geometry, material] : []) {
      held.add(resource);
      resource.addEventListener("dispose", () => held.delete(resource));
    }
  });
  expect(held.size).toBe(6);
  gunnery.destroy();
  expect([held.size, scene.children.length]).toEqual([0, 0]);
  expect(() => gunnery.update(0.1)).toThrow(/has ended/);
});
