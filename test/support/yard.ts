// A seeded yard of assorted bodies, and shells of every kind to fire into it.
import { expect } from "vitest";
import { field } from "./field.js";
import { pick, plain } from "./plain.js";
import { seeded } from "./random.js";
import { anyPoint, SHAPES, toVector } from "./scenarios.js";

export function yard(dimensions, seed, worldOptions) {
  const random = seeded(seed);
  const scene = field(dimensions, { gravity: random.pick([0, 80]), ...worldOptions });
  const { world, at, ball, turn, wall } = scene;
  const anyVector = (extent) => toVector(dimensions, anyPoint(random, dimensions, extent));
  const shapes = Object.values(SHAPES)
    .map((make) => make(random).shape)
    .filter((shape) => shape.dimensions === dimensions && shape.kind !== "plane");
  world.wind = anyVector(30);
  wall(-900, 900, -220, -200);
  const bodies = Array.from({ length: 10 * dimensions }, () =>
    world.addBody({
      shape: random.pick(shapes),
      position: anyVector(300 / dimensions),
      rotation: turn(random.around(3)),
      ...random.pick([{}, {}, { oneWay: at(0, 1) }, { team: "blue" }, { team: "blue", health: 2 }]),
    }),
  );
  world.addBody({ parent: bodies[0], shape: ball(15), position: anyVector(40) });
  const kind = random.pick([
    {},
    { pierce: 2 },
    { fuse: 15, splash: 60, damage: 3 },
    { bounce: 4, restitution: 0.8 },
    { bounce: Infinity, restitution: 0.2, friction: 0.4, radius: 1 },
    { drag: 0.003, bounce: 1 },
    { homing: { turnRate: 3, target: bodies[1] }, pierce: 1 },
  ]);
  const shell = { radius: random.pick([0, 2]), lifetime: 2.95, ...kind };
  const shot = { ...shell, position: anyVector(150), velocity: anyVector(300), team: "red" };
  return { ...scene, random, anyVector, bodies, shell, shot };
}

const STORY = ["type", "time", "position", "velocity", "body", "point", "outcome", "damage", "killed", "splash"];

/** The same things happen to the same bodies, at the same times and places. */
export function expectSameStory(actual, expected, message) {
  const story = (events) => events.map((event) => pick(event, STORY));
  expect(plain(story(actual)), message).toEqual(plain(story(expected), (number) => expect.closeTo(number, 2)));
}
