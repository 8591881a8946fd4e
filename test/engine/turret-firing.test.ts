import { angleDelta, box, circle, intercept, turnToward } from "gunnery/2d";
import { describe, expect, it } from "vitest";
import { deg, expectVector, hitsOf, play, polar, rad, shotsOf, steadily, v } from "../support/play.js";
import { bearingOf, expectOnly, range } from "../support/range.js";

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
    play(world, 3);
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

  it("hits a long target whose centre it cannot reach", () => {
    const chase = range({ shell: { speed: 100 }, turnRate: Infinity });
    const train = chase.enemy(v(0, 50), box(600, 20));
    expectOnly(play(chase.world, 0.9, 60, steadily(train, v(150, 0))), train);
    const siege = range({ shell: { speed: 30 } }, { gravity: v(0, 10) });
    const hull = siege.enemy(v(530, 0), box(1000, 20));
    expectOnly(play(siege.world, 4), hull);
  });
});
