import * as THREE from "three";
import { describe, expect, test } from "vitest";
import { cube, near, setUp } from "./setup.js";

const { Vector3, Group, BoxGeometry } = THREE;
const quick = { turnRate: 100, barrelLength: 4, shell: { speed: 100 } };

/** A turret house, and a barrel from its hinge out to 4 from the axis. */
function gunModel(forward = new Vector3(1, 0, 0), up = new Vector3(0, 1, 0), ahead = 0) {
  const length = 4 - ahead;
  const size = new Vector3(...[...forward].map((along) => (along ? length : 0.2)));
  const tube = new BoxGeometry(...size).translate(...forward.clone().multiplyScalar(length / 2));
  const barrel = cube(...up.clone().multiplyScalar(0.5).addScaledVector(forward, ahead), tube);
  const tip = forward.clone().multiplyScalar(length);
  return { parts: { turret: cube().add(barrel), barrel }, drawnMuzzle: () => barrel.localToWorld(tip.clone()) };
}

function settle(gunnery, turret, goal) {
  turret.aimAt(goal);
  for (let frame = 0; frame < 12; frame++) gunnery.update(0.1);
}

function expectOnTarget(turret, drawnMuzzle, goal) {
  expect(turret.muzzle).toEqual(near(...drawnMuzzle(), 4));
  expect(turret.direction).toEqual(near(...goal.clone().sub(turret.muzzle).normalize(), 4));
}

const worldUp = (object, axis) => ({ ...axis.clone().transformDirection(object.matrixWorld) });
const [X, Y, Z] = [0, 1, 2].map((axis) => new Vector3().setComponent(axis, 1));

describe("the shell leaves the drawn muzzle", () => {
  const goal = new Vector3(-20, 30, 25);

  test.each([
    ["+x", X, Y],
    ["+z, as glTF has it", Z, Y],
    ["-z", Z.clone().negate(), Y],
    ["+x under a z-up root", X, Z],
    ["+y under a z-up root", Y, Z],
  ])("of an upright gun that faces %s, with nothing said", (_, forward, up) => {
    const { scene, gunnery } = setUp();
    const { parts, drawnMuzzle } = gunModel(forward, up);
    const ship = cube().add(parts.turret.translateOnAxis(up, 2));
    scene.add(new Group().rotateX(up === Z ? -Math.PI / 2 : 0).add(ship));
    gunnery.addBody(ship);
    const rest = drawnMuzzle();
    const turret = gunnery.addTurret(parts, quick);
    expect({ ...drawnMuzzle() }).toEqual(near(...rest));
    settle(gunnery, turret, goal);
    expectOnTarget(turret, drawnMuzzle, goal);
    expect(worldUp(parts.turret, up)).toEqual(near(0, 1, 0));
  });

  test("of a gun that stands on a ground plane", () => {
    const { scene, gunnery } = setUp();
    const ground = new THREE.Mesh(new THREE.PlaneGeometry(99, 99)).rotateX(-Math.PI / 2);
    const { parts, drawnMuzzle } = gunModel();
    scene.add(ground, parts.turret.translateY(1));
    gunnery.addBody(ground);
    const turret = gunnery.addTurret(parts, { ...quick, mount: ground, elevationLimits: { min: 0 } });
    settle(gunnery, turret, goal);
    expectOnTarget(turret, drawnMuzzle, goal);
    expect(worldUp(parts.turret, Y)).toEqual(near(0, 1, 0));
  });

  test.each([
    ["turned over", (turret) => turret.rotateZ(Math.PI)],
    ["on the ship's side", (turret) => turret.rotateX(-Math.PI / 2)],
    ["on a slope", (turret) => turret.rotateZ(2.5)],
  ])("of a gun %s, which keeps its axis", (_, place) => {
    const { scene, gunnery } = setUp();
    const { parts, drawnMuzzle } = gunModel();
    const ship = cube().add(place(parts.turret).translateY(2));
    scene.add(ship.rotateY(0.3)).updateMatrixWorld();
    const axis = worldUp(parts.turret, Y);
    gunnery.addBody(ship);
    const turret = gunnery.addTurret(parts, { ...quick, elevationLimits: { min: 0 } });
    const below = new Vector3(-5, -30, -20);
    settle(gunnery, turret, below);
    expectOnTarget(turret, drawnMuzzle, below);
    expect(worldUp(parts.turret, Y)).toEqual(near(axis.x, axis.y, axis.z));
  });

  test("of a barrel that is hinged ahead of the axis, which stays where it was modelled", () => {
    const { gunnery } = setUp();
    const { parts, drawnMuzzle } = gunModel(X, Y, 1.5);
    const turret = gunnery.addTurret(parts, quick);
    settle(gunnery, turret, goal);
    expectOnTarget(turret, drawnMuzzle, goal);
    expect([{ ...parts.turret.position }, { ...parts.barrel.position }]).toEqual([near(0, 0, 0), near(1.5, 0.5, 0)]);
  });

  test("of parts that turn about a pivot", () => {
    const { gunnery } = setUp();
    const barrel = cube(0, 0, 0, new BoxGeometry(4, 0.2, 0.2).translate(4, 1, 0));
    const parts = { turret: Object.assign(cube(), { pivot: new Vector3(2, 0, 0) }).add(barrel), barrel };
    barrel.pivot = new Vector3(2, 1, 0);
    const turret = gunnery.addTurret(parts, quick);
    settle(gunnery, turret, goal);
    expectOnTarget(turret, () => barrel.localToWorld(new Vector3(6, 1, 0)), goal);
    expect(turret.position).toEqual(near(2, 1, 0));
  });

  test("of a gun in a moving Group with no body, on a ship that grows, and on one that gets its body later", () => {
    const { scene, gunnery } = setUp();
    for (const order of [[], ["before"], ["after"]]) {
      const { parts, drawnMuzzle } = gunModel();
      const holder = cube().add(parts.turret.translateX(3));
      scene.add(holder);
      if (order[0] === "before") gunnery.addBody(holder, { team: "red" });
      const turret = gunnery.addTurret(parts, { ...quick, barrelLength: 8 });
      if (order[0] === "after") gunnery.addBody(holder, { team: "red" });
      holder.translateZ(7).rotateX(0.4).scale.setScalar(2);
      settle(gunnery, turret, goal);
      expectOnTarget(turret, drawnMuzzle, goal);
      expect(turret.team).toBe(order[0] && "red");
    }
  });
});

test.each([true, false])(
  "a gun on a ship that grows from a scale of 0 stays as it was modelled (body: %s)",
  (hasBody) => {
    const { scene, gunnery } = setUp();
    const { parts, drawnMuzzle } = gunModel(Z);
    const ship = cube(5).add(parts.turret.translateX(3).rotateZ(Math.PI));
    scene.add(ship.rotateY(1));
    const rest = drawnMuzzle();
    ship.scale.setScalar(0);
    if (hasBody) gunnery.addBody(ship);
    const turret = gunnery.addTurret(parts, quick);
    for (const size of [0, 0.5, 1, 1, 1]) {
      ship.scale.setScalar(size);
      gunnery.update(0.1);
    }
    expect([{ ...drawnMuzzle() }, turret.muzzle]).toEqual(Array(2).fill(near(...rest)));
    expect(worldUp(parts.turret, Y)).toEqual(near(0, -1, 0));
  },
);

test("a model that does not show its front is asked about", () => {
  const { gunnery } = setUp();
  const radar = Object.assign(cube(0, 0, 0, new BoxGeometry(1, 1, 5)), { name: "radar" });
  const askew = cube(0, 0, 0, new BoxGeometry(4, 0.2, 0.2).translate(2, 0, 0).rotateY(Math.PI / 4));
  expect(() => gunnery.addTurret({ turret: radar }, quick)).toThrow(/"radar".*pass forward/);
  expect(() => gunnery.addTurret({ turret: askew }, quick)).toThrow(/pass forward/);
});

describe("a turning turret", () => {
  function warship() {
    const kit = setUp();
    const { parts } = gunModel();
    const ship = cube(0, 0, 0, new BoxGeometry(10, 2, 4)).add(parts.turret.translateY(2));
    kit.scene.add(ship);
    const body = kit.gunnery.addBody(ship, { team: "red", health: 10, layer: 3 });
    return { ...kit, parts, ship, body, turret: kit.gunnery.addTurret(parts, quick) };
  }

  test("is hit where it points now, as a part of the body that the game added", () => {
    const { gunnery, turret, parts, ship, body, shoot } = warship();
    settle(gunnery, turret, { x: 0, y: 32.5, z: 30 });
    expect(shoot([3, 2.5, 9], [3, 2.5, -9])).toBeUndefined();
    const hit = shoot([9, 4.5, 2], [-9, 4.5, 2]);
    expect([hit.point, hit.localPoint]).toEqual([near(0.1, 4.5, 2), near(0.1, 4.5, 2)]);
    expect([hit.mesh === parts.barrel, hit.object === ship, hit.body === body, body.health]).toEqual([
      true,
      true,
      true,
      9,
    ]);
  });

  test("never blocks itself, and stays solid once its turret is removed", () => {
    const { scene, gunnery, turret, shoot } = warship();
    const enemy = cube(-30, 20, 30);
    scene.add(enemy);
    gunnery.addBody(enemy, { team: "blue" });
    turret.set({ barrelLength: 0 });
    const hits = Array.from({ length: 10 }, () => gunnery.update(0.1))
      .flat()
      .filter(({ type }) => type === "hit");
    expect(hits.map(({ mesh }) => mesh === enemy)).toEqual([true]);
    turret.remove();
    expect(shoot([0.3, 9, -0.3], [0.3, 0, -0.3]).point).toEqual(near(0.3, 3, -0.3));
  });

  test("can have health of its own", () => {
    const { gunnery, turret, parts, body, shoot } = warship();
    const house = gunnery.addBody(parts.turret, { health: 2 });
    settle(gunnery, turret, { x: 0, y: 2.5, z: 30 });
    expect(shoot([9, 2.5, 3], [-9, 2.5, 3]).body).toBe(house);
    expect([house.parent === turret, house.health, body.health]).toEqual([true, 1, 10]);
  });
});

test("a child is swept as it moves, takes the body's settings, and is no longer solid once it is taken off", () => {
  const { gunnery, world, shoot } = setUp();
  const door = cube(10, -2);
  const body = gunnery.addBody(cube(0, 9).add(door));
  door.position.y = -3;
  gunnery.update(0.1);
  door.position.y = -6;
  expect(shoot([9.5, 4.5, 0], [9.6, 4.5, 0.1], 0.1)?.mesh).toBe(door);
  Object.assign(body, { layer: 4, data: "fort" });
  gunnery.update(0.1);
  expect([...world.bodies].map(({ layer, data }) => [layer, data])).toEqual(Array(2).fill([4, "fort"]));
  door.removeFromParent();
  expect(shoot([0, 3, 0], [20, 3, 0])).toBeUndefined();
  expect(world.bodies.size).toBe(1);
});

test("a skin whose bones are its siblings is where they are, before any render", () => {
  const { scene, gunnery, shoot } = setUp();
  const geometry = new BoxGeometry(2, 2, 2);
  const weights = Array.from({ length: 4 * geometry.attributes.position.count }, (_, at) => Number(at % 4 === 0));
  geometry.setAttribute("skinWeight", new THREE.Float32BufferAttribute(weights, 4));
  geometry.setAttribute(
    "skinIndex",
    new THREE.Uint16BufferAttribute(
      weights.map(() => 0),
      4,
    ),
  );
  const [mesh, bone] = [new THREE.SkinnedMesh(geometry), new THREE.Bone()];
  mesh.bind(new THREE.Skeleton([bone]));
  scene.add(new Group().add(mesh, bone).translateX(10));
  gunnery.addBody(mesh);
  expect(shoot([-20, 0.1, 0.2], [20, 0.1, 0.2]).point).toEqual(near(9, 0.1, 0.2));
});

test("faces that no material draws are not solid", () => {
  const { gunnery, shoot } = setUp();
  const mesh = Object.assign(cube(10), { material: Array(6).fill(new THREE.MeshBasicMaterial()) });
  mesh.geometry.groups.splice(1, 1);
  gunnery.addBody(mesh);
  const hit = shoot([0, 0.5, 0.2], [20, 0.5, 0.2]);
  const behind = shoot([10.2, 0.5, -9], [10.2, 0.5, 9]);
  expect([hit.point, Math.floor(behind.faceIndex / 2)]).toEqual([near(11, 0.5, 0.2), 5]);
});

test("a scaled and moved scene keeps its own units, for bodies, guns and tracers", () => {
  const { scene, gunnery, world, shoot } = setUp();
  scene.translateY(3).scale.setScalar(0.01);
  const [wall, { parts }] = [cube(10), gunModel()];
  scene.add(wall, parts.turret.translateZ(9));
  gunnery.addBody(wall);
  expect(gunnery.addTurret(parts, quick).position).toEqual(near(0, 0.5, 9));
  expect(shoot([0, 0.1, 0], [20, 0.1, 0]).point).toEqual(near(9, 0.1, 0));
  scene.updateMatrixWorld();
  expect(scene.getObjectByName("gunnery shells").matrixWorld).toEqual(scene.matrixWorld);
  expect(world.bodies.size).toBe(1);
});

test("every uniform scale of a mesh shares one baking of its triangles", () => {
  const { gunnery, shoot } = setUp();
  const rocks = new THREE.InstancedMesh(new BoxGeometry(2, 2, 2), undefined, 300);
  const place = (id, size) =>
    rocks.setMatrixAt(
      id,
      new THREE.Matrix4()
        .makeRotationX(id)
        .scale(new Vector3().setScalar(size))
        .setPosition(10, 10 * id, 0),
    );
  for (let id = 0; id < 300; id++) place(id, 1 + id / 300);
  let reads = 0;
  rocks.getVertexPosition = (...values) => ++reads && THREE.Mesh.prototype.getVertexPosition.apply(rocks, values);
  gunnery.addInstances(rocks);
  for (const size of [1.1, 2.3, 3]) {
    place(0, size);
    gunnery.update(0.1);
  }
  expect(reads).toBe(rocks.geometry.attributes.position.count);
  expect([0, 1500].map((y) => shoot([0, y, 0.1], [20, y, 0.1]).point.x)).toEqual([
    expect.closeTo(7, 5),
    expect.closeTo(8.5, 5),
  ]);
});

describe("a pool", () => {
  test.each([
    ["an invisible object", ({ mesh }, isAway) => Object.assign(mesh, { visible: !isAway })],
    ["one in an invisible Group", ({ mesh }, isAway) => Object.assign(mesh.parent, { visible: !isAway })],
    [
      "an instance scaled to 0",
      ({ mesh }, isAway) => mesh.setMatrixAt(0, new THREE.Matrix4().scale(new Vector3().setScalar(+!isAway))),
    ],
    ["an instance beyond the count", ({ mesh }, isAway) => Object.assign(mesh, { count: +!isAway })],
    ["an object out of the scene", ({ mesh, group }, isAway) => group[isAway ? "remove" : "add"](mesh)],
    ["one whose Group is out of the scene", ({ scene, group }, isAway) => scene[isAway ? "remove" : "add"](group)],
  ])("%s draws no fire and is not hit, and comes back with the same body", (_, putAway) => {
    const { scene, gunnery, world, shoot } = setUp();
    const mesh = new THREE.InstancedMesh(new BoxGeometry(2, 2, 2), undefined, 1).translateX(10);
    const group = new Group().add(mesh);
    scene.add(group);
    const [body] = gunnery.addInstances(mesh, { team: "blue" });
    const turret = world.addTurret({ team: "red", position: { x: 0, y: 9, z: 0 }, turnRate: 0, shell: { speed: 9 } });
    const states = [true, false].map((isAway) => {
      putAway({ scene, group, mesh }, isAway);
      return [shoot([0, 0, 0], [20, 0, 0], 0.5)?.body === body, turret.target === body];
    });
    expect(states).toEqual([
      [false, false],
      [true, true],
    ]);
  });

  test("a ship that returns to the scene elsewhere has its gun, its parts and its health", () => {
    const { scene, gunnery, world, shoot } = setUp();
    const { parts } = gunModel();
    const ship = cube().add(parts.turret.translateY(2));
    scene.add(ship);
    const body = gunnery.addBody(ship, { health: 5 });
    const turret = gunnery.addTurret(parts, quick);
    shoot([-9, 0, 0], [9, 0, 0]);
    scene.remove(ship);
    gunnery.update(0.1);
    expect(world.bodies.size + world.turrets.size).toBe(0);
    scene.add(ship.translateZ(50));
    expect(shoot([-9, 2.2, 50], [9, 2.2, 50]).mesh).toBe(parts.turret);
    expect([body.health, turret.removed, turret.position]).toEqual([3, false, near(0, 2.5, 50)]);
  });
});
