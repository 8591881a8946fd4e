import { World } from "gunnery/3d";
import { Group } from "three";
import { describe, expect, test } from "vitest";
import { cube, near, setUp } from "./setup.js";

/** Two wings, 5 above and below an empty middle at (10, 0, 0). */
function glider(kit, options?) {
  const wings = [cube(0, 4), cube(0, -4)];
  const group = new Group().add(...wings).translateX(10);
  kit.scene.add(group);
  const body = kit.gunnery.addBody(group, options);
  for (const wing of wings) wing.position.y *= 1.25;
  kit.gunnery.update(0.1);
  return { wings, group, body };
}

describe.each(["move", "have bodies of their own"])("a Group whose children all %s", (how) => {
  function hollow() {
    const kit = setUp();
    const made = glider(kit, { team: "blue", health: 9 });
    if (how !== "move") for (const wing of made.wings) kit.gunnery.addBody(wing);
    kit.gunnery.update(0.1);
    return { ...kit, ...made };
  }
  const middle = { position: { x: 10, y: 0, z: 0 }, radius: 1 };

  test("has nothing to hit at its origin", () => {
    const { world, wings, shoot } = hollow();
    expect(shoot([0, 0, 0], [20, 0, 0], 0.5)).toBeUndefined();
    expect([...world.overlap(middle), ...world.blast(middle)]).toEqual([]);
    expect(shoot([0, 5, 0], [20, 5, 0], 0.5).mesh).toBe(wings[0]);
  });

  test.each([{ radius: 0 }, { radius: 0.5 }, { fuse: 1 }, { radius: 0.2, homing: { turnRate: 3 } }])(
    "is shot in its children, with %j",
    (shell) => {
      const { gunnery, world, wings, body } = hollow();
      const position = { x: -20, y: 0, z: 0 };
      const turret = world.addTurret({ team: "red", position, turnRate: 9, reload: 9, shell: { speed: 60, ...shell } });
      const hits = Array.from({ length: 15 }, () => gunnery.update(0.1).filter(({ type }) => type === "hit")).flat();
      expect(hits.map(({ mesh }) => wings.includes(mesh))).toEqual([true]);
      expect([turret.target === body, body.health]).toEqual([true, 8]);
    },
  );

  test("is swept when it starts to move", () => {
    const { gunnery, group, body } = hollow();
    group.position.x += 1;
    gunnery.update(0.1);
    expect(body.velocity).toEqual(near(10, 0, 0));
  });
});

test("a Group whose children all move has nothing at its origin in a loaded world either, and the same parts", () => {
  const kit = setUp();
  const { group, body } = glider(kit, { data: "glider" });
  const { gunnery } = kit;
  const idsOf = ({ bodies }) => [...bodies].map(({ id }) => id);
  const before = idsOf(gunnery.world);
  gunnery.world = World.load(JSON.parse(JSON.stringify(gunnery.world.save())));
  expect(gunnery.world.overlap({ position: group.position, radius: 1 })).toEqual([]);
  gunnery.bindBody(group, body.id);
  expect(idsOf(gunnery.world)).toEqual(before);
  expect(gunnery.world.overlap({ position: group.position, radius: 1 })).toEqual([]);
});

describe("identify", () => {
  const [from, to] = [0, 20].map((x) => ({ x, y: 5, z: 0 }));
  const ball = { position: { x: 8, y: 5, z: 0 }, radius: 2 };
  const shell = { position: from, velocity: { x: 200, y: 0, z: 0 } };

  test.each([
    ["cast", (world) => world.cast({ from, to })],
    ["overlap", (world) => world.overlap(ball)[0]],
    ["blast", (world) => world.blast(ball)[0]],
    ["trace", (world) => world.trace(shell).events[0]],
    [
      "resolveHit",
      (world) => {
        const asked = [];
        world.resolveHit = (hit) => void asked.push({ ...hit });
        world.fire(shell);
        world.step(0.1);
        return asked[0];
      },
    ],
  ])("leads from a moving child in %s to the object and the body that the game added", (_, ask) => {
    const kit = setUp();
    const { group, body } = glider(kit);
    const result = ask(kit.world);
    const found = [kit.gunnery.identify(result)];
    body.remove();
    found.push(kit.gunnery.identify(result));
    expect(found.map((one) => [one.object === group, one.body === body])).toEqual(Array(2).fill([true, true]));
  });

  test("leads from a blast or a splash to a gun that stands in a Group with no body", () => {
    const { scene, gunnery, world } = setUp();
    const gun = cube(10, 5);
    scene.add(new Group().add(gun).rotateX(1e-3));
    gunnery.addTurret({ turret: gun }, { shell: { speed: 1 } });
    const body = gunnery.addBody(gun);
    world.fire({ ...ball, radius: 0, velocity: { x: 0, y: 0, z: 1 }, lifetime: 0.01, splash: 3 });
    const found = [gunnery.identify(world.blast(ball)[0]), gunnery.update(0.1)[0].splash[0]];
    expect(found.map((one) => [one.object === gun, one.body === body])).toEqual(Array(2).fill([true, true]));
  });

  test("refuses a cast that met nothing", () => {
    const { gunnery, world } = setUp();
    expect(() => gunnery.identify(world.cast({ from, to }))).toThrow(/identify: result must be something with a body/);
  });
});

test.each([0, 0.3])("a gun's body is of its turret's team, in a Group with no body that is turned by %d", (angle) => {
  const { scene, gunnery, world } = setUp();
  const gun = cube(10);
  scene.add(new Group().add(gun).rotateY(angle));
  gunnery.addTurret({ turret: gun }, { team: "blue", shell: { speed: 1 } });
  const body = gunnery.addBody(gun, { health: 5, data: { worth: 3 } });
  world.addTurret({ team: "red", turnRate: 9, reload: 9, priority: ({ data }) => data.worth, shell: { speed: 60 } });
  const events = Array.from({ length: 9 }, () => gunnery.update(0.1)).flat();
  expect([events[0]?.target === body, body.team, body.health]).toEqual([true, "blue", 4]);
});
