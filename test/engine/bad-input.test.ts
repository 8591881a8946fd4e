import { inspect } from "node:util";
import * as flat from "gunnery/2d";
import * as solid from "gunnery/3d";
import { describe, expect, it } from "vitest";
import { hitsOf, play, v } from "../support/play.js";

const NOT_NUMBERS = [NaN, "1", null, {}, true];
const NOT_FINITE = [...NOT_NUMBERS, Infinity, -Infinity];
const NOT_SIZES = [...NOT_FINITE, -1, 2e9];
const NOT_RATES = [...NOT_NUMBERS, -1, -Infinity];
const NOT_FLAGS = [0, "true", null];
const NOT_BITS = [...NOT_FINITE, 1.5, 2 ** 32];
const NOT_TEAMS = [NaN, null, {}, true];
const BAD_SHELL = {
  radius: NOT_SIZES,
  fuse: NOT_SIZES,
  lifetime: NOT_SIZES,
  gravityScale: NOT_FINITE,
  pierce: [...NOT_RATES, 0.5],
  bounce: [...NOT_RATES, 0.5],
  restitution: [...NOT_FINITE, -0.1, 1.1],
  friendlyFire: NOT_FLAGS,
  mask: NOT_BITS,
};

function expectRefusal(call, name, value?) {
  let thrown: unknown;
  try {
    call();
  } catch (error) {
    thrown = error;
  }
  const label = `${name} = ${inspect(value)}`;
  expect(thrown instanceof TypeError || thrown instanceof RangeError, label).toBe(true);
  expect(thrown.message, label).toContain(name);
  expect(thrown.message, label).toMatch(/must|no option|removed|not change/);
}

const refuseEach = (name, values, call) => values.map((value) => expectRefusal(() => call(value), name, value));

/** Tries each bad value of each option, each required option left out, a misspelt option, and no options at all. */
function refuseOptions(call, good, bad, required = Object.keys(good)) {
  for (const [name, values] of Object.entries(bad))
    refuseEach(name, values, (value) => call({ ...good, [name]: value }));
  for (const name of required) expectRefusal(() => call({ ...good, [name]: undefined }), name);
  expectRefusal(() => call({ ...good, raduis: 1 }), "raduis");
  refuseEach("options", [null, 3, []], call);
}

describe.each([2, 3])("%dD", (dimensions) => {
  const library = dimensions === 2 ? flat : solid;
  const at = (x, y = 0) => (dimensions === 2 ? v(x, y) : v(x, y, 0));
  const notVectors = [null, 3, [0, 0, 0], { x: 0 }, ...[NaN, Infinity, "1", 2e15].map((y) => at(0, y))];
  const notPositions = [...notVectors, at(2e9)];
  const notRotations =
    dimensions === 2 ? NOT_FINITE : [0, null, v(0, 0, 0), { ...v(0, 0, 0), w: 0 }, { ...v(NaN, 0, 0), w: 1 }];
  const shape = library.box(10, 10, 10);
  const notShapes = [null, {}, "box", (dimensions === 2 ? solid : flat).box(1, 1, 1)];

  function scene(priority?) {
    const world = new library.World({ seed: 3 });
    const body = world.addBody({ shape, position: at(100), team: "blue" });
    const gone = world.addBody({ shape });
    const turret = world.addTurret({ team: "red", spread: 0.02, reload: 0.3, shell: { speed: 200 }, priority });
    gone.remove();
    body.moveTo(at(100, 0.2));
    return { world, body, gone, turret };
  }
  const future = ({ world, turret }) => {
    world.addTurret({ team: "red", spread: 0.02, shell: { speed: 300 } });
    const events = play(world, 2).map(({ type, time, shell, position }) => ({ type, time, shell, position }));
    return { events, angle: turret.angle, sizes: [world.bodies.size, world.turrets.size] };
  };

  it("refuses every bad call by name, and goes on as if it had not been made", () => {
    const attacked = scene();
    const { world, body, gone, turret } = attacked;
    const notOurs = [null, {}, 7, scene().body];

    refuseOptions((options) => new library.World(options), {}, { gravity: notPositions, seed: NOT_FINITE });
    refuseEach("seconds", [...NOT_FINITE, undefined, -0.1, 601], (value) => world.step(value));
    refuseOptions(
      (options) => world.addBody(options),
      { shape },
      { shape: notShapes, position: notPositions, rotation: notRotations, team: NOT_TEAMS, layer: NOT_BITS },
    );
    refuseOptions(
      (options) => world.fire(options),
      { position: at(0), velocity: at(1) },
      { ...BAD_SHELL, position: notPositions, velocity: notVectors, owner: notOurs, team: NOT_TEAMS },
    );
    refuseOptions(
      (options) => world.cast(options),
      { from: at(0), to: at(1) },
      { from: notPositions, to: notPositions, radius: NOT_SIZES, ignore: [...notOurs, [body, null]], mask: NOT_BITS },
    );
    refuseOptions(
      (options) => world.blast(options),
      { position: at(0), radius: 1 },
      { position: notPositions, radius: NOT_SIZES, mask: NOT_BITS },
    );
    refuseOptions(
      library.intercept,
      { from: at(0), target: at(1), speed: 1 },
      {
        from: notPositions,
        target: notPositions,
        targetVelocity: notVectors,
        gravity: notPositions,
        speed: [...NOT_FINITE, 0],
        lob: NOT_FLAGS,
      },
    );

    const settable = {
      range: [...NOT_RATES, 2e9],
      reload: [...NOT_FINITE, 0, 0.0009],
      turnRate: NOT_RATES,
      spread: [...NOT_FINITE, -1, 4],
      team: NOT_TEAMS,
      shell: [null, {}, { speed: 0 }, { speed: 2e15 }, { speed: 1, radius: -1 }, { speed: 1, fuze: 1 }],
    };
    const addTurret = (options) => world.addTurret(options);
    const shell = { speed: 1 };
    refuseOptions(
      addTurret,
      { shell },
      {
        ...settable,
        position: notPositions,
        mount: [...notOurs, gone],
        arc: [null, {}, { from: -45, to: 45 }, { from: 0, to: NaN }, { from: 0, to: 1, min: 0 }],
        angle: NOT_FINITE,
        minRange: NOT_SIZES,
        tolerance: NOT_SIZES,
        barrelLength: NOT_SIZES,
        burst: [3, { count: 0, interval: 1 }, { count: 1.5, interval: 1 }, { count: 2, interval: 1e-4 }, { count: 2 }],
        barrels: [2, [], [NaN], ["1"]],
        lead: NOT_FLAGS,
        inheritVelocity: NOT_FLAGS,
        lob: NOT_FLAGS,
        priority: [1, null],
        elevationRate: NOT_RATES,
        elevationLimits: [null, { min: 1, max: 0 }, { max: 45 }, { from: 0 }],
      },
    );
    refuseOptions((options) => addTurret({ shell: options }), shell, BAD_SHELL);
    expectRefusal(() => addTurret({ shell, arc: { from: 1, to: 2 }, angle: 0 }), "angle");
    expectRefusal(() => addTurret({ shell, minRange: 5, range: 4 }), "range");

    const setters = [
      [turret, { ...settable, enabled: NOT_FLAGS, trigger: NOT_FLAGS }],
      [body, { shape: notShapes, team: NOT_TEAMS, layer: NOT_BITS }],
    ];
    for (const [object, bad] of setters) {
      for (const [name, values] of Object.entries(bad))
        refuseEach(name, values, (value) => Reflect.set(object, name, value));
    }
    for (const move of ["moveTo", "teleport"]) {
      refuseEach("position", [...notPositions, undefined], (value) => body[move](value));
      refuseEach("rotation", notRotations, (value) => body[move](at(7), value));
      expectRefusal(() => gone[move](at(7)), move);
    }
    refuseEach("velocity", notVectors, (value) => body.moveTo(at(7), undefined, value));
    refuseEach("Point", notPositions, (value) => body.toWorld(value));
    refuseEach("Point", notPositions, (value) => body.toLocal(value));
    refuseEach("body", [...notOurs, gone], (value) => turret.attack(value));
    refuseEach("point", notPositions, (value) => turret.aimAt(value));
    refuseEach("id", NOT_FINITE, (value) => world.shells.remove(value));
    refuseEach("visit", [1, undefined], (value) => world.shells.forEach(value));

    expect(future(attacked)).toEqual(future(scene()));
  });

  it("undoes a step whose priority throws, gives no number, or changes the world", () => {
    let misdeed = () => 1;
    const attacked = scene(() => misdeed());
    const { world, body, turret } = attacked;
    const changes = [
      () => world.step(1),
      () => world.addBody({ shape }),
      () => world.addTurret({ shell: { speed: 1 } }),
      () => world.fire({ position: at(0), velocity: at(1) }),
      () => world.shells.remove(1),
      () => body.moveTo(at(0)),
      () => body.remove(),
      () => turret.release(),
      () => turret.remove(),
    ];
    for (misdeed of [...changes, () => NaN, () => undefined]) expectRefusal(() => world.step(0.5), "priority");
    misdeed = () => {
      throw new Error("the game's own fault");
    };
    expect(() => world.step(0.5)).toThrow("the game's own fault");
    expect([world.time, body.velocity]).toEqual([0, at(0)]);
    misdeed = () =>
      world.blast({ position: turret.muzzle, radius: 500 }).length +
      world.cast({ from: at(0), to: body.position }).fraction;
    expect(future(attacked)).toEqual(future(scene(() => 1)));
  });

  it("accepts what people ordinarily pass, and keeps none of it", () => {
    class Sprite {
      #x = 50;
      y = 0;
      z = 0;
      get x() {
        return this.#x;
      }
      move() {
        this.#x = 500;
      }
    }
    const sprite = new Sprite();
    const world = new library.World({ gravity: undefined, seed: undefined });
    const rotation = dimensions === 2 ? 2000 * Math.PI : Object.freeze({ x: 0, y: 0, z: 0, w: -1.002 });
    const body = world.addBody(Object.freeze({ shape, position: sprite, rotation, team: 0, layer: undefined }));
    const shell = { speed: 100, pierce: Infinity, radius: undefined };
    world.addTurret({
      team: "",
      shell,
      barrels: Float32Array.of(0),
      range: Infinity,
      angle: -4 * Math.PI,
      arc: undefined,
    });
    sprite.move();
    shell.speed = 1;
    const [hit] = hitsOf(play(world, 0.5));
    expect([hit.body === body, hit.point.x]).toEqual([true, expect.closeTo(45, 9)]);
  });
});

it("refuses bad shapes and angles", () => {
  for (const make of [flat.circle, solid.sphere]) refuseEach("radius", [...NOT_SIZES, undefined], make);
  refuseEach("height", NOT_SIZES, (value) => flat.box(1, value));
  refuseEach("depth", [...NOT_SIZES, undefined], (value) => solid.box(1, 1, value));
  const good = v(0, 0, 0);
  for (const [make, least] of [
    [flat.polygon, 3],
    [flat.polyline, 2],
    [flat.pointCloud, 1],
    [solid.pointCloud, 1],
  ]) {
    refuseEach("points", [undefined, "abc", Array(least - 1).fill(good), Array(4_000_001)], make);
    refuseEach("points[3]", [null, [1, 2], v(NaN, 0, 0)], (value) => make([good, good, good, value]));
  }
  const triangle = [0, 0, 0, 1, 0, 0, 0, 1, 0];
  refuseEach(
    "positions",
    [undefined, [], triangle.slice(3), triangle.with(4, NaN), triangle.with(4, "1"), Array(36_000_009)],
    solid.mesh,
  );
  refuseEach("indices", [[], [0, 1], [0, 1, 3], [0, 1, -1], [0, 1, 1.5], [0, 1, "2"], Array(12_000_003)], (value) =>
    solid.mesh(triangle, value),
  );
  refuseEach("factors", [undefined, v(1, NaN, 1)], (value) => solid.box(1, 1, 1).scaled(value));

  const grid = { columns: 2, rows: 1, tileWidth: 1, tileHeight: 1, solid: [true, 0] };
  refuseOptions(flat.tiles, grid, {
    columns: [...NOT_FINITE, 0, 1.5],
    rows: [...NOT_FINITE, 0, 8_000_001],
    tileWidth: [...NOT_SIZES, 0, 6e8],
    tileHeight: [...NOT_SIZES, 0],
    solid: ["10", [1], [1, 1, 1], [1, "#"], [1, -1], [1, NaN]],
  });
  refuseEach("column", [-1, 2, 0.5], (value) => flat.tiles(grid).setSolid(value, 0, true));
  refuseEach("row", [-1, 1, "0"], (value) => flat.tiles(grid).isSolid(0, value));
  refuseEach("solid", [undefined, "yes"], (value) => flat.tiles(grid).setSolid(0, 0, value));

  refuseEach("degrees", NOT_FINITE, flat.degToRad);
  refuseEach("radians", NOT_FINITE, flat.radToDeg);
  refuseEach("to", NOT_FINITE, (value) => flat.angleDelta(0, value));
  refuseEach("maxTurn", NOT_RATES, (value) => flat.turnToward(0, 1, value));
});
