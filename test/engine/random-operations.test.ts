import fc from "fast-check";
import * as flat from "gunnery/2d";
import * as solid from "gunnery/3d";
import { expect, it } from "vitest";
import { LONG } from "../support/play.js";
import { seeded } from "../support/random.js";
import { anyPoint, SHAPES, toVector } from "../support/scenarios.js";

const OPERATIONS = [
  "add",
  "add",
  "turret",
  "move",
  "move",
  "teleport",
  "reshape",
  "change sides",
  "fire",
  "order",
  "remove",
  "query",
  "step",
  "step",
];

const isSound = (value) =>
  typeof value === "object" && value
    ? Object.values(value).every(isSound)
    : typeof value !== "number" || Number.isFinite(value);

function run(dimensions, operations) {
  const world = new (dimensions === 2 ? flat : solid).World({
    gravity: toVector(dimensions, [0, operations.length % 2 ? -20 : 0, 0]),
  });
  const live = new Set();
  const step = (seconds) => {
    let time = world.time;
    for (const event of world.step(seconds)) {
      expect(event.time).toBeGreaterThanOrEqual(time);
      time = event.time;
      expect(live.has(event.shell)).toBe(event.type !== "fire");
      if (event.type === "fire") live.add(event.shell);
      else if (event.type === "expire" || event.outcome === "stop") live.delete(event.shell);
      expect(isSound({ ...event, body: 0, owner: 0, turret: 0 })).toBe(true);
    }
    expect(world.time).toBeGreaterThanOrEqual(time);
    for (const { angle, elevation, muzzle, aimPoint, reloadLeft, flightTime } of world.turrets) {
      expect(
        isSound({ elevation, muzzle, aimPoint, reloadLeft, flightTime }) && angle > -Math.PI && angle <= Math.PI,
      ).toBe(true);
    }
  };

  for (const [operation, seed] of operations) {
    const random = seeded(seed);
    // Round numbers make things coincide, which is where divisions by zero hide.
    const vector = (extent) =>
      toVector(
        dimensions,
        anyPoint(random, dimensions, extent).map((value) => (seed % 2 ? value : 50 * Math.round(value / 50))),
      );
    const rotation = () => (dimensions === 2 ? random.pick([0, Math.PI, random.around(9)]) : { ...vector(1), w: 0.5 });
    const shape = () =>
      random.pick(
        Object.values(SHAPES)
          .map((make) => make(random).shape)
          .filter((made) => made.dimensions === dimensions),
      );
    const team = () => random.pick([undefined, "red", "blue"]);
    const shell = () => ({
      radius: random.pick([0, 3]),
      fuse: random.pick([0, 20]),
      pierce: random.pick([0, 2]),
      bounce: random.pick([0, 9]),
      restitution: random.pick([0, 0.5, 1]),
      lifetime: random.pick([0, 2, 5]),
      gravityScale: random.pick([0, 1, -1]),
    });
    const body = random.pick([...world.bodies]);
    const turret = random.pick([...world.turrets]);
    const actions = {
      add: () => world.addBody({ shape: shape(), position: vector(100), rotation: rotation(), team: team() }),
      turret: () =>
        world.addTurret({
          mount: random.pick([body, undefined]),
          position: vector(30),
          team: team(),
          shell: { ...shell(), speed: random.pick([5, 50, 1e6]) },
          arc: random.pick([undefined, { from: 1, to: 1 }, { from: 2, to: -1 }]),
          turnRate: random.pick([0, 3, Infinity]),
          spread: random.pick([0, 0.2]),
          barrelLength: random.pick([0, 50]),
          barrels: random.pick([[0], [-50, 5]]),
          burst: { count: random.pick([1, 3]), interval: 0.05 },
          inheritVelocity: random.chance(0.5),
          lob: random.chance(0.5),
          priority: random.pick([undefined, () => 0]),
        }),
      move: () => body?.moveTo(vector(100), rotation(), random.pick([undefined, vector(50)])),
      teleport: () => body?.teleport(vector(100), rotation()),
      reshape: () => body && Object.assign(body, { shape: shape() }),
      "change sides": () => body && Object.assign(body, { team: team() }),
      fire: () =>
        live.add(
          world.fire({ position: vector(100), velocity: vector(random.pick([0, 200, 1e12])), owner: body, ...shell() }),
        ),
      order: () =>
        turret &&
        random.pick([
          () => body && body !== turret.mount && turret.attack(body),
          () => turret.aimAt(vector(100)),
          () => turret.fireOnce(),
          () => turret.release(),
          () => Object.assign(turret, { trigger: true }),
          () => Object.assign(turret, { enabled: !turret.enabled }),
        ])(),
      remove: () => {
        const id = random.whole(1, 9);
        expect(world.shells.remove(id)).toBe(live.delete(id));
        random.pick([body, turret])?.remove();
      },
      query: () => {
        const found = [
          world.cast({ from: vector(100), to: vector(100) }),
          ...world.blast({ position: vector(100), radius: random.pick([0, 80]) }),
        ];
        expect(found.every((one) => isSound({ ...one, body: 0 }))).toBe(true);
      },
      step: () => step(random.pick([0, 1e-9, 1 / 60, 0.5])),
    };
    actions[operation]();
    expect(world.shells.count).toBe(live.size);
  }
  for (const turret of world.turrets) turret.remove();
  step(6);
  expect(live.size).toBe(0);
}

it.each([2, 3])("ends every %dD shell once, keeps events in order and makes no NaN, whatever is done", (dimensions) => {
  const operations = fc.array(fc.tuple(fc.constantFrom(...OPERATIONS), fc.nat()), { minLength: 30, maxLength: 80 });
  fc.assert(
    fc.property(operations, (list) => run(dimensions, list)),
    { seed: dimensions, numRuns: LONG ? 5000 : 150, endOnFailure: true },
  );
});
