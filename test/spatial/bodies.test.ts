import { box as boxShape, capsule, sphere, World } from "gunnery/3d";
import { describe, expect, test } from "vitest";
import { near } from "../three/setup.js";
import { ENGINES, point } from "./engines.js";

/** Shoots along x, a little off the middle so that it meets no edge. */
const across = ({ shoot }, y = 0) => shoot([0, y + 0.1, 0.2], [20, y + 0.1, 0.2]);

describe.each(ENGINES)("in %s", (_, setUp) => {
  test("a hit names the object, the mesh and the triangle that the engine's own picking does", () => {
    const kit = setUp();
    const [hull, mast] = [kit.box(), kit.box({ at: [0, 5, 0] })];
    const ship = kit.group({ children: [hull, mast], parent: kit.group({ at: [10, 0, 0] }) });
    kit.gunnery.addBody(ship);
    const hit = across(kit, 5);
    const expected = kit.pick([mast], point([0, 5.1, 0.2]), point([20, 5.1, 0.2]));
    expect([hit.point, hit.faceIndex]).toEqual([near(9, 5.1, 0.2), expected.faceIndex]);
    expect([hit.object === ship, hit.mesh === mast, hit.body.data === ship]).toEqual([true, true, true]);
  });

  test("a mirror does not turn the body, and a shell's radius stays in the world's units", () => {
    const { gunnery, box, setScale, shoot } = setUp();
    const mesh = box({ at: [10, 0, 0] });
    setScale(mesh, [-4, 1, 1]);
    expect(gunnery.addBody(mesh).rotation.w).toBe(1);
    expect(shoot([0, 0, 0], [20, 0, 0], 0.5).position).toEqual(near(5.5, 0, 0));
  });

  test("a given shape is scaled with its object, and turns about its pivot", () => {
    const kit = setUp();
    const crate = kit.group({ at: [10, 0, 0] });
    kit.gunnery.addBody(crate, { shape: boxShape(2, 2, 2) });
    kit.setScale(crate, [3, 1, 1]);
    kit.setPivot(crate, [1, 0, 0]);
    kit.turn(crate, [0, 1, 0], Math.PI);
    kit.play(1);
    expect(across(kit).point).toEqual(near(kit.toWorld(crate, [1, 0, 0]).x, 0.1, 0.2));
  });

  test("a capsule stays round when its object is stretched", () => {
    const kit = setUp();
    const limb = kit.group({ at: [10, 0, 0] });
    kit.setScale(limb, [1, 3, -2]);
    kit.gunnery.addBody(limb, { shape: capsule(0.5, 2) });
    expect([2.9, 9].map((y) => kit.shoot([0, y, 0], [20, y, 0])?.point)).toEqual([near(9, 2.9, 0), undefined]);
  });

  test("copies of a model share one shape", () => {
    const { gunnery, box, group, copy, turn, setParent } = setUp();
    const model = group({ children: [turn(box({ at: [1, 0, 0] }), [0, 0, 1], 0.3), box({ at: [0, 3, 0] })] });
    const shapes = [1, 2, 3].map((index) => {
      const ship = turn(copy(model), [0, 1, 0], index);
      setParent(ship, undefined);
      return gunnery.addBody(ship).shape;
    });
    expect(new Set(shapes).size).toBe(1);
  });

  test("a child that moves is swept, and a hit on it names the body that the game added", () => {
    const kit = setUp();
    const door = kit.box({ at: [10, 3, 0] });
    const body = kit.gunnery.addBody(kit.box({ at: [0, 9, 0], children: [door] }), { health: 5 });
    door.position.y = -6;
    kit.play(2);
    door.position.y = -8.5;
    const hit = kit.shoot([9.5, 1.6, 0], [9.6, 1.6, 0.1], 0.1);
    expect([hit.mesh === door, hit.body === body, body.health]).toEqual([true, true, 4]);
  });

  test("a hit on a moving child of a part with health hurts that part", () => {
    const kit = setUp();
    const blade = kit.box({ at: [0, -4, 0] });
    const rotor = kit.box({ at: [0, -4, 0], children: [blade] });
    const whole = kit.gunnery.addBody(kit.box({ at: [10, 9, 0], children: [rotor] }), { health: 9 });
    const part = kit.gunnery.addBody(rotor, { health: 3 });
    blade.position.y = -5;
    kit.play(1);
    expect([across(kit).body === part, part.health, whole.health]).toEqual([true, 2, 9]);
  });

  test("a move before the first step places the body, and sweeps nothing", () => {
    const kit = setUp();
    const mesh = kit.box({ at: [10, -10, 0] });
    const body = kit.gunnery.addBody(mesh);
    mesh.position.y = 10;
    expect(across(kit)).toBeUndefined();
    expect([body.position, body.velocity]).toEqual([near(10, 10, 0), near(0, 0, 0)]);
  });

  test.each(["mesh", "instance"])(
    "a %s that has long moved steadily is still swept, teleported and refused",
    (kind) => {
      const kit = setUp();
      const node = kind === "mesh" ? kit.box({ name: "car" }) : kit.pool(1, { name: "car" });
      const place = (x) => (kind === "mesh" ? node.position.set(x, 0, 0) : kit.setInstance(node, 0, [x, 0, 0]));
      place(0);
      const body = kind === "mesh" ? kit.gunnery.addBody(node) : kit.gunnery.addInstances(node)[0];
      const speeds = [0, 1, 2, 3, 4, 4, 90, 91].map((x) => {
        place(x);
        kit.play(1);
        expect(body.position.x).toBe(x);
        return Math.round(body.velocity.x);
      });
      expect(speeds).toEqual([0, 10, 10, 10, 10, 0, 0, 10]);
      place(Number.NaN);
      expect(() => kit.play(1)).toThrow(/"car".*NaN/);
    },
  );

  test("a body is out of the fight while its object or an ancestor is hidden, and goes with its object", () => {
    const kit = setUp();
    const mesh = kit.box({ at: [10, 0, 0] });
    const pool = kit.group({ children: [mesh] });
    const body = kit.gunnery.addBody(mesh);
    const hits = [mesh, pool].flatMap((node) =>
      [false, true].map((isShown) => {
        kit.setShown(node, isShown);
        return across(kit)?.body === body;
      }),
    );
    expect(hits).toEqual([false, true, false, true]);
    kit.destroy(pool);
    expect([across(kit), body.removed]).toEqual([undefined, true]);
  });

  test("an unseen collider within a body is solid; lines and what the filter leaves out are not", () => {
    const kit = setUp();
    const collider = kit.makeUnseen(kit.box({ at: [10, 0, 0] }));
    const flash = kit.box({ at: [4, 0, 0] });
    const ship = kit.group({ children: [kit.lines({ at: [2, 0, 0] }), flash, collider] });
    kit.gunnery.addBody(ship, { filter: (mesh) => mesh !== flash });
    expect(kit.shoot([0, 0, 0], [20, 0, 0], 0.5).mesh === collider).toBe(true);
  });

  describe("art that replaces a body's art", () => {
    function tower() {
      const kit = setUp();
      const art = kit.box();
      const barrel = kit.group();
      const gun = kit.group({ at: [0, 3, 0], children: [barrel] });
      const root = kit.group({ at: [10, 0, 0], children: [art, gun] });
      const body = kit.gunnery.addBody(root, { team: "red" });
      const turret = kit.gunnery.addTurret({ turret: gun, barrel }, { reload: 0.1, shell: { speed: 900 } });
      kit.world.addBody({ shape: sphere(1), team: "blue", position: point([50, 3, 0]) });
      kit.play(2);
      return { ...kit, art, root, body, turret };
    }

    test.each([
      ["in the same frame", (remove, add) => [remove(), add()]],
      ["some frames after the old art went", (remove, add, play) => [remove(), play(3), add()]],
      ["some frames before the old art goes", (remove, add, play) => [add(), play(3), remove()]],
    ])("%s is its shape, and its gun fires on", (_, swap) => {
      const kit = tower();
      let upgrade: unknown;
      const add = () => (upgrade = kit.box({ size: [3, 2, 2], parent: kit.root }));
      swap(() => kit.destroy(kit.art), add, kit.play);
      kit.play(3);
      const hit = kit.world.cast({ from: point([0, 0.1, 0.2]), to: point([20, 0.1, 0.2]) });
      expect([hit.point, kit.gunnery.identify(hit).mesh === upgrade]).toEqual([near(8.5, 0.1, 0.2), true]);
      expect(kit.play(3).filter(({ type }) => type === "fire").length).toBeGreaterThan(1);
    });

    test("is solid though a flame that was added beside the old art is not", () => {
      const kit = tower();
      kit.box({ size: [1, 1, 1], at: [-3, 0, 0], parent: kit.root });
      kit.turret.holdFire = true;
      kit.play(3);
      const before = across(kit).point;
      kit.destroy(kit.art);
      kit.group({ parent: kit.root, children: [kit.box({ size: [3, 2, 2] })] });
      expect([before, across(kit).point]).toEqual([near(9, 0.1, 0.2), near(8.5, 0.1, 0.2)]);
    });

    test("is solid when it is one mesh of several", () => {
      const kit = setUp();
      const wing = kit.box({ at: [0, 5, 0] });
      const root = kit.group({ at: [10, 0, 0], children: [kit.box(), wing] });
      kit.gunnery.addBody(root);
      kit.play(1);
      kit.destroy(wing);
      const broken = kit.box({ size: [1, 1, 1], at: [0, 5, 0], parent: root });
      expect(across(kit, 5).mesh === broken).toBe(true);
    });
  });

  describe("a character whose root has only bones", () => {
    function skeleton(kit) {
      const bones = { feet: [0.2, 0.2], torso: [1.2, 0.5], head: [1.9, 0.15] };
      const root = kit.group({ at: [10, 0, 0], name: "soldier" });
      const nodes = Object.entries(bones).map(([name, [y]]) => kit.group({ name, at: [0, y, 0], parent: root }));
      const body = kit.gunnery.addBody(root, { team: "blue", health: 1000 });
      return {
        body,
        addBones: () => nodes.map((node) => kit.gunnery.addBody(node, { shape: sphere(bones[node.name][1]) })),
      };
    }

    test("needs no shape, and guns aim at its largest part", () => {
      const kit = setUp();
      const { body, addBones } = skeleton(kit);
      addBones();
      expect(kit.world.cast({ from: point([0, 1.9, 0]), to: point([20, 1.9, 0]) }).body.data.name).toBe("head");
      kit.world.addTurret({ team: "red", position: point([0, 1, 0]), reload: 0.1, shell: { speed: 300 } });
      const struck = kit.play(40).flatMap(({ type, object }) => (type === "hit" ? object.name : []));
      expect(struck.length).toBeGreaterThan(30);
      expect([new Set(struck), body.health]).toEqual([new Set(["torso"]), 1000 - struck.length]);
    });

    test("is refused at its first step if no bone has been given a shape", () => {
      const kit = setUp();
      skeleton(kit);
      expect(() => kit.play(1)).toThrow(/"soldier".*no triangles/);
    });
  });

  describe("instances", () => {
    test("share one shape, and each follows its own matrix and the mesh's", () => {
      const kit = setUp();
      const rocks = kit.pool(3);
      for (const id of [0, 1, 2]) kit.setInstance(rocks, id, [10, 10 * id, 0], 1.5, id);
      const bodies = kit.gunnery.addInstances(rocks);
      expect(new Set(bodies.map(({ shape }) => shape)).size).toBe(1);
      kit.setInstance(rocks, 1, [12, 10, 0], 2);
      kit.setInstance(rocks, 2, [10, 20, 0], 0);
      rocks.position.x = 1;
      kit.play(1);
      const hit = across(kit, 10);
      expect([hit.point, hit.instanceId]).toEqual([near(11, 10.1, 0.2), 1]);
      expect([hit.mesh === rocks, hit.body === bodies[1], across(kit, 20)]).toEqual([true, true, undefined]);
    });

    test("of a pool that starts empty are solid while they are within its count", () => {
      const kit = setUp();
      const drones = kit.pool(4);
      kit.setCount(drones, 0);
      const bodies = kit.gunnery.addInstances(drones, { team: "blue", health: 5 });
      kit.play(2);
      const solid = [1, 4, 2, 0].map((count) => {
        for (let id = 0; id < count; id++) kit.setInstance(drones, id, [10, 10 * id, 0]);
        kit.setCount(drones, count);
        return [0, 1, 2, 3].flatMap((id) => across(kit, 10 * id)?.instanceId ?? []);
      });
      expect(solid).toEqual([[0], [0, 1, 2, 3], [0, 1], []]);
      expect(bodies.map(({ health }) => health)).toEqual([2, 3, 4, 4]);
    });

    test("get more bodies when the mesh is given a larger buffer", () => {
      const kit = setUp();
      const drones = kit.pool(1);
      kit.setInstance(drones, 0, [10, 0, 0]);
      const bodies = kit.gunnery.addInstances(drones, { team: "blue" });
      kit.play(1);
      kit.setMatrices(drones, new Float32Array(3 * 16));
      kit.setCount(drones, 3);
      for (const id of [0, 1, 2]) kit.setInstance(drones, id, [10, 10 * id, 0]);
      const hits = [0, 1, 2].map((id) => across(kit, 10 * id));
      expect(hits.map((hit) => [bodies.indexOf(hit?.body), hit?.body.team])).toEqual(
        [0, 1, 2].map((id) => [id, "blue"]),
      );
    });

    test("within a body are all a part of its one shape", () => {
      const kit = setUp();
      const fence = kit.pool(2);
      for (const id of [0, 1]) kit.setInstance(fence, id, [10, 10 * id, 0]);
      kit.gunnery.addBody(kit.group({ children: [fence] }));
      expect([across(kit, 10).instanceId, kit.world.bodies.size]).toEqual([1, 1]);
    });

    test("go back with a restored world", () => {
      const kit = setUp();
      const drones = kit.turn(kit.pool(1, { at: [0, 0, 5] }), [0, 1, 0], 1);
      kit.setInstance(drones, 0, [10, 0, 0], 2, 0.5);
      const before = [...kit.matricesOf(drones)];
      kit.gunnery.addInstances(drones);
      kit.play(1);
      const snapshot = kit.world.snapshot();
      kit.setInstance(drones, 0, [11, 1, 0], 2, 0.7);
      kit.play(1);
      kit.gunnery.restore(snapshot);
      expect([...kit.matricesOf(drones)]).toEqual(before.map((value) => expect.closeTo(value, 5)));
    });
  });

  test("a world with the default data saves, and binding gives the object back as data", () => {
    const first = setUp();
    const { id } = first.gunnery.addBody(first.turn(first.box({ at: [10, 0, 0] }), [1, 2, 3], 1), { health: 7 });
    first.play(1);
    const second = setUp(World.load(JSON.parse(JSON.stringify(first.world.save()))));
    const holder = second.turn(second.group({ at: [1, 2, 3] }), [0, 1, 0], 2);
    second.setScale(holder, [1, 1, -1]);
    const mesh = second.box({ parent: holder });
    const body = second.gunnery.bindBody(mesh, id);
    expect([body.data === mesh, body.health]).toEqual([true, 7]);
    const { x, y, z } = body.toWorld(point([1, 1, 0]));
    expect(second.toWorld(mesh, [1, 1, 0])).toEqual(near(x, y, z));
  });

  test("refusals name the object and the remedy, and change nothing", () => {
    const { gunnery, world, box, group, lines } = setUp();
    const added = box({ name: "added" });
    gunnery.addBody(added);
    expect(() => gunnery.addBody(group({ name: "ship" }))).toThrow(/"ship".*no triangles.*pass a shape/);
    expect(() => gunnery.addBody(group({ name: "rope", children: [lines()] }))).toThrow(/"rope".*no triangles/);
    expect(() => gunnery.addBody(added)).toThrow(/"added" already has a body/);
    expect(() => gunnery.addBody("ship")).toThrow(/object must be a/);
    expect(() => gunnery.addBody(box(), { teem: 1 })).toThrow(/teem/);
    expect(() => gunnery.addBody(box(), { shape: "box" })).toThrow(/shape/);
    expect(() => gunnery.addBody(box(), { filter: true })).toThrow(/filter/);
    expect(() => gunnery.addInstances(box())).toThrow(/use addBody/);
    expect(() => gunnery.update(Number.NaN)).toThrow(/seconds.*NaN/);
    expect([world.bodies.size, world.time]).toEqual([1, 0]);
  });
});
