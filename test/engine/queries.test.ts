import { box, circle, pointCloud, polyline, World } from "gunnery/2d";
import * as solid from "gunnery/3d";
import { describe, expect, it } from "vitest";
import { expectVector, points, v } from "../support/play.js";

describe("cast", () => {
  it("finds the first body, apart from those ignored or masked", () => {
    const world = new World();
    const bodies = [1, 2, 3].map((index) =>
      world.addBody({ shape: circle(5), position: v(25 * index, 0), layer: index }),
    );
    const line = { from: v(0, 0), to: v(100, 0) };
    expect(world.cast({ ...line, radius: 2 })).toMatchObject({
      fraction: expect.closeTo(0.18),
      point: v(20, 0),
      normal: v(-1, 0),
    });
    const found = [{}, { ignore: bodies[0] }, { ignore: bodies.slice(0, 2) }, { mask: 2 }].map((extra) =>
      world.cast({ ...line, ...extra }),
    );
    expect(found.map((hit) => bodies.indexOf(hit.body))).toEqual([0, 1, 2, 1]);
    expect(world.cast({ ...line, mask: 4 })).toBeNull();
  });

  it("sees the pose of the last step or teleport, not a pending move", () => {
    const world = new World();
    const body = world.addBody({ shape: circle(5), position: v(50, 0) });
    const line = { from: v(0, 0), to: v(100, 0) };
    body.moveTo(v(50, 100), 1);
    world.step(0);
    expect(world.cast(line)).not.toBeNull();
    world.step(2);
    expect([world.cast(line), body.position, body.rotation, body.velocity]).toEqual([null, v(50, 100), 1, v(0, 50)]);
    body.moveTo(v(0, 500));
    body.teleport(v(70, 0));
    world.step(1);
    expect([world.cast(line).point, body.rotation, body.velocity]).toEqual([
      v(expect.closeTo(65), expect.closeTo(0)),
      1,
      v(0, 0),
    ]);
  });
});

describe("blast", () => {
  const coverOf = (world, options) =>
    Object.fromEntries(world.blast(options).map(({ body, covered }) => [body.data, covered]));

  it("lists bodies nearest first, measured to the surface", () => {
    const world = new World();
    world.addBody({ shape: box(20, 400), position: v(-40, 150), team: 1, data: "long" });
    world.addBody({ shape: circle(10), position: v(0, 25), team: 1, data: "near" });
    world.addBody({ shape: circle(10), position: v(45, 45), team: 1, data: "out of reach" });
    world.addBody({ shape: circle(10), position: v(1, 0), team: 1, data: "around it" });
    const reached = world.blast({ position: v(0, 0), radius: 50 });
    expect(reached.map(({ body, distance, covered }) => [body.data, distance, covered])).toEqual([
      ["around it", 0, false],
      ["near", 15, false],
      ["long", 30, false],
    ]);
    expectVector(reached[2].point, v(-30, 0));
  });

  it("counts a body as covered only if all of it that is in reach is hidden", () => {
    const world = new World();
    world.addBody({ shape: box(2, 20), position: v(20, 0), data: "wall" });
    world.addBody({ shape: box(10, 100), position: v(45, 0), team: 1, data: "tank" });
    world.addBody({ shape: pointCloud(points([30, 0], [30, 20])), team: 1, data: "cloud" });
    expect(coverOf(world, { position: v(0, 0), radius: 44 })).toEqual({ wall: false, cloud: false, tank: true });
    expect(coverOf(world, { position: v(0, 0), radius: 46 })).toEqual({ wall: false, cloud: false, tank: false });
  });

  it.each([0, 0.3, 1, 2.5])("spreads from the face of a wall turned by %d, on the open side only", (rotation) => {
    const world = new World();
    const wall = world.addBody({ shape: box(4, 200), rotation, data: "wall" });
    for (const side of [-1, 1])
      world.addBody({ shape: circle(3), position: wall.toWorld(v(15 * side, 9)), team: 1, data: side });
    const { point } = world.cast({ from: wall.toWorld(v(-30, -7)), to: v(0, 0) });
    expect(coverOf(world, { position: point, radius: 40 })).toEqual({ wall: false, "-1": false, 1: true });
  });

  it.each([0, 0.3, 1, 2.5])("stays on the side of a fence, turned by %d, that the shell hit", (rotation) => {
    const world = new World();
    const fence = world.addBody({
      shape: polyline(points([0, -100], [0, 100])),
      position: v(700, 30),
      rotation,
      data: "fence",
    });
    for (const side of [-1, 1])
      world.addBody({ shape: circle(3), position: fence.toWorld(v(15 * side, 9)), team: 1, data: side });
    const hit = world.cast({ from: fence.toWorld(v(-30, -7)), to: fence.position });
    for (const position of [hit.point, hit.position]) {
      expect(coverOf(world, { position, radius: 40 })).toEqual({ fence: false, "-1": false, 1: true });
    }
  });

  it("finds the small part of a long ship that it reaches, past a post", () => {
    const world = new solid.World();
    world.addBody({ shape: solid.box(0.1, 50, 0.1), position: v(2, 0, 0), data: "post" });
    world.addBody({ shape: solid.box(10, 10, 400), position: v(9, 0, 31), team: 1, data: "ship" });
    expect(coverOf(world, { position: v(0, 0, 0), radius: 5 })).toEqual({ post: false, ship: false });
  });

  it("is stopped by a thin wall, unless that is outside its mask", () => {
    const world = new World();
    world.addBody({ shape: polyline(points([5, -50], [5, 50])), layer: 2, data: "fence" });
    world.addBody({ shape: circle(3), position: v(15, 0), team: 1, data: "tank" });
    expect(coverOf(world, { position: v(0, 0), radius: 40 })).toEqual({ fence: false, tank: true });
    expect(coverOf(world, { position: v(0, 0), radius: 40, mask: 1 })).toEqual({ tank: false });
  });

  it("works from the ground in 3D, and follows a body that moves between two calls", () => {
    const world = new solid.World();
    world.addBody({ shape: solid.plane(), data: "ground" });
    world.addBody({ shape: solid.box(1, 10, 100), position: v(10, 0, 0), data: "wall" });
    const tank = world.addBody({ shape: solid.box(4, 4, 4), position: v(20, 2, 0), team: 1, data: "tank" });
    const blast = { position: v(0, 0, 0), radius: 40 };
    expect(coverOf(world, blast)).toEqual({ ground: false, wall: false, tank: true });
    tank.shape = solid.box(4, 30, 4);
    expect(coverOf(world, blast)).toEqual({ ground: false, wall: false, tank: false });
  });
});

describe("shells", () => {
  it("shows each through one view, and lets the visitor remove and fire", () => {
    const world = new World({ gravity: v(0, 2) });
    const ids = Array.from({ length: 2000 }, (_, data) =>
      world.fire({ position: v(data, 0), velocity: v(0, 1), data }),
    );
    world.step(1);
    const views = new Set();
    world.shells.forEach((shell) => {
      views.add(shell);
      expect(shell).toMatchObject({ id: ids[shell.data], position: v(shell.data, 2), velocity: v(0, 3) });
      if (shell.data % 2 === 0) expect(world.shells.remove(shell.id)).toBe(true);
      if (shell.data === 7) ids.push(world.fire({ position: v(0, 0), velocity: v(0, 0) }));
    });
    expect([views.size, world.shells.count, new Set(ids).size]).toEqual([1, 1001, 2001]);
    world.step(1);
    expect(ids.map((id) => world.shells.remove(id))).toEqual(ids.map((_, index) => index % 2 === 1 || index === 2000));
    expect([world.shells.count, world.step(20)]).toEqual([0, []]);
  });
});
