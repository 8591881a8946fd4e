import { box, circle } from "gunnery/2d";
import { describe, expect, it } from "vitest";
import { field } from "../support/field.js";
import { expectVector, hitsOf, play, rad, shotsOf, v } from "../support/play.js";
import { expectOnly, range } from "../support/range.js";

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
    gun.aimAt(v(0, 0));
    gun.trigger = true;
    expect([gun.removed, world.turrets.has(gun), play(world, 2)]).toEqual([true, false, []]);
  });

  it("keeps a player's shell alive until it comes down, however far the aim", () => {
    const { world, gun, wall } = range({ shell: { speed: 200 } }, { gravity: v(0, 10) });
    const ground = wall(-100, 1e4, 5, 50);
    gun.aimAt(v(1e5, 0));
    play(world, 1);
    gun.fireOnce();
    expectOnly(world.step(60), ground);
  });

  it("keeps a click for a reload that ends just as the step does", () => {
    const { world, gun } = range({ reload: 0.5 });
    for (const click of [1, 2]) {
      gun.fireOnce();
      world.step(click / 4 - world.time);
    }
    expect(shotsOf(world.step(0.25))).toMatchObject([{ time: 0.5 }]);
  });
});

it.each([2, 3])("looks again at once when the scenery that it was told to attack is edited, in %dD", (dimensions) => {
  const { world, at, gun, wall } = field(dimensions);
  const crate = wall(900, 920, -10, 10);
  const turret = gun({ range: 500, holdFire: true });
  turret.attack(crate);
  world.step(1 / 60);
  expect(turret.status).toBe("out-of-range");
  crate.teleport(at(300, 0));
  world.step(1 / 1000);
  expect(turret.status).toBe("ready");
});

it.each([2, 3])("has no aim point for a target out of its arc that has been removed, in %dD", (dimensions) => {
  const { world, gun, enemy } = field(dimensions);
  const target = enemy(-300, 0);
  const turret = gun({ arc: { from: -1, to: 1 } });
  world.step(1 / 60);
  expect(turret.aimPoint.x).toBeCloseTo(-300);
  target.remove();
  expect(turret.aimPoint).toBeUndefined();
});
