import { expect, test } from "vitest";
import { inPageWith } from "./in-page.js";

const inReact = inPageWith("three/fiber-kit.tsx");

test("under StrictMode each thing is added once, on what is around it, and the gun hits", async () => {
  const result = await inReact(async ({ seen, render, until, step, unmount }) => {
    render();
    await until(() => seen.state && seen.gunnery?.world.turrets.size);
    const { gunnery, state } = seen;
    const hits = [];
    gunnery.on("hit", ({ object }) => hits.push(object.name));
    step(20);
    const nameOf = (body) => body?.data.name;
    const result = {
      bodies: gunnery.bodies.map((body) => `${nameOf(body)} of ${nameOf(body.root)}`).sort(),
      mounts: [...gunnery.world.turrets].map(({ mount }) => nameOf(mount)),
      drawings: state.scene.getObjectsByProperty("name", "gunnery shells").length,
      seconds: gunnery.world.time,
      hits,
    };
    unmount();
    return result;
  });
  expect(result).toEqual({
    bodies: ["enemy of enemy", "engine of ship", "ship of ship"],
    mounts: ["ship"],
    drawings: 1,
    seconds: expect.closeTo(2, 9),
    hits: ["enemy", "enemy"],
  });
});

test("what unmounts leaves the world, what suspends comes back, and the provider leaves nothing behind", async () => {
  const result = await inReact(async ({ seen, render, until, step, unmount }) => {
    const counts = [];
    const show = async (props, isShown) => {
      render(props);
      await until(isShown);
      step(1);
      counts.push([seen.gunnery.bodies.filter(({ enabled }) => enabled).length, seen.gunnery.world.turrets.size]);
    };
    const find = (name) => seen.state?.scene.getObjectByName(name);
    const hasTurret = () => find("gun")?.visible && find("ship").visible && seen.gunnery.turretOf(find("gun"));
    await show({}, hasTurret);
    await show({ hasGun: false }, () => !find("gun"));
    await show({ hasShip: false }, () => !find("ship"));
    await show({}, hasTurret);
    render({ loading: new Promise(() => {}) });
    await until(() => !find("ship").visible);
    await show({}, hasTurret);
    render({ hasProvider: false });
    await until(() => seen.state.scene.children.length === 0 && seen.gunnery.world.bodies.size === 0);
    unmount();
    return counts;
  });
  expect(result).toEqual([
    [3, 1],
    [3, 0],
    [1, 0],
    [3, 1],
    [3, 1],
  ]);
});

test("a mesh that React swaps for another is the body's new shape", async () => {
  const result = await inReact(async ({ seen, render, until, step, find, castAt, unmount }) => {
    const hits = [];
    for (const isHurt of [false, true, false]) {
      render({ scene: "Tower", isHurt });
      await until(() => find(isHurt ? "hurt" : "whole") && seen.gunnery.bodies.length);
      step(1);
      hits.push([castAt(0.1)?.x, castAt(0.1)?.mesh.name]);
    }
    unmount();
    return hits;
  });
  expect(result).toEqual([
    [9, "whole"],
    [9.5, "hurt"],
    [9, "whole"],
  ]);
});

test("drei's Edges and Line within a body are skipped", async () => {
  const result = await inReact(async ({ seen, render, until, step, castAt, unmount }) => {
    render({ scene: "Outlined" });
    await until(() => seen.state && seen.gunnery?.bodies.length);
    step(1);
    const { x, mesh } = castAt(0.1);
    unmount();
    return [x, mesh.name];
  });
  expect(result).toEqual([9, "crate's mesh"]);
});

test("addInstances follows drei's Instances as they mount and unmount", async () => {
  const result = await inReact(async ({ seen, render, until, step, find, castAt, unmount }) => {
    const solid = [];
    for (const ids of [[], [0, 1, 2], [0]]) {
      render({ scene: "Drones", ids });
      await until(() => find("drones")?.userData.instances.length === ids.length);
      if (ids.length === 0) seen.gunnery.addInstances(find("drones"));
      // drei copies the matrices that the render before has worked out.
      step(3);
      solid.push([0, 1, 2, 3].filter((id) => castAt(10 * id + 0.1)));
    }
    unmount();
    return solid;
  });
  expect(result).toEqual([[], [0, 1, 2], [0]]);
});

test("a Body round each of drei's Instances keeps its health when another unmounts", async () => {
  const result = await inReact(async ({ seen, render, until, step, find, castAt, unmount }) => {
    const healths = [];
    for (const ids of [
      [0, 1, 2],
      [1, 2],
      [1, 2, 3],
    ]) {
      render({ scene: "Drones", ids, hasBodies: true });
      await until(
        () => find("drones")?.userData.instances.length === ids.length && seen.gunnery.bodies.length === ids.length,
      );
      step(1);
      healths.push([0, 1, 2, 3].map((id) => castAt(10 * id + 0.1)?.body.health ?? null));
      castAt(20.1).body.health--;
    }
    unmount();
    return healths;
  });
  expect(result).toEqual([
    [10, 20, 30, null],
    [null, 20, 29, null],
    [null, 20, 28, 40],
  ]);
});

test("a Body that holds only other Bodies has them before any frame can run", async () => {
  const result = await inReact(async ({ seen, render, until, step, castAt, unmount }) => {
    render({ scene: "Soldier" });
    await until(() => seen.state && seen.gunnery?.bodies.length);
    step(1);
    const { object, body } = castAt(0);
    const names = [object.name, body.root.data.name];
    unmount();
    return names;
  });
  expect(result).toEqual(["head", "soldier"]);
});
