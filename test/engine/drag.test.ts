import { describe, expect, it } from "vitest";
import { distanceBetween, field, hitsOn, lengthOf } from "../support/field.js";
import { expectVector, LONG, play, shotsOf, steadily } from "../support/play.js";
import { seeded } from "../support/random.js";
import { add, mul, size, sub } from "../support/reference.js";
import { toArray, toVector } from "../support/scenarios.js";

/** Where a shot from the origin comes down through y = `floor`, by the midpoint rule in tiny steps. */
function landing(launch, { gravity, wind, drag, floor }) {
  const tick = 5e-4;
  const pull = (velocity) => sub(gravity, mul(sub(velocity, wind), drag * size(sub(velocity, wind))));
  let [position, velocity] = [[0, 0, 0], launch];
  for (;;) {
    const midway = add(velocity, mul(pull(velocity), tick / 2));
    if (position[1] + midway[1] * tick < floor) return add(position, mul(midway, (floor - position[1]) / midway[1]));
    [position, velocity] = [add(position, mul(midway, tick)), add(velocity, mul(pull(midway), tick))];
  }
}

describe.each([2, 3])("in %dD", (dimensions) => {
  it.each([0.5, 60, 240])("slows a shell as the formula says, at %d fps", (fps) => {
    const { world, shoot } = field(dimensions);
    const id = shoot({ drag: 0.001 });
    play(world, 2, fps);
    const { position, velocity } = world.shells.get(id);
    expect(Math.abs(position.x / (1000 * Math.log(3)) - 1)).toBeLessThan(0.001);
    expect(velocity.x).toBeCloseTo(1000 / 3, -0.5);
  });

  it("lands within 0.1% of the range of a fine integration, in a wind", () => {
    for (let seed = 0; seed < (LONG ? 1000 : 20); seed++) {
      const random = seeded(seed);
      const [gravity, drag] = [random.between(100, 500), random.pick([1e-4, 1e-3, 5e-3])];
      const { world, at, wall, shoot } = field(dimensions, { gravity });
      world.wind = at(random.between(-10, 80), random.around(20), random.around(60));
      wall(-1e5, 1e5, -20, -10);
      const velocity = at(random.between(200, 900), random.between(50, 600), random.around(50));
      shoot({ velocity, drag, lifetime: 60 });
      const [{ position }] = play(world, 20, random.pick([1, 60]));
      const truth = landing(toArray(velocity), {
        gravity: [0, -gravity, 0],
        wind: toArray(world.wind),
        drag,
        floor: -10,
      });
      expect(distanceBetween(position, toVector(dimensions, truth)) / size(truth), `shot ${seed}`).toBeLessThan(0.001);
    }
  });

  it("blows only shells that have drag, and changes with the wind", () => {
    const { at } = field(dimensions);
    const { world, shoot } = field(dimensions, { wind: at(0, 50) });
    const [leaf, stone] = [1, 0].map((drag) => shoot({ velocity: at(0, 0), drag, lifetime: 60 }));
    play(world, 10);
    expectVector(world.shells.get(leaf).velocity, at(0, 50), 0);
    world.wind = at(-20, 0);
    play(world, 10);
    expectVector(world.shells.get(leaf).velocity, at(-20, 0), 0);
    expect(lengthOf(world.shells.get(stone).position)).toBe(0);
  });

  it.each([false, true])("hits a small mover with every shell through drag and wind, with lob %s", (lob) => {
    const { world, at, ball, gun, enemy } = field(dimensions, { gravity: 100 });
    world.wind = at(-40, 0, 30);
    const target = enemy(600, 50, { shape: ball(2) });
    gun({ lob, turnRate: Infinity, shell: { speed: 600, drag: 0.001 } });
    const events = play(world, 18, 30, steadily(target, at(-10, 0, 8)));
    const early = shotsOf(events).filter(({ time }) => time < 3.5);
    expect(early).toHaveLength(4);
    expect(hitsOn(events, target).map(({ shell }) => shell)).toEqual(
      expect.arrayContaining(early.map(({ shell }) => shell)),
    );
  });

  it("knows that drag shortens its reach", () => {
    const { world, gun, enemy } = field(dimensions, { gravity: 100 });
    enemy(2000, 0);
    const turret = gun({ shell: { speed: 600, drag: 0.005 } });
    expect(play(world, 2)).toHaveLength(0);
    expect(turret.status).toBe("out-of-range");
  });
});
