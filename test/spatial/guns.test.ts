import { capsule } from "gunnery/3d";
import { describe, expect, test } from "vitest";
import { near } from "../three/setup.js";
import { ENGINES, point } from "./engines.js";

const quick = { turnRate: 100, barrelLength: 4, shell: { speed: 100 } };
const goal = point([-20, 30, 25]);
const WAYS = { "+x": [1, 0, 0], "-x": [-1, 0, 0], "+z": [0, 0, 1], "-z": [0, 0, -1] };

/** A turret, and a barrel from its hinge out to 4 from the axis. */
function gunModel({ box, toWorld }, { way = [0, 0, 1], ahead = 0, ...placing } = {}) {
  const length = 4 - ahead;
  const along = (distance) => way.map((share) => share * distance);
  const size = way.map((share) => (share ? length : 0.2));
  const barrel = box({ size, centre: along(length / 2), at: [way[0] * ahead, 0.5, way[2] * ahead] });
  return {
    parts: { turret: box({ children: [barrel], ...placing }), barrel },
    muzzle: () => toWorld(barrel, along(length)),
  };
}

function expectOnTarget({ play }, turret, drawnMuzzle, target = goal) {
  turret.aimAt(target);
  play(12);
  const { x, y, z } = drawnMuzzle();
  expect(turret.muzzle).toEqual(near(x, y, z, 3));
  const way = [target.x - x, target.y - y, target.z - z];
  expect(turret.direction).toEqual(near(...way.map((share) => share / Math.hypot(...way)), 3));
}

describe.each(ENGINES)("in %s", (_, setUp) => {
  describe("the shell leaves the drawn muzzle", () => {
    test.each(Object.entries(WAYS))("of a gun that faces %s, with nothing said", (_, way) => {
      const kit = setUp();
      const ship = kit.box();
      const { parts, muzzle } = gunModel(kit, { way, parent: ship, at: [1, 2, 0] });
      kit.gunnery.addBody(kit.turn(ship, [1, 5, 1], 0.8));
      const { x, y, z } = muzzle();
      const turret = kit.gunnery.addTurret(parts, quick);
      expect(muzzle()).toEqual(near(x, y, z));
      expectOnTarget(kit, turret, muzzle);
    });

    test.each([
      ["a mirror in z, as Babylon.js puts over a glTF model", [1, 1, -1]],
      ["a mirror in x", [-1, 1, 1]],
    ])("of a gun under %s", (_, scale) => {
      const kit = setUp();
      const ship = kit.turn(kit.group({ children: [kit.box()] }), [0, 1, 0], Math.PI);
      kit.setScale(ship, scale);
      const { parts, muzzle } = gunModel(kit, { parent: ship, at: [1, 2, 3] });
      kit.gunnery.addBody(ship);
      expectOnTarget(kit, kit.gunnery.addTurret(parts, quick), muzzle);
    });

    test("of a gun that hangs under its ship, with a barrel that is hinged ahead of the axis", () => {
      const kit = setUp();
      const ship = kit.box();
      const { parts, muzzle } = gunModel(kit, { ahead: 1.5, parent: ship, at: [0, -2, 0] });
      kit.turn(parts.turret, [0, 0, 1], Math.PI);
      kit.gunnery.addBody(ship);
      const turret = kit.gunnery.addTurret(parts, { ...quick, elevationLimits: { min: 0 } });
      expectOnTarget(kit, turret, muzzle, point([-5, -30, -20]));
    });

    test.each([
      ["is moved on its ship", ({ turret }) => turret.position.set(3, 2, 1)],
      ["has its barrel lifted", ({ barrel }) => barrel.position.set(0, 0.9, 0)],
      ["is turned by the game", ({ turret }, kit) => kit.turn(turret, [0, 1, 0], 2)],
      ["rides on a ship that is stretched", (_, kit, ship) => kit.setScale(ship, [1, 1, -1])],
      ["rides on a deck that slides", ({ turret }) => turret.parent.position.set(0, 1, 2)],
    ])("of a gun that has been still and then %s", (_, edit) => {
      const kit = setUp();
      const ship = kit.box();
      const { parts, muzzle } = gunModel(kit, { parent: kit.group({ parent: ship }), at: [1, 2, 3] });
      kit.gunnery.addBody(ship);
      const turret = kit.gunnery.addTurret(parts, quick);
      expectOnTarget(kit, turret, muzzle);
      edit(parts, kit, ship);
      expectOnTarget(kit, turret, muzzle);
    });

    test("of a gun in a moving group that has no body", () => {
      const kit = setUp();
      const arm = kit.group();
      const { parts, muzzle } = gunModel(kit, { parent: arm, at: [3, 0, 0] });
      const turret = kit.gunnery.addTurret(parts, quick);
      kit.play(2);
      kit.turn(arm, [1, 0, 0], 0.4).position.z = 7;
      expectOnTarget(kit, turret, muzzle);
    });
  });

  test("a turning barrel is hit where it points now, as a part of its ship", () => {
    const kit = setUp();
    const ship = kit.box({ size: [10, 2, 4] });
    const { parts } = gunModel(kit, { way: WAYS["+x"], parent: ship, at: [0, 2, 0] });
    const body = kit.gunnery.addBody(ship, { health: 10 });
    kit.gunnery.addTurret(parts, quick).aimAt(point([0, 32.5, 30]));
    kit.play(12);
    expect(kit.shoot([3, 2.5, 9], [3, 2.5, -9])).toBeUndefined();
    const hit = kit.shoot([9, 4.5, 2], [-9, 4.5, 2]);
    expect([hit.point, hit.mesh === parts.barrel, hit.body === body]).toEqual([near(0.1, 4.5, 2), true, true]);
  });

  test("a turret is hit where it is drawn after its barrel, which has no mesh and is hinged ahead, has risen", () => {
    const kit = setUp();
    const barrel = kit.group({ at: [1, 0, 0] });
    const turret = kit.box({ at: [0, 2, 0], children: [barrel] });
    kit.gunnery.addBody(kit.box({ children: [turret] }));
    const gun = kit.gunnery.addTurret({ turret, barrel }, { ...quick, forward: "+x" });
    kit.play(3);
    gun.aimAt(point([20, 30, 0]));
    kit.play(12);
    expect(kit.world.cast({ from: point([0.2, 9, 0.1]), to: point([0.2, 0, 0.1]) }).point).toEqual(near(0.2, 3, 0.1));
  });

  test("a gun on a rocking ship takes its team, and hits a crossing enemy with every shell", () => {
    const kit = setUp({ gravity: point([0, -10, 0]) });
    const [ship, enemy] = [kit.box(), kit.box({ at: [150, 0, -40] })];
    kit.gunnery.addBody(ship, { team: "red" });
    kit.gunnery.addBody(enemy, { team: "blue" });
    const { parts } = gunModel(kit, { parent: ship, at: [0, 2, 0] });
    kit.gunnery.addTurret(parts, { reload: 0.5, barrelLength: 4, shell: { speed: 100, lifetime: 2 } });
    const ends = Array.from({ length: 480 }, (_, frame) => {
      kit.turn(ship, [1, 0, 0], 0.1 * Math.sin(frame / 40));
      enemy.position.z += 10 / 60;
      return kit.gunnery.update(1 / 60).filter(({ type }) => type !== "fire");
    }).flat();
    expect(ends.length).toBeGreaterThan(8);
    expect(ends.filter(({ mesh }) => mesh !== enemy).length).toBe(0);
  });

  test("the core's options reach the turret, and the overlay draws it in every state", () => {
    const kit = setUp();
    const enemy = kit.group({ at: [0, 0.5, 60] });
    kit.gunnery.addBody(enemy, { team: "blue", shape: capsule(1, 2) });
    const turret = kit.gunnery.addTurret(gunModel(kit).parts, {
      ...{ team: "red", barrelLength: 4, reload: 0.2, windUp: 0.5, magazine: { size: 2, reload: Infinity } },
      shell: { speed: 20, thrust: { acceleration: 100, maxSpeed: 90 }, curve: 0.1 },
    });
    kit.gunnery.debug = true;
    const statuses = new Set();
    kit.gunnery.on("afterStep", () => statuses.add(turret.status));
    const hits = kit.play(30).filter(({ object }) => object === enemy);
    expect([hits.length, statuses.has("winding-up"), turret.status]).toEqual([2, true, "empty"]);
  });

  describe("forward", () => {
    // Each model points along +z. A box is its size and its centre; `hinge` places the barrel, which holds its own boxes.
    const house = [
      [2, 1, 2],
      [0, 0.5, 0],
    ];
    const MODELS = {
      "a plain turret": {
        shows: true,
        turret: [
          house,
          [
            [0.2, 0.2, 3],
            [0, 0.6, 2],
          ],
        ],
      },
      "a turret with a bustle and an aerial": {
        shows: true,
        turret: [
          [
            [2, 1, 3],
            [0, 0.5, -0.4],
          ],
          [
            [0.3, 0.3, 3],
            [0, 0.6, 2.5],
          ],
          [
            [0.05, 2, 0.05],
            [0.7, 2, -1.5],
          ],
        ],
      },
      "a stubby barrel with a muzzle ring": {
        shows: true,
        turret: [house],
        barrel: [
          [
            [2.9, 2.9, 4.1],
            [0, 0, 2.05],
          ],
          [
            [2.2, 2.2, 3.4],
            [0, 0, 5.8],
          ],
          [
            [2.5, 2.5, 0.5],
            [0, 0, 7.3],
          ],
        ],
      },
      "a short barrel with a broad muzzle brake": {
        shows: true,
        turret: [house],
        barrel: [
          [
            [0.3, 0.3, 1.5],
            [0, 0, 0.75],
          ],
          [
            [0.7, 0.7, 0.2],
            [0, 0, 1.55],
          ],
        ],
      },
      "a pod on the side of its turret": {
        turret: [
          house,
          [
            [1, 1, 1.5],
            [1.5, 0.5, 0],
          ],
        ],
      },
      "a side-mounted barrel": {
        shows: true,
        turret: [house],
        hinge: [2, 0.5, 0],
        barrel: [
          [
            [0.2, 0.2, 1.5],
            [0, 0, 0.7],
          ],
        ],
      },
      "a side-mounted stubby barrel": {
        shows: true,
        turret: [house],
        hinge: [2, 0.5, 0],
        barrel: [
          [
            [1, 1, 1.4],
            [0, 0, 0.4],
          ],
        ],
      },
      "a side-mounted gun that is one with its turret": {
        shows: true,
        turret: [
          house,
          [
            [0.2, 0.2, 1.5],
            [2, 0.5, 0.4],
          ],
        ],
      },
      "a side-mounted pod, hinged at its middle": {
        turret: [house],
        hinge: [2, 0.5, 0],
        barrel: [
          [
            [1, 1, 1.5],
            [0, 0, 0],
          ],
        ],
      },
      "a side-mounted tube, hinged at its middle": {
        turret: [house],
        hinge: [2, 0.5, 0],
        barrel: [
          [
            [0.3, 0.3, 2],
            [0, 0, 0],
          ],
        ],
      },
      "a gun on a long arm": {
        turret: [
          [
            [3, 0.2, 0.2],
            [1.5, 0, 0],
          ],
          [
            [0.3, 0.3, 2],
            [3.2, 0, 0],
          ],
        ],
      },
      "twin pods that stick out": {
        shows: true,
        turret: [house],
        barrel: [-2, 2].map((x) => [
          [1, 1, 1.5],
          [x, 0, 0.4],
        ]),
      },
      "twin pods on an axle": {
        turret: [house],
        barrel: [
          ...[-2, 2].map((x) => [
            [1, 1, 2.2],
            [x, 0, 0],
          ]),
          [
            [3, 0.2, 0.2],
            [0, 0, 0],
          ],
        ],
      },
      "twin cubes": {
        turret: [
          house,
          ...[-2, 2].map((x) => [
            [1, 1, 1],
            [x, 0.5, 0],
          ]),
        ],
      },
      "a field gun with a long trail": {
        turret: [
          house,
          [
            [0.2, 0.2, 2],
            [0, 0.8, 1.5],
          ],
          [
            [0.3, 0.3, 5],
            [0, 0.8, -3],
          ],
        ],
      },
      "a mortar with a long trail": {
        turret: [
          [
            [0.8, 1, 0.8],
            [0, 1, 0.3],
          ],
          [
            [0.3, 0.2, 4],
            [0, 0.1, -2],
          ],
        ],
      },
      "a barrel that is hinged far back, over a trail": {
        shows: true,
        turret: [
          [
            [0.3, 0.2, 6],
            [0, 0, -2.5],
          ],
        ],
        hinge: [0, 1, -2],
        barrel: [
          [
            [0.2, 0.2, 2.5],
            [0, 0, 1],
          ],
        ],
      },
    };

    test.each(Object.entries(MODELS))("of %s is right whichever way it is modelled, or is asked for", (_, model) => {
      for (const [name, [wayX, , wayZ]] of Object.entries(WAYS)) {
        const { gunnery, box, group } = setUp();
        const turned = ([x, y, z]) => [x * wayZ + z * wayX, y, z * wayZ - x * wayX];
        const boxes = (list) => list.map(([size, at]) => box({ size: turned(size).map(Math.abs), at: turned(at) }));
        const barrel = model.barrel && group({ at: turned(model.hinge ?? [0, 1, 0]), children: boxes(model.barrel) });
        const turret = group({ children: [...boxes(model.turret), ...(barrel ? [barrel] : [])] });
        let found: { x: number; z: number };
        try {
          found = gunnery.addTurret({ turret, barrel }, quick).direction;
        } catch (error) {
          expect([name, model.shows, error.message]).toEqual([name, undefined, expect.stringMatching(/pass forward/)]);
          found = gunnery.addTurret({ turret, barrel }, { ...quick, forward: name }).direction;
        }
        // A model that is the same in front and behind has two fronts.
        const isSymmetric = !model.shows && [...model.turret, ...(model.barrel ?? [])].every(([, at]) => at[2] === 0);
        const alignment = found.x * wayX + found.z * wayZ;
        expect([name, isSymmetric ? Math.abs(alignment) : alignment]).toEqual([name, expect.closeTo(1)]);
      }
    });
  });
});
