import * as flat from "gunnery/2d";
import * as solid from "gunnery/3d";
import { expect, it } from "vitest";
import { hitsOf, LONG, shotsOf, steadily, v } from "../support/play.js";
import { seeded } from "../support/random.js";
import { add, mul, size, sub } from "../support/reference.js";
import { anyPoint, SHAPES, toArray, toVector } from "../support/scenarios.js";

const SECONDS = 3;

/** Every shell's events, when time is cut into the frames that `nextFrame` gives. */
function fates(seed, dimensions, nextFrame) {
  const random = seeded(seed);
  const vector = (point) => toVector(dimensions, point);
  const world = new (dimensions === 2 ? flat : solid).World({ gravity: vector([0, random.pick([0, -30]), 0]) });
  const shapes = Object.values(SHAPES)
    .map((make) => make(random))
    .filter(({ shape }) => shape.dimensions === dimensions && shape.kind !== "plane");
  const rotation = (angle) =>
    dimensions === 2 ? angle : { x: 0, y: Math.sin(angle / 2), z: 0, w: Math.cos(angle / 2) };
  const moves = Array.from({ length: 24 }, (_, data) => {
    const [start, velocity] = [anyPoint(random, dimensions, 300 / dimensions), anyPoint(random, dimensions, 30)];
    const turnRate = random.pick([0, random.around(1)]);
    const body = world.addBody({
      shape: random.pick(shapes).shape,
      position: vector(start),
      team: random.pick([undefined, 1]),
      data,
    });
    return (time) => body.moveTo(vector(add(start, mul(velocity, time))), rotation(turnRate * time));
  });
  const fateOf = new Map();
  for (let shell = 0; shell < 80; shell++) {
    const extras = random.pick([{}, { radius: 2 }, { fuse: 12 }, { pierce: 2 }, { bounce: 1, restitution: 0.7 }]);
    const [position, velocity] = [150, 200].map((extent) => vector(anyPoint(random, dimensions, extent)));
    fateOf.set(world.fire({ position, velocity, lifetime: 2.9, ...extras }), []);
  }
  while (world.time < SECONDS) {
    const frame = nextFrame();
    for (const move of moves) move(world.time + frame);
    for (const event of world.step(frame)) fateOf.get(event.shell).push(event);
  }
  return [...fateOf.values()];
}

it.each([2, 3])("gives the same hits in %dD from 1 to 240 fps, with uneven frames and steps of 0", (dimensions) => {
  const summary = (events) => events.map(({ type, body, outcome }) => [type, body?.data, outcome]);
  const scenes = LONG ? 300 : 6;
  let hits = 0;
  for (let seed = 0; seed < scenes; seed++) {
    const expected = fates(seed, dimensions, () => 1 / 60);
    hits += hitsOf(expected.flat()).length;
    const jitter = seeded(seed);
    for (const nextFrame of [
      () => 1,
      () => 1 / 7,
      () => 1 / 144,
      () => 1 / 240,
      () => jitter.pick([0, 1e-7, 0.016, 0.05, 0.4]),
    ]) {
      const actual = fates(seed, dimensions, nextFrame);
      expect(actual.map(summary), `scene ${seed}`).toEqual(expected.map(summary));
      const positions = expected.flat().map((event) => toArray(event.position));
      const drift = Math.max(
        ...actual.flat().map((event, index) => size(sub(toArray(event.position), positions[index]))),
      );
      expect(drift, `scene ${seed}`).toBeLessThan(0.001);
    }
  }
  expect(hits).toBeGreaterThan(5 * scenes);
});

it("fires and hits in one step of 60 s as it does in 3,600", () => {
  const [long, short] = [1, 3600].map((steps) => {
    const world = new flat.World();
    const target = world.addBody({ shape: flat.circle(8), position: v(300, 0), team: "blue" });
    world.addTurret({ team: "red", reload: 0.7, angle: Math.asin(0.01), shell: { speed: 1000 } });
    const move = steadily(target, v(0, 10));
    return Array.from({ length: steps }, (_, step) => {
      move((60 * (step + 1)) / steps);
      return world.step(60 / steps);
    }).flat();
  });
  expect(shotsOf(long)).toHaveLength(86);
  expect(long.map(({ type, shell, time }) => [type, shell, time])).toEqual(
    short.map(({ type, shell, time }) => [type, shell, expect.closeTo(time, 7)]),
  );
});

it("opens fire within a thirtieth of a second in a long step", () => {
  const world = new flat.World();
  world.addBody({ shape: flat.circle(10), position: v(1000, 0), team: "blue" }).moveTo(v(0, 0));
  world.addTurret({ team: "red", range: 490, lead: false, shell: { speed: 1000 } });
  expect(world.step(10)[0].time).toSatisfy((time) => time >= 5 - 1e-9 && time <= 5 + 1 / 30 + 1e-9);
});
