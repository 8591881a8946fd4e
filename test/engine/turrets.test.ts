import { angleDelta, box, circle, intercept, pointCloud, polygon, tiles, turnToward, World } from "gunnery/2d";
import { describe, expect, it } from "vitest";
import { deg, expectVector, hitsOf, play, points, polar, rad, shotsOf, steadily, v } from "../support/play.js";

function range(gunOptions = {}, worldOptions = {}) {
  const world = new World(worldOptions);
  const gun = world.addTurret({ team: "red", shell: { speed: 1000 }, ...gunOptions });
  const enemy = (position, shape = circle(10), data?) => world.addBody({ shape, position, team: "blue", data });
  const wall = (x0, x1, y0, y1, team?) =>
    world.addBody({ shape: box(x1 - x0, y1 - y0), position: v((x0 + x1) / 2, (y0 + y1) / 2), team });
  return { world, gun, enemy, wall };
}
const bearingOf = (shot) => deg(Math.atan2(shot.velocity.y, shot.velocity.x));
const bodiesHit = (events) => [...new Set(hitsOf(events).map((hit) => hit.body))];
const expectOnly = (events, body) => expect(bodiesHit(events).map((other) => other === body)).toEqual([true]);

describe("turning", () => {
  it.each([
    [170, -170, 20],
    [10, -10, -20],
    [-178, 178, -4],
    [270, -90, 0],
  ])("goes the short way from %d° to %d°", (from, to, turn) => {
    expect(deg(angleDelta(rad(from), rad(to)))).toBeCloseTo(turn, 9);
    expect(angleDelta(turnToward(rad(from), rad(to), rad(1)), rad(from + Math.sign(turn)))).toBeCloseTo(0, 9);
    const { world, gun, enemy } = range({ angle: rad(from) });
    enemy(polar(100, to));
    let travelled = 0;
    for (let frame = 0; frame < 60; frame++) {
      const before = gun.angle;
      world.step(1 / 60);
      travelled += Math.abs(angleDelta(before, gun.angle));
    }
    expect(deg(travelled)).toBeCloseTo(Math.abs(turn), 6);
    expect(angleDelta(gun.angle, rad(to))).toBeCloseTo(0, 9);
  });

  it("goes the long way round a dead zone", () => {
    const { world, gun, enemy } = range({ arc: { from: rad(-135), to: rad(135) }, angle: rad(120), turnRate: rad(60) });
    enemy(polar(100, -120));
    play(world, 4, 60, () => expect(deg(gun.angle)).toBeCloseTo(120 - 60 * world.time, 6));
    expect(deg(gun.angle)).toBeCloseTo(-120, 6);
  });

  it("keeps to an arc that spans 180°, and rests in its middle", () => {
    const { world, gun, enemy } = range({ arc: { from: rad(120), to: rad(-120) } });
    expect(Math.abs(deg(gun.angle))).toBeCloseTo(180);
    const target = enemy(polar(100, -130));
    expectOnly(play(world, 2), target);
    target.remove();
    play(world, 1);
    expect([Math.abs(deg(gun.angle)), gun.status]).toEqual([expect.closeTo(180), "idle"]);
  });

  it.each(["target", "point"])("does not swing from stop to stop for a %s that hovers behind", (kind) => {
    const { world, gun, enemy } = range({ arc: { from: rad(-175), to: rad(175) }, angle: rad(170) });
    const target = enemy(polar(100, 170), circle(25));
    play(world, 10, 60, (time) => {
      const swing = kind === "target" ? 8 : 2;
      const position = polar(100, 180 - swing * Math.cos(3 * time));
      if (kind === "target") target.moveTo(position);
      else gun.aimAt(position);
      expect(deg(gun.angle)).toBeGreaterThan(150);
      expect(deg(gun.angle)).toBeLessThan(175.0001);
    });
  });

  it("does not trail a turning hull", () => {
    const { world, enemy } = range({ team: undefined });
    const hull = world.addBody({ shape: box(40, 20), team: "red" });
    const gun = world.addTurret({ mount: hull, shell: { speed: 1000 } });
    enemy(v(300, 0));
    play(world, 3, 30, (time) => {
      expect(gun.angle).toBeCloseTo(0, 9);
      hull.moveTo(v(0, 0), time);
    });
    expect(gun.localAngle).toBeCloseTo(-3, 9);
  });
});

describe("the rule for firing", () => {
  it("fires once the gap is two degrees", () => {
    const { world, enemy } = range({ turnRate: rad(60) });
    enemy(v(0, 100), circle(20));
    expect(shotsOf(play(world, 2))[0].time).toBeCloseTo(88 / 60, 9);
  });

  it("waits longer where two degrees would miss", () => {
    const { world, enemy } = range({ turnRate: rad(60), reload: 10 });
    enemy(v(0, 1000), circle(2));
    expect(play(world, 3).map((event) => event.type)).toEqual(["fire", "hit"]);
  });

  it("does not open with a graze", () => {
    const { world, enemy } = range({ turnRate: rad(1), angle: rad(-2) });
    enemy(v(1000, 0), circle(10));
    expect(bearingOf(shotsOf(play(world, 2))[0])).toBeCloseTo(-deg(Math.asin(0.01)) / 2, 1.4);
  });

  it.each([30, 60, 144, 1 / 6.99])("keeps its rate of fire at %d fps", (fps) => {
    const { world, enemy } = range({ reload: 0.07 });
    enemy(v(100, 0));
    const shots = shotsOf(play(world, 6.99, fps));
    expect(shots.map((shot) => shot.time)).toEqual(
      Array.from({ length: 100 }, (_, index) => expect.closeTo(0.07 * index, 9)),
    );
  });

  it("fires bursts from each barrel in turn", () => {
    const { world, enemy } = range({ burst: { count: 3, interval: 0.1 }, barrels: [-4, 4], barrelLength: 20 });
    enemy(v(200, 0));
    const shots = shotsOf(world.step(1.45));
    expect(shots.map((shot) => shot.time)).toEqual([0, 0.1, 0.2, 1.2, 1.3, 1.4].map((time) => expect.closeTo(time, 9)));
    expect(shots.map((shot) => shot.position)).toEqual([-4, 4, -4, 4, -4, 4].map((y) => v(20, y)));
  });

  it("lays each barrel by itself at a target narrower than the mount", () => {
    const { world, enemy } = range({ barrels: [-8, 8], reload: 0.5 });
    enemy(v(200, 0), circle(2));
    const events = play(world, 2.9);
    expect(shotsOf(events)).toHaveLength(6);
    expect(hitsOf(events)).toHaveLength(6);
  });

  it("spreads within its bound, the same way for the same seed at any frame rate", () => {
    const bearings = (seed, fps) => {
      const { world, enemy } = range({ spread: rad(5), reload: 0.01 }, { seed });
      enemy(v(100, 0));
      return shotsOf(play(world, 1.995, fps)).map(bearingOf);
    };
    const first = bearings(1, 60);
    expect(Math.max(...first)).toSatisfy((most) => most > 4.5 && most <= 5);
    expect(Math.min(...first)).toSatisfy((least) => least < -4.5 && least >= -5);
    expect(bearings(1, 7)).toEqual(first);
    expect(bearings(1.5, 60)).not.toEqual(first);
  });
});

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
});

describe("lead", () => {
  it.each([
    [v(0, 30), v(100, 75), 2.5],
    [v(-30, 0), v(62.5, 0), 1.25],
    [v(-50, 0), v(50, 0), 1],
  ])("meets a target moving at %o", (targetVelocity, point, time) => {
    const shot = intercept({ from: v(0, 0), target: v(100, 0), targetVelocity, speed: 50 });
    expectVector(shot.point, point);
    expectVector(shot.velocity, v(point.x / time, point.y / time));
    expect(shot.time).toBeCloseTo(time, 12);
  });

  it.each([60, 50])("cannot catch a target fleeing at %d", (speed) => {
    expect(intercept({ from: v(0, 0), target: v(100, 0), targetVelocity: v(speed, 0), speed: 50 })).toBeNull();
  });

  it("finds the low and the high arc", () => {
    const elevation = (distance, lob) => {
      const shot = intercept({ from: v(0, 0), target: v(distance, 0), speed: 20, gravity: v(0, -10), lob });
      return shot && bearingOf(shot);
    };
    expect([false, true].map((lob) => [20, 40, 41].map((distance) => elevation(distance, lob)))).toEqual([
      [expect.closeTo(15, 9), expect.closeTo(45, 6), null],
      [expect.closeTo(75, 9), expect.closeTo(45, 6), null],
    ]);
  });

  it("leads by a given velocity, but not by a teleport, nor with lead off", () => {
    const aimAfter = (move, lead = true) => {
      const { world, gun, enemy } = range({ shell: { speed: 50 }, lead });
      move(enemy(v(100, -1)));
      world.step(1 / 60);
      return gun.aimPoint;
    };
    expectVector(
      aimAfter((body) => body.moveTo(v(100, 0), undefined, v(0, 30))),
      v(100, 75),
    );
    expectVector(
      aimAfter((body) => body.teleport(v(100, 0))),
      v(100, 0),
    );
    expectVector(
      aimAfter((body) => body.moveTo(v(100, 0)), false),
      v(100, 0),
    );
  });

  it("lobs over a wall, and its shell lives long enough to land", () => {
    const { world, enemy, wall } = range({ shell: { speed: 100 }, lob: true, reload: 100 }, { gravity: v(0, 10) });
    wall(90, 110, -100, 100);
    const target = enemy(v(200, 0));
    const events = play(world, 25, 20);
    expectOnly(events, target);
    expect(hitsOf(events)[0].time).toBeGreaterThan(19);
  });
});

describe("choosing", () => {
  it("keeps its target while it can hit it, then takes the nearest", () => {
    const { world, gun, enemy, wall } = range();
    const first = enemy(v(300, 0));
    play(world, 0.1);
    enemy(v(0, 200));
    const nearest = enemy(v(0, -100));
    play(world, 0.1);
    expect(gun.target).toBe(first);
    wall(100, 110, -50, 50);
    world.step(1 / 60);
    expect(gun.target).toBe(nearest);
  });

  it("takes the highest priority that it can hit, and keeps its target on a tie", () => {
    const { world, gun, enemy, wall } = range({ priority: (body) => body.data });
    enemy(v(300, 0), circle(5), 9);
    wall(100, 110, -50, 50);
    const far = enemy(v(0, 400), circle(5), 2);
    const near = enemy(v(0, -100), circle(5), 1);
    for (const [score, chosen] of [
      [1, far],
      [2, far],
      [2.001, near],
    ]) {
      near.data = score;
      world.step(1 / 60);
      expect(gun.target).toBe(chosen);
    }
  });

  it("does not dither between near equals", () => {
    const { world, enemy } = range({ priority: (body) => -Math.abs(body.position.y) });
    const wobbler = enemy(v(0, 100));
    enemy(v(0, -100));
    expect(
      hitsOf(play(world, 10, 60, (time) => wobbler.moveTo(v(0, 100 + Math.sin(20 * time))))).length,
    ).toBeGreaterThan(3);
  });

  it("ignores bodies and walls outside its mask", () => {
    const { world, enemy, wall } = range({ shell: { speed: 1000, mask: 2 } });
    enemy(v(50, 0));
    wall(100, 110, -50, 50);
    const target = enemy(v(200, 0));
    target.layer = 2;
    expectOnly(play(world, 1), target);
  });

  it("gives the true reason for not firing", () => {
    const { world, gun, enemy, wall } = range({ range: 200, minRange: 30, arc: { from: rad(-90), to: rad(90) } });
    const statusAfter = (seconds) => {
      play(world, seconds);
      return gun.status;
    };
    expect(statusAfter(0.1)).toBe("idle");
    const target = enemy(v(5000, 0));
    expect([statusAfter(0.1), gun.target === target]).toEqual(["out-of-range", true]);
    target.teleport(v(20, 0));
    expect(statusAfter(0.1)).toBe("out-of-range");
    target.teleport(v(-100, 0));
    expect(statusAfter(0.1)).toBe("out-of-arc");
    target.teleport(v(100, 100));
    const house = wall(30, 70, 30, 70);
    expect([statusAfter(0.1), gun.angle]).toEqual(["blocked", 0]);
    house.remove();
    expect([statusAfter(0.1), gun.blockedBy]).toEqual(["turning", undefined]);
    expect(statusAfter(0.5)).toBe("reloading");
    gun.aimAt(v(100, 100));
    expect(statusAfter(1)).toBe("ready");
  });

  it("measures range to where the shell meets the target", () => {
    const { world, gun, enemy } = range({ range: 100 });
    const target = enemy(v(109, 0));
    expectOnly(play(world, 0.5), target);
    gun.range = 98;
    expect(play(world, 2)).toEqual([]);
  });
});

describe("orders", () => {
  it("attacks the named body alone, scenery too, until it is removed", () => {
    const { world, gun, enemy, wall } = range();
    const near = enemy(v(50, 0));
    const house = wall(-10, 10, 100, 120);
    gun.attack(house);
    expectOnly(play(world, 2.5), house);
    house.remove();
    expectOnly(play(world, 2), near);
  });

  it("waits for orders when it has no team", () => {
    const { world, gun, enemy } = range({ team: undefined });
    const target = enemy(v(50, 0));
    expect(play(world, 1)).toEqual([]);
    gun.attack(target);
    expectOnly(play(world, 0.5), target);
    gun.release();
    expect(play(world, 2)).toEqual([]);
  });

  it("fires once for a click, even across a step of 0, and drops a click while reloading", () => {
    const { world, gun } = range();
    gun.aimAt(v(100, 0));
    gun.fireOnce();
    world.step(0);
    expect(shotsOf(play(world, 0.5))).toMatchObject([{ time: 0 }]);
    gun.fireOnce();
    expect(play(world, 3)).toEqual([]);
  });

  it("can be stunned and upgraded, with no backlog", () => {
    const { world, gun, enemy } = range();
    enemy(v(100, 0));
    gun.enabled = false;
    expect(play(world, 5)).toEqual([]);
    expect(gun.status).toBe("idle");
    gun.enabled = true;
    gun.reload = 0.3;
    expect(shotsOf(play(world, 1))).toHaveLength(4);
  });

  it("goes with its mount, which owns its shells and lends its team", () => {
    const { world, enemy } = range({ team: undefined });
    const hull = world.addBody({ shape: box(40, 20), team: "red", position: v(0, 50), rotation: rad(90) });
    const gun = world.addTurret({ mount: hull, position: v(10, 0), barrelLength: 5, shell: { speed: 1000 } });
    const target = enemy(v(0, 200));
    expectVector(gun.muzzle, v(0, 65));
    const [hit] = hitsOf(play(world, 0.5));
    expect([hit.body === target, hit.owner === hull, hit.turret === gun]).toEqual([true, true, true]);
    hull.remove();
    expect([gun.removed, world.turrets.has(gun), play(world, 2)]).toEqual([true, false, []]);
  });
});
