import { box, circle, pointCloud, polygon, tiles } from "gunnery/2d";
import { describe, expect, it } from "vitest";
import { expectVector, hitsOf, play, points, rad, shotsOf, steadily, v } from "../support/play.js";
import { bearingOf, bodiesHit, expectOnly, range } from "../support/range.js";

describe("cover", () => {
  it("aims down the middle of what shows when the centre is hidden", () => {
    const { world, gun, enemy, wall } = range();
    const target = enemy(v(100, 0));
    wall(50, 55, -20, 2);
    const events = play(world, 3);
    for (const shot of shotsOf(events))
      expect(bearingOf(shot)).toSatisfy((bearing) => bearing > 2.29 && bearing < 5.74);
    expectOnly(events, target);
    const [from, to] = [Math.atan2(2, 50), Math.asin(0.1)];
    expect(gun.openings(target)).toEqual([{ from: expect.closeTo(from, 12), to: expect.closeTo(to, 12) }]);
    expect(gun.angle).toBeCloseTo((from + to) / 2, 12);
  });

  it("fires through a slit, unless the shell is too wide for it", () => {
    const { world, gun, enemy, wall } = range();
    const tank = enemy(v(300, 0), box(60, 60));
    const lower = wall(100, 110, -100, 3);
    wall(100, 110, 5, 100);
    expectOnly(play(world, 1.9), tank);
    gun.shell = { ...gun.shell, radius: 1.5 };
    expect(play(world, 2)).toEqual([]);
    expect(gun.status).toBe("blocked");
    expect(gun.blockedBy).toBe(lower);
  });

  it("fires through a gap in tiles", () => {
    const { world, enemy } = range();
    const shape = tiles({ columns: 1, rows: 9, tileWidth: 4, tileHeight: 4, solid: [1, 1, 1, 1, 1, 1, 0, 1, 1] });
    world.addBody({ shape, position: v(100, -18) });
    const tank = enemy(v(200, 0), box(60, 60));
    expectOnly(play(world, 2), tank);
  });

  it("finds a target that only bulges through a wall", () => {
    const { world, enemy, wall } = range();
    const target = enemy(v(100, 0), circle(20));
    wall(80.05, 150, -50, 50);
    wall(40, 41, -50, 0.1);
    expectOnly(play(world, 2), target);
  });

  it("hits a target whose origin and middle lie outside it", () => {
    const { world, enemy } = range();
    const ring = enemy(v(0, 0), polygon(points([100, 30], [140, 30], [140, 35], [100, 35])));
    expectOnly(play(world, 1.9), ring);
    ring.remove();
    const pair = enemy(v(200, 0), pointCloud(points([0, -30], [0, 30])));
    world.addTurret({ team: "red", shell: { speed: 1000, fuse: 4 } });
    expectOnly(play(world, 2), pair);
  });

  it("fires from inside a target whose centre is behind its arc", () => {
    const { world, enemy } = range({ arc: { from: -0.5, to: 0.5 } });
    const target = enemy(v(-20, 0), box(100, 100));
    expectOnly(play(world, 0.5), target);
  });

  it("takes the farther target when the nearer is walled off", () => {
    const { world, enemy, wall } = range();
    wall(20, 22, -10, 10);
    enemy(v(40, 0), circle(2));
    const farther = enemy(v(0, 60), circle(2));
    expectOnly(play(world, 4), farther);
  });

  it("does not shoot from a muzzle that pokes through a wall", () => {
    const { world, gun, enemy, wall } = range({ barrelLength: 30 });
    const barrier = wall(10, 12, -50, 50);
    enemy(v(50, 0), circle(5));
    expect(play(world, 2)).toEqual([]);
    gun.aimAt(v(50, 0));
    gun.trigger = true;
    const [hit] = hitsOf(play(world, 0.5));
    expect(hit.body).toBe(barrier);
    expectVector(hit.point, v(10, 0));
  });

  it("judges cover where it will be when the shell passes", () => {
    for (const [startY, shots] of [
      [0, 1],
      [-100, 0],
    ]) {
      const { world, enemy } = range({ shell: { speed: 100 } });
      enemy(v(200, 0), circle(5));
      const lorry = world.addBody({ shape: box(10, 60), position: v(100, startY) });
      expect(shotsOf(play(world, 0.1, 60, steadily(lorry, v(0, 100))))).toHaveLength(shots);
    }
  });

  it("does not count on a fuse through a wall", () => {
    const { world, gun, enemy, wall } = range({ shell: { speed: 1000, fuse: 40 } });
    wall(80, 82, -200, 200);
    enemy(v(100, 0));
    expect(play(world, 1)).toEqual([]);
    expect(gun.status).toBe("blocked");
  });

  it("hits a wall that lies between the pivot and a barrel beside it", () => {
    const { world, gun, wall } = range({ barrelLength: 20, barrels: [8] });
    const barrier = wall(-100, 100, 4, 6);
    gun.fireOnce();
    expectOnly(play(world, 0.1), barrier);
  });

  it("opens fire on a sampled opening as soon as the wall is gone", () => {
    const { world, enemy, wall } = range({ turnRate: Infinity }, { gravity: v(0, 1) });
    enemy(v(100, 0));
    wall(49, 51, -1, 50);
    const barrier = wall(39, 41, -50, 50);
    expect(play(world, 1.01)).toEqual([]);
    barrier.remove();
    expect(shotsOf(play(world, 2 / 60))).toHaveLength(1);
  });

  it.each([
    ["removed", (barrier) => barrier.remove()],
    ["teleported", (barrier) => barrier.teleport(v(0, 500))],
    ["moved", (barrier) => barrier.moveTo(v(0, 500))],
    ["shrunk", (barrier) => Object.assign(barrier, { shape: box(1, 1) })],
    ["masked", (barrier) => Object.assign(barrier, { layer: 0 })],
  ])("sees at once when a wall that has long stood is %s, and when a new one goes up", (_how, change) => {
    const { world, gun, enemy, wall } = range();
    enemy(v(100, 0));
    const barrier = wall(39, 41, -20, 80);
    play(world, 1);
    change(barrier);
    expect(hitsOf(play(world, 0.9))).toMatchObject([{ body: { team: "blue" } }]);
    const next = wall(59, 61, -50, 50);
    world.step(1 / 60);
    expect(gun.blockedBy).toBe(next);
  });
});

describe("allies", () => {
  it("holds fire for one in the way, unless shells pass through allies", () => {
    const { world, gun, enemy, wall } = range();
    const target = enemy(v(200, 0));
    const ally = wall(90, 110, -20, 20, "red");
    expect(play(world, 1)).toEqual([]);
    expect(gun.blockedBy).toBe(ally);
    gun.shell = { speed: 1000, friendlyFire: false };
    expectOnly(play(world, 1), target);
  });

  it.each([
    ["beside the line", [90, 110, 8, 30], { spread: rad(10) }],
    ["behind a target that the spread can miss", [300, 320, 30, 40], { spread: rad(10) }],
    ["behind a target that is pierced", [300, 320, -30, 30], { shell: { speed: 1000, pierce: 1 } }],
  ])("holds fire for one %s", (_where, bounds, options) => {
    const { world, gun, enemy, wall } = range(options);
    enemy(v(200, 0));
    const ally = wall(...bounds, "red");
    expect(play(world, 1)).toEqual([]);
    expect(gun.status).toBe("blocked");
    expect(gun.blockedBy).toBe(ally);
  });

  it("fires when the target or a wall shields the ally from all of the spread", () => {
    const { world, enemy, wall } = range({ spread: rad(10), reload: 0.01 });
    enemy(v(200, 0), circle(20));
    const allies = [wall(300, 320, -10, 10, "red"), wall(300, 320, 40, 50, "red")];
    wall(250, 255, 25, 60);
    const events = play(world, 2);
    expect(shotsOf(events).length).toBeGreaterThan(190);
    expect(bodiesHit(events).filter((body) => allies.includes(body))).toEqual([]);
  });

  it("stops a burst when one steps in", () => {
    const { world, gun, enemy, wall } = range({ burst: { count: 10, interval: 0.1 }, reload: 5 });
    enemy(v(200, 0));
    expect(shotsOf(play(world, 0.25))).toHaveLength(3);
    const ally = wall(10, 20, -20, 20, "red");
    expect(shotsOf(play(world, 0.25))).toEqual([]);
    ally.remove();
    expect(shotsOf(play(world, 1))).toEqual([]);
    expect(gun.reloadLeft).toBeCloseTo(3.7, 9);
  });

  it("holds a mortar's fire for one under the shell's descent", () => {
    const { world, gun, enemy, wall } = range(
      { shell: { speed: 100 }, lob: true, spread: 0.05 },
      { gravity: v(0, 10) },
    );
    enemy(v(200, 0), circle(5));
    const ally = wall(170, 180, -5, 5, "red");
    expect(play(world, 3)).toEqual([]);
    expect(gun.blockedBy).toBe(ally);
  });

  it("does not start a wide shell against one, at point-blank", () => {
    const { world, enemy, wall } = range({ barrelLength: 30, shell: { speed: 500, radius: 3 } });
    const target = enemy(v(25, 0), circle(5));
    wall(14, 18, 2, 10, "red");
    expectOnly(play(world, 2.5), target);
  });
});
