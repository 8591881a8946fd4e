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
