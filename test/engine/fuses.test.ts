import { describe, expect, it } from "vitest";
import { field, hitsOn, lengthOf } from "../support/field.js";
import { hitsOf, LONG, play, shotsOf } from "../support/play.js";
import { seeded } from "../support/random.js";

describe.each([2, 3])("in %dD", (dimensions) => {
  it.each([1, 60])("bursts beside a hull whose bow a post hid, at %d fps", (fps) => {
    const { world, at, wall, shoot } = field(dimensions);
    const hull = wall(-150, 150, -10, 10, { team: "blue" });
    wall(-156, -155, 11, 12);
    for (let index = 0; index < 108; index++) {
      shoot({ position: at(-400 - index, 14 + index / 27), team: "red", fuse: 30, lifetime: 0.9 });
    }
    const hits = hitsOn(play(world, 1, fps), hull);
    expect(hits).toHaveLength(108);
    expect(Math.max(...hits.map(({ position }) => position.x))).toBeLessThan(-140);
  });

  it("is not armed within minRange", () => {
    const { world, gun, enemy } = field(dimensions);
    const target = enemy(120, 0);
    gun({ minRange: 100, shell: { fuse: 150 } });
    const [hit] = hitsOf(play(world, 1));
    expect(hit.body).toBe(target);
    expect(lengthOf(hit.position)).toBeCloseTo(100, 2);
  });

  it("still hits what it touches before it is armed", () => {
    const { world, at, gun, enemy } = field(dimensions);
    const target = enemy(50, 0);
    const turret = gun({ minRange: 100, shell: { fuse: 20 } });
    turret.aimAt(at(500, 0));
    turret.fireOnce();
    expect(hitsOn(play(world, 1), target)).toMatchObject([{ position: { x: expect.closeTo(40, 6) } }]);
  });
});

const RAYS = 100;

/** A target among houses, with `minRange` cutting through or near it. */
function town(seed) {
  const random = seeded(seed);
  const scene = field(2);
  const { slab, enemy, wall } = scene;
  const target = enemy(300, 0, {
    shape: slab(random.between(20, 160), random.between(20, 80)),
    rotation: random.around(3),
  });
  for (let house = 0; house < 5; house++) {
    const [x, y] = [random.between(60, 300), random.around(90)];
    wall(x, x + random.between(2, 50), y, y + random.between(2, 50), { rotation: random.around(3) });
  }
  const options = {
    minRange: random.between(150, 320),
    turnRate: Infinity,
    shell: { fuse: random.between(5, 60), lifetime: 0.6 },
  };
  return { ...scene, target, options };
}

it("misses no wide opening in towns with both a fuse and minRange", () => {
  const missed = [];
  let open = 0;
  for (let seed = 0; seed < (LONG ? 30_000 : 300); seed++) {
    // Real shells, fired by hand on a fan of bearings, say where the openings are.
    const fan = town(seed);
    for (let ray = 0; ray < RAYS; ray++) {
      const [angle, turret] = [ray / RAYS - 0.5, fan.gun(fan.options)];
      turret.aimAt({ x: 500 * Math.cos(angle), y: 500 * Math.sin(angle) });
      turret.fireOnce();
    }
    const marks = Array(RAYS).fill(" ");
    for (const { turret, point, position } of hitsOn(fan.world.step(0.03).concat(fan.world.step(0.6)), fan.target)) {
      const isFarEnough = Math.min(lengthOf(point), lengthOf(position)) > fan.options.minRange + 0.01;
      if (isFarEnough) marks[Math.round((turret.angle + 0.5) * RAYS)] = "x";
    }
    if (!marks.join("").includes("xxx")) continue;
    open++;
    const { world, gun, target, options } = town(seed);
    gun(options);
    const events = play(world, 0.7, 10);
    if (shotsOf(events).length === 0 || hitsOn(events, target).length === 0) missed.push(seed);
  }
  expect(open).toBeGreaterThan(50);
  expect(missed).toEqual([]);
});
