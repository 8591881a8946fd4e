import { describe, expect, it } from "vitest";
import { distanceBetween, field } from "../support/field.js";
import { expectVector, hitsOf, LONG, play } from "../support/play.js";
import { expectSameStory, yard } from "../support/yard.js";

const SCENES = LONG ? 10_000 : 200;
const afterLaunch = (events) => events.filter(({ type }) => type !== "fire");

describe.each([2, 3])("in %dD", (dimensions) => {
  it("traces what the shell then does, and changes nothing", () => {
    let hits = 0;
    for (let seed = 0; seed < SCENES; seed++) {
      const { world, random, shot } = yard(dimensions, seed);
      world.step(0.3);
      const before = JSON.stringify(world.save());
      const { points, events } = world.trace(shot);
      expect(JSON.stringify(world.save()) === before, `scene ${seed} changed`).toBe(true);
      expect(world.fire(shot)).toBe(1);
      const real = play(world, 3, random.pick([1, 60]));
      expectSameStory(events, real, `scene ${seed}`);
      expectVector(points[0], shot.position);
      for (const { position } of real)
        expect(points.some((point) => distanceBetween(point, position) < 0.01)).toBe(true);
      expectVector(points.at(-1), real.at(-1).position, 2);
      hits += hitsOf(real).length;
    }
    expect(hits).toBeGreaterThan(SCENES / 2);
  });

  it("traces what a turret's next shell then does", () => {
    for (let seed = 0; seed < SCENES / 4; seed++) {
      const { world, gun, anyVector, shell, shot } = yard(dimensions, seed);
      const turret = gun({
        position: shot.position,
        turnRate: Infinity,
        barrelLength: 12,
        barrels: [2, -2],
        shell: { ...shell, speed: 300 },
      });
      turret.aimAt(anyVector(100));
      world.step(0.3);
      const { points, events } = turret.trace();
      turret.fireOnce();
      const real = play(world, 3);
      expectVector(points[0], real[0].position, 2);
      expectSameStory(afterLaunch(events), afterLaunch(real), `scene ${seed}`);
    }
  });

  it("gives enough points to draw an arc", () => {
    const { world, at } = field(dimensions, { gravity: 100 });
    const { points } = world.trace({ position: at(0, 0), velocity: at(100, 200), lifetime: 4 });
    for (const { x, y } of points) expect(y).toBeCloseTo(2 * x - (x * x) / 200, 6);
    const gaps = points.slice(1).map(({ x }, index) => x - points[index].x);
    expect(Math.min(...gaps)).toBeGreaterThanOrEqual(0);
    expect(Math.max(...gaps)).toBeLessThan(50);
  });
});

it.each([2, 3])("gives events that `resolveHit` cannot change, in %dD", (dimensions) => {
  const { world, at, enemy } = field(dimensions);
  enemy(100, 0);
  world.resolveHit = (hit) => {
    hit.point = at(-1, -1);
  };
  const [hit] = world.trace({ position: at(0, 0), velocity: at(500, 0) }).events;
  expect([hit.point.x, hit.foreseen]).toEqual([90, undefined]);
});
