import { expect, test } from "vitest";
import { inPageWith } from "./in-page.js";

const inOldest = inPageWith("three/oldest-kit.ts", (page) =>
  page.route("**/three.module.js*", (route) =>
    route.fulfill({ path: "node_modules/three-oldest/build/three.webgpu.js" }),
  ),
);

test("three 0.170's WebGPURenderer draws every tracer, however few there were at first", async () => {
  const result = await inOldest(async ({ THREE, gunnery, photograph }) => {
    const places = Array.from({ length: 60 }, (_, shell) => [20 + 30 * (shell % 12), 50 + 40 * Math.floor(shell / 12)]);
    const counts = [];
    for (const volley of [places.slice(0, 1), places.slice(1)]) {
      for (const [x, y] of volley)
        gunnery.world.fire({ position: { x, y, z: 0 }, velocity: { x: 1e-3, y: 0, z: 0 }, radius: 5 });
      gunnery.update(0.1);
      // It uploads a buffer at most once in each animation frame.
      await new Promise(requestAnimationFrame);
      const colorAt = photograph();
      counts.push(places.filter(([x, y]) => colorAt(x, 300 - y) > 0).length);
    }
    return { revision: THREE.REVISION, counts };
  });
  expect(result).toEqual({ revision: "170", counts: [1, 60] });
});

test("on it a gun hits a moving child", async () => {
  const name = await inOldest(({ THREE, scene, gunnery }) => {
    const [door, turret] = [0, 1].map(() => new THREE.Mesh(new THREE.BoxGeometry()));
    const fort = new THREE.Group().translateX(30).add(Object.assign(door, { name: "door" }));
    scene.add(fort, turret);
    gunnery.addBody(fort, { team: "blue" });
    door.position.z = 5;
    gunnery.update(0.25);
    gunnery.addTurret({ turret }, { team: "red", turnRate: 9, shell: { speed: 300 } });
    return [0, 1, 2, 3].flatMap(() => gunnery.update(0.25)).find(({ mesh }) => mesh)?.mesh.name;
  });
  expect(name).toBe("door");
});
