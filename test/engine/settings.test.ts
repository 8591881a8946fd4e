import { describe, expect, it } from "vitest";
import { field, hitsOn, idsOf } from "../support/field.js";
import { expectVector, play, rad, shotsOf } from "../support/play.js";

describe.each([2, 3])("in %dD", (dimensions) => {
  it("finds bodies and turrets by ids that are never reused", () => {
    const { world, gun, enemy } = field(dimensions);
    const [body, turret] = [enemy(0, 0), gun({ data: "bow" })];
    expect(world.body(body.id)).toBe(body);
    expect(world.turret(turret.id)).toBe(turret);
    expect(turret.data).toBe("bow");
    body.remove();
    turret.remove();
    expect([world.body(body.id), world.turret(turret.id)]).toEqual([undefined, undefined]);
    expect(new Set(idsOf([body, enemy(0, 0), enemy(0, 0)])).size).toBe(3);
    expect(new Set(idsOf([turret, gun(), gun()])).size).toBe(3);
  });

  it.each(["set", "assignment"])("reads back every option changed by %s", (way) => {
    const { at, gun } = field(dimensions);
    const turret = gun();
    const options = {
      shell: { speed: 300, radius: 2 },
      position: at(5, 0),
      team: "green",
      arc: { from: -1, to: 2 },
      turnRate: 2,
      range: 700,
      minRange: 20,
      tolerance: 0.1,
      reload: 3,
      barrelLength: 9,
      spread: 0.01,
      burst: { count: 3, interval: 0.1 },
      barrels: [-1, 1],
      lead: "learn",
      inheritVelocity: true,
      lob: "auto",
      priority: () => 1,
      holdFire: true,
      waitForAim: true,
      data: { name: "bow" },
      ...(dimensions === 3 && { elevationRate: 1, elevationLimits: { min: -0.1, max: 1 }, up: { x: 1, y: 0, z: 0 } }),
    };
    if (way === "set") turret.set(options);
    else {
      // `position` reads in the world, so the option of that name is only for `set`.
      const { position, ...assignable } = options;
      Object.assign(turret, assignable).set({ position });
    }
    for (const [name, value] of Object.entries(options))
      expect({ [name]: turret[name] }).toMatchObject({ [name]: value });
  });

  it("acts on an assigned arc, minRange, burst, priority and lob", () => {
    const { world, gun, enemy } = field(dimensions);
    const [near, far, turret] = [enemy(100, 0), enemy(0, 300), gun({ turnRate: Infinity })];
    const playWith = (options) => {
      Object.assign(turret, options);
      return play(world, 3);
    };
    playWith({ minRange: 200 });
    expect(turret.target).toBe(far);
    playWith({ minRange: 0, arc: { from: -0.5, to: 0.5 } });
    expect(turret.target).toBe(near);
    playWith({ arc: undefined, priority: (body) => (body === far ? 1 : 0) });
    expect(turret.target).toBe(far);
    expect(shotsOf(playWith({ burst: { count: 5, interval: 0.01 } })).length).toBeGreaterThanOrEqual(10);

    const side = field(dimensions, { gravity: 500 });
    side.enemy(500, 0);
    side.gun().lob = true;
    const [{ velocity }] = shotsOf(play(side.world, 2));
    expect(velocity.y).toBeGreaterThan(velocity.x);
  });

  it("keeps its reload, aim and target through set", () => {
    const { world, gun, enemy } = field(dimensions);
    const [target, turret] = [enemy(300, 300), gun({ reload: 5 })];
    play(world, 1);
    enemy(-100, 0);
    const { angle, reloadLeft } = turret;
    expect(angle).toBeCloseTo(rad(45));
    turret.set({ barrels: [-1, 1], range: 900, shell: { speed: 800 } });
    expect([turret.angle, turret.reloadLeft]).toEqual([angle, reloadLeft]);
    expect(shotsOf(play(world, 1))).toHaveLength(0);
    expect(turret.target).toBe(target);
  });

  it("changes nothing when one option of a set is refused", () => {
    const turret = field(dimensions).gun({ reload: 2 });
    expect(() => turret.set({ reload: 5, spread: -1 })).toThrow(/spread/);
    expect(() => turret.set({ reload: 5, relaod: 1 })).toThrow(/relaod/);
    expect(turret.reload).toBe(2);
  });

  it("fires when the reloadLeft that it was given runs out", () => {
    const { world, gun, enemy } = field(dimensions);
    enemy(300, 0);
    const turret = gun({ reload: 5 });
    turret.reloadLeft = 0.71;
    expect(shotsOf(play(world, 1)).map(({ time }) => time)).toEqual([expect.closeTo(0.71, 9)]);
    turret.reloadLeft = 0;
    expect(shotsOf(play(world, 0.1))).toHaveLength(1);
  });

  it("bends a shell in flight from where it is when gravity is set, and guns allow for it", () => {
    const { world, at, gun, enemy, shoot } = field(dimensions, { gravity: 0 });
    const id = shoot({ position: at(0, 500) });
    world.step(1);
    world.gravity = at(0, -100);
    expectVector(world.gravity, at(0, -100));
    world.step(1);
    expectVector(world.shells.get(id).position, at(2000, 450));
    gun();
    const target = enemy(900, 0);
    expect(hitsOn(play(world, 1.5), target)).toHaveLength(1);
  });

  it("throws on assigning a reading, even outside strict mode", () => {
    const { world, at, gun, enemy } = field(dimensions);
    const [body, turret] = [enemy(50, 0), gun()];
    const sloppily = new Function("thing", "name", "value", "thing[name] = value");
    const readings = [
      [world, { time: 5, bodies: new Set() }],
      [body, { id: 9, position: at(1, 1), velocity: at(1, 1), removed: true, incoming: 1, root: body }],
      [turret, { id: 9, status: "ready", target: body, muzzle: at(1, 1), aimPoint: at(1, 1), removed: true }],
    ];
    for (const [thing, values] of readings) {
      for (const [name, value] of Object.entries(values))
        expect(() => sloppily(thing, name, value), name).toThrow(TypeError);
    }
  });
});
