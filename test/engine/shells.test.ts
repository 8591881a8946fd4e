import { box, circle, pointCloud, polygon, polyline, tiles, World } from "gunnery/2d";
import { describe, expect, it } from "vitest";
import { expectVector, hitsOf, play, points, polar, rad, v } from "../support/play.js";

const shoot = (world, options, seconds = 1, fps = 1) => {
  world.fire({ position: v(0, 0), ...options });
  return hitsOf(play(world, seconds, fps));
};
const worldWith = (...bodies) => {
  const world = new World();
  for (const body of bodies) world.addBody(body);
  return world;
};

describe("first contact", () => {
  it("does not tunnel through a thin wall", () => {
    const hits = shoot(worldWith({ shape: box(2, 100), position: v(121, 0) }), { velocity: v(3000, 0) }, 1, 60);
    expect(hits).toHaveLength(1);
    expectVector(hits[0].position, v(120, 0));
    expect(hits[0].time).toBeCloseTo(0.04, 12);
    expect(hits[0].normal).toEqual(v(-1, 0));
  });

  it("bursts on the near side", () => {
    const [hit] = shoot(worldWith({ shape: box(20, 20), position: v(50, 0) }), { velocity: v(100, 0), radius: 2 });
    expectVector(hit.position, v(38, 0));
    expectVector(hit.point, v(40, 0));
  });

  it.each([
    [21, 16],
    [20.5, 15.5],
  ])("takes the vertex that it reaches first, with one at %d", (second, x) => {
    const world = worldWith({ shape: pointCloud(points([20, 3], [second, 0])) });
    const [hit] = shoot(world, { velocity: v(100, 0), radius: 5 });
    expectVector(hit.position, v(x, 0));
    if (second === 20.5) expect(hit.part).toBe(1);
  });

  it("meets an edge between its vertices, but not a cloud of the same two", () => {
    const ends = points([0, -20], [0, 20]);
    const shot = { position: v(-50, 0), velocity: v(100, 0), radius: 3 };
    expectVector(shoot(worldWith({ shape: polyline(ends) }), shot)[0].position, v(-3, 0));
    expect(shoot(worldWith({ shape: pointCloud(ends) }), shot)).toEqual([]);
  });

  it("cannot hit a bare point without a radius", () => {
    expect(shoot(worldWith({ shape: pointCloud([v(10, 0)]) }), { velocity: v(100, 0) })).toEqual([]);
  });

  it("meets a turned hull", () => {
    const world = worldWith({ shape: box(100, 10), position: v(200, 0), rotation: rad(90) });
    const [hit] = shoot(world, { velocity: v(300, 0) });
    expectVector(hit.point, v(195, 0));
    expectVector(hit.localPoint, v(0, 5));
    expectVector(hit.body.toWorld(hit.localPoint), hit.point);
    expectVector(hit.body.toLocal(hit.point), hit.localPoint);
  });

  it("meets a target that crosses within the step", () => {
    const world = new World();
    world.addBody({ shape: circle(5), position: v(10, -20) }).moveTo(v(10, 20));
    const [hit] = shoot(world, { velocity: v(1200, 0) }, 1 / 60, 60);
    expect(hit.time).toBeCloseTo(0.00647, 6);
    expect(hit.position.x).toBeCloseTo(7.764, 3);
  });

  it.each([
    ["moveTo", 1],
    ["teleport", 0],
  ])("a body that crosses by %s is hit %d times", (move, count) => {
    const world = new World();
    world.addBody({ shape: circle(5), position: v(0, -100) })[move](v(0, 100));
    expect(shoot(world, { position: v(-10, 0), velocity: v(20, 0) })).toHaveLength(count);
  });

  it.each([7, 30, 60, 144])("lands in the same place at %d fps", (fps) => {
    const world = new World({ gravity: v(0, 200) });
    world.addBody({ shape: box(2000, 20), position: v(0, 110) });
    const [hit] = shoot(world, { velocity: v(300, 0) }, 2, fps);
    expectVector(hit.position, v(300, 100), 7);
    expectVector(hit.normal, v(0, -1));
    expect(hit.time).toBeCloseTo(1, 9);
  });

  it("never slips through a corner", () => {
    const diamond = polygon(points([10, 0], [20, 10], [30, 0], [20, -10]));
    for (let degrees = 0; degrees < 360; degrees++) {
      const [hit] = shoot(worldWith({ shape: diamond, rotation: rad(degrees) }), { velocity: polar(100, degrees) });
      expectVector(hit.position, polar(10, degrees));
    }
  });

  it("is blocked by tiles that touch at a corner", () => {
    const shape = tiles({ columns: 2, rows: 2, tileWidth: 16, tileHeight: 16, solid: [0, 1, 1, 0] });
    const hits = shoot(worldWith({ shape }), { velocity: v(32, 32) });
    expect(hits).toHaveLength(1);
    expectVector(hits[0].position, v(16, 16));
  });

  it("names the tile, and flies through once it is knocked out", () => {
    const shape = tiles({ columns: 3, rows: 2, tileWidth: 10, tileHeight: 10, solid: [0, 0, 0, 0, 1, 1] });
    const world = worldWith({ shape });
    const shot = { position: v(-5, 15), velocity: v(100, 0) };
    expect(shoot(world, shot)[0].part).toBe(4);
    shape.setSolid(1, 1, false);
    expect(shoot(world, shot)[0]).toMatchObject({ part: 5, point: { x: expect.closeTo(20) } });
  });

  it("hits at once when it starts inside", () => {
    const [hit] = shoot(worldWith({ shape: box(10, 10), position: v(5, 5) }), { position: v(5, 5), velocity: v(7, 0) });
    expect(hit).toMatchObject({ time: 0, position: v(5, 5), point: v(5, 5), normal: v(-1, 0) });
  });

  it("does not care about winding", () => {
    const square = points([10, -5], [20, -5], [20, 5], [10, 5]);
    for (const outline of [square, square.toReversed()]) {
      const world = worldWith({ shape: polygon(outline) });
      const [hit] = shoot(world, { velocity: v(100, 0) });
      expectVector(hit.point, v(10, 0));
      expect(hit.normal).toEqual(v(-1, 0));
      expect(shoot(world, { position: v(0, 8), velocity: v(100, 0) })).toEqual([]);
    }
  });
});

describe("what a shell passes", () => {
  it("lets flak pass close to a wall", () => {
    const world = worldWith(
      { shape: box(40, 5), position: v(40, 7.5) },
      { shape: circle(10), position: v(200, 0), team: "blue" },
    );
    const [hit] = shoot(world, { velocity: v(300, 0), fuse: 30, team: "red" });
    expectVector(hit.position, v(160, 0));
    expectVector(hit.point, v(190, 0));
  });

  it.each([1, 60])("does not sense through scenery, but does once past it, at %d fps", (fps) => {
    const wall = { shape: polyline(points([0, 5], [95, 5])) };
    const enemy = { shape: circle(5), position: v(100, 20), team: "blue" };
    const shot = { velocity: v(300, 0), fuse: 30, team: "red" };
    const [screened, open] = [[wall, enemy], [enemy]].map((bodies) => shoot(worldWith(...bodies), shot, 1, fps));
    // The enemy's far edge first shows past the wall's end at x = 91.4, and its nearest point at 93.3.
    expect(screened.map(({ position }) => position.x > 91 && position.x < 93.4 + 30 / 8)).toEqual([true]);
    expect(open.map(({ position }) => position.x)).toEqual([expect.closeTo(100 - Math.sqrt(35 * 35 - 400), 9)]);
  });

  it("never hits its owner", () => {
    const world = new World();
    const owner = world.addBody({ shape: circle(10) });
    world.fire({ position: v(11, 0), velocity: v(100, 0), owner });
    expect(play(world, 2, 60, (time) => owner.moveTo(v(200 * time, 0)))).toEqual([]);
  });

  it("passes its own team only without friendly fire", () => {
    const world = worldWith({ shape: circle(5), position: v(50, 0), team: "red" });
    expect(shoot(world, { velocity: v(100, 0), team: "red" })).toHaveLength(1);
    expect(shoot(world, { velocity: v(100, 0), team: "red", friendlyFire: false })).toEqual([]);
  });

  it("hits only the layers in its mask", () => {
    const world = worldWith(
      { shape: circle(5), position: v(20, 0) },
      { shape: circle(5), position: v(50, 0), layer: 2 ** 31 },
    );
    expect(shoot(world, { velocity: v(100, 0), mask: ~1 })[0].body.layer).toBe(2 ** 31);
  });

  it.each([1, 7, 60, 144])("pierces each body once at %d fps", (fps) => {
    const enemies = [20, 50].map((x) => ({ shape: box(20, 20), position: v(x, 0), team: "blue" }));
    const hits = shoot(worldWith(...enemies), { velocity: v(60, 0), pierce: 1 }, 2, fps);
    expect(hits).toMatchObject([
      { outcome: "pierce", time: expect.closeTo(1 / 6, 9) },
      { outcome: "stop", time: expect.closeTo(2 / 3, 9) },
    ]);
  });

  it("scales gravity, and expires where its formula says", () => {
    const world = new World({ gravity: v(0, 10) });
    const shell = world.fire({ position: v(0, 0), velocity: v(1, 0), gravityScale: 0.5, lifetime: 2, data: "grenade" });
    const travelled = expect.closeTo(Math.hypot(1, 10) + Math.asinh(10) / 10, 2);
    expect(world.step(5)).toStrictEqual([
      { type: "expire", time: 2, shell, position: v(2, 10), velocity: v(1, 10), data: "grenade", travelled },
    ]);
  });
});

describe("rebounds", () => {
  it.each([1 / 3, 7, 60, 144])("bounces, then stops, at %d fps", (fps) => {
    const world = worldWith(
      { shape: box(1000, 10), position: v(0, 55) },
      { shape: box(10, 1000), position: v(205, 0) },
    );
    const hits = shoot(world, { velocity: v(100, 100), bounce: 1 }, 3, fps);
    expect(hits.map((hit) => hit.outcome)).toEqual(["bounce", "stop"]);
    expectVector(hits[0].position, v(50, 50));
    expectVector(hits[1].position, v(200, -100));
    expect(hits[1].time).toBeCloseTo(2, 9);
  });

  it("pays one bounce a wall in a corner, and comes straight back", () => {
    const world = worldWith({ shape: polyline(points([-100, 50], [50, 50], [50, -100])) });
    const hits = shoot(world, { velocity: v(100, 100), bounce: 5 });
    expect(hits.map((hit) => hit.outcome)).toEqual(["bounce", "bounce"]);
    world.shells.forEach((shell) => {
      expectVector(shell.position, v(0, 0), 8);
    });
    expect(world.shells.count).toBe(1);
  });

  it.each([0, 2])("treats a seam as flat, with radius %d", (radius) => {
    const floors = [
      [
        {
          shape: tiles({ columns: 8, rows: 1, tileWidth: 25, tileHeight: 25, solid: Array(8).fill(1) }),
          position: v(0, 50 + radius),
        },
      ],
      [0, 100].map((x) => ({ shape: box(100, 20), position: v(x, 60 + radius) })),
    ];
    for (const floor of floors) {
      const world = worldWith(...floor);
      const hits = shoot(world, { velocity: v(100, 100), bounce: 5, radius });
      expect(hits).toHaveLength(1);
      expectVector(hits[0].normal, v(0, -1), 4);
    }
  });

  it("rebounds relative to a moving wall", () => {
    const world = new World();
    world.addBody({ shape: box(2, 100), position: v(101, 0) }).moveTo(v(51, 0));
    shoot(world, { velocity: v(150, 0), bounce: 1, restitution: 0.5, lifetime: 2 });
    expectVector(world.step(2)[0].velocity, v(-150, 0));
  });

  it.each([0.1, 60])("slides when it bounces too low to leave, at %d fps", (fps) => {
    const world = new World({ gravity: v(0, 10) });
    world.addBody({ shape: polyline(points([-1000, 5], [1000, 5])) });
    const hits = shoot(world, { velocity: v(1, 0), bounce: Infinity, restitution: 0.5 }, 10, fps);
    // Hops of 5/4ⁿ fall below 0.001 at n = 7.
    expect(hits.map((hit) => hit.outcome)).toEqual(Array(7).fill("bounce"));
    expect(hits[6].time).toBeCloseTo(3 - 2 / 64, 6);
  });

  it("does not rebound from a body with a team, or from inside", () => {
    const shot = { velocity: v(100, 0), bounce: 3 };
    expect(shoot(worldWith({ shape: circle(5), position: v(50, 0), team: 1 }), shot)[0].outcome).toBe("stop");
    expect(shoot(worldWith({ shape: circle(5) }), shot)[0].outcome).toBe("stop");
  });
});
