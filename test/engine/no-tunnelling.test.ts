import * as flat from "gunnery/2d";
import * as solid from "gunnery/3d";
import { expect, it } from "vitest";
import { hitsOf, LONG, play, v } from "../support/play.js";
import { seeded } from "../support/random.js";
import { add, mul, unit } from "../support/reference.js";
import { anyPoint, lump, SHAPES, star, toVector } from "../support/scenarios.js";
import { runTrial } from "../support/trial.js";

const SHOTS = LONG ? Math.ceil(1_000_000 / Object.keys(SHAPES).length) : 600;

it.each(Object.keys(SHAPES))("agrees with the slow reference: %s", (name) => {
  const tally = { hit: 0, miss: 0, undecided: 0 };
  for (let seed = 0; seed < SHOTS; seed++) {
    const random = seeded(seed);
    tally[runTrial(random, SHAPES[name](random))]++;
  }
  if (LONG) console.log(name, tally);
  expect(tally.hit).toBeGreaterThan(SHOTS / 4);
  expect(tally.miss).toBeGreaterThan(SHOTS / 200);
  expect(tally.undecided).toBeLessThan(SHOTS / 10);
});

it.each([0, 1e8])(
  "loses no shell fired from inside a closed mesh at every vertex and edge, %d from the origin",
  (far) => {
    for (let seed = 0; seed < (LONG ? 200 : 4); seed++) {
      const random = seeded(seed);
      const { positions, indices } = lump(random, 9, 12);
      const gravity = v(0, seed % 2 ? -10 : 0, 0);
      const world = new solid.World({ gravity });
      const rotation = { ...toVector(3, anyPoint(random, 3, 1)), w: random.around(1) };
      const body = world.addBody({ shape: solid.mesh(positions, indices), position: v(far, far, -far), rotation });
      const corner = (index) => positions.slice(3 * index, 3 * index + 3);
      const spots = indices.flatMap((index, at) => {
        const next = corner(indices[at % 3 === 2 ? at - 2 : at + 1]);
        return [0, 0.5, random.between(0, 1)].map((share) => add(mul(corner(index), 1 - share), mul(next, share)));
      });
      for (const spot of spots) {
        const [position, to] = [anyPoint(random, 3, 1), spot].map((point) => body.toWorld(toVector(3, point)));
        // Each arrives exactly as a step ends.
        world.fire({ position, velocity: v(to.x - position.x, to.y - position.y - gravity.y / 2, to.z - position.z) });
      }
      expect(hitsOf(play(world, 8, 4))).toHaveLength(spots.length);
    }
  },
);

it.each([2, 3])("keeps bouncing shells inside a turning, spiky %dD cage", (dimensions) => {
  for (let seed = 0; seed < (LONG ? 300 : 8); seed++) {
    const random = seeded(seed);
    const origin = seed % 4 === 3 ? [1e8, 1e8, 0] : [0, 0, 0];
    const vector = (point) => toVector(dimensions, point);
    const corners = star(random, 9, 40);
    const { positions, indices } = lump(random, 3, 5, [40, 20, 30]);
    const shape =
      dimensions === 2 ? flat.polyline([...corners, corners[0]].map(vector)) : solid.mesh(positions, indices);
    const world = new (dimensions === 2 ? flat : solid).World({ gravity: vector([0, random.pick([0, 50]), 0]) });
    const cage = world.addBody({ shape, position: vector(origin) });
    for (let shell = 0; shell < 30; shell++) {
      const heading = dimensions === 2 && shell < 9 ? corners[shell] : anyPoint(random, dimensions, 1);
      const options = {
        bounce: 200,
        restitution: random.pick([1, 0.8]),
        radius: random.pick([0, 0, 0.5]),
        lifetime: 3,
      };
      world.fire({ position: vector(origin), velocity: vector(mul(unit(heading), 400)), ...options });
    }
    const turnRate = random.pick([0, 3]);
    const events = play(world, 3.1, 30, (time) => {
      const half = (turnRate * time) / 2;
      cage.moveTo(vector(origin), dimensions === 2 ? 2 * half : { x: 0, y: 0, z: Math.sin(half), w: Math.cos(half) });
    });
    expect(events.length).toBeGreaterThan(200);
    const furthest = Math.max(
      ...events.map(({ position: { x, y, z = 0 } }) => Math.hypot(x - origin[0], y - origin[1], z)),
    );
    expect(furthest).toBeLessThan(40.001);
  }
});

it.each([2, 3])("hits the same in a %dD crowd round a huge body as when each body is tried alone", (dimensions) => {
  const library = dimensions === 2 ? flat : solid;
  const random = seeded(dimensions);
  const vector = (point) => toVector(dimensions, point);
  const spot = (extent) =>
    anyPoint(random, dimensions, extent).map((value, axis) => (dimensions === 3 && axis === 1 ? value / 50 : value));
  const rotation = (angle) =>
    dimensions === 2 ? angle : { x: 0, y: Math.sin(angle / 2), z: 0, w: Math.cos(angle / 2) };
  const plans = Array.from({ length: LONG ? 3000 : 500 }, (_, index) => ({
    shape: index === 0 ? library.box(1e6, 3, 3) : library.box(random.between(1, 30), random.between(1, 30), 10),
    start: spot(800),
    velocity: spot(random.pick([0, 0, 60, 900])),
    turnRate: index === 0 ? 0.1 : random.pick([0, 0, 4]),
  }));
  const shots = Array.from({ length: 800 }, () => ({
    position: vector(spot(800)),
    velocity: vector(spot(random.chance(0.03) ? 1e6 : 1200)),
    radius: random.pick([0, 2]),
    gravityScale: random.pick([0, 1]),
  }));
  const firstHits = (chosen) => {
    const world = new library.World({ gravity: vector([40, -60, 0]) });
    const bodies = chosen.map(({ shape, start }) => world.addBody({ shape, position: vector(start) }));
    for (const shot of shots) world.fire(shot);
    const move = (time) => {
      for (const [index, { start, velocity, turnRate }] of chosen.entries()) {
        bodies[index].moveTo(vector(add(start, mul(velocity, time))), rotation(turnRate * time));
      }
    };
    return hitsOf(play(world, 0.3, 60, move));
  };
  const expected = new Map();
  for (const plan of plans) {
    for (const { shell, time } of firstHits([plan]))
      expected.set(shell, Math.min(time, expected.get(shell) ?? Infinity));
  }
  expect(expected.size).toBeGreaterThan(shots.length / 4);
  expect(new Map(firstHits(plans).map(({ shell, time }) => [shell, time]))).toEqual(expected);
});
