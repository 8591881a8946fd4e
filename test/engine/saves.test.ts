import { describe, expect, it } from "vitest";
import { expectRefusedOrSound, JUNK } from "../support/damaged-saves.js";
import { field, libraryOf } from "../support/field.js";
import { plain, throughJson } from "../support/plain.js";
import { hitsOf, LONG, play } from "../support/play.js";
import { seeded } from "../support/random.js";
import { anyPoint, toVector } from "../support/scenarios.js";
import { showcase } from "../support/showcase.js";

describe.each([2, 3])("in %dD", (dimensions) => {
  const { World } = libraryOf(dimensions);

  it("makes a plain value that survives JSON, loads to the same save, and shares nothing with either world", () => {
    const world = showcase(dimensions);
    const saved = world.save();
    const stored = throughJson(saved);
    expect(stored).toEqual(saved);
    expect(saved.format).toBe(2);
    const loaded = World.load(saved);
    expect(loaded.save()).toEqual(stored);
    expect(plain(play(loaded, 3))).toEqual(plain(play(world, 3)));
    expect(saved).toEqual(stored);
  });

  it("stores a shared shape once", () => {
    const random = seeded(1);
    const cloud = Array.from({ length: 2000 }, () => toVector(dimensions, anyPoint(random, dimensions, 50)));
    const shape = libraryOf(dimensions).pointCloud(cloud);
    const [one, ten] = [1, 10].map((count) => {
      const world = new World();
      for (let body = 0; body < count; body++) world.addBody({ shape });
      return JSON.stringify(world.save()).length;
    });
    expect(ten).toBeLessThan(1.5 * one);
  });

  it("maps data on both calls, and leaves functions for the game to set again", () => {
    const { world, at, gun, enemy, shoot } = field(dimensions);
    const [tank, crew, round] = ["tank", "crew", "round"].map((name) => new Map([["name", name]]));
    const body = enemy(500, 0, { data: tank, predict: () => at(500, 0) });
    const turret = gun({ data: crew, priority: () => 1, shell: { data: round } });
    const shell = shoot({ data: round });
    world.resolveHit = () => ({});
    const saved = throughJson(world.save({ mapData: (data, kind) => `${kind} ${data.get("name")}` }));
    const loaded = World.load(saved, { mapData: (data, kind) => `${data} as ${kind}` });
    expect(loaded.body(body.id)).toMatchObject({ data: "body tank as body", predict: undefined });
    expect(loaded.turret(turret.id)).toMatchObject({ data: "turret crew as turret", priority: undefined });
    expect(loaded.turret(turret.id).shell.data).toBe("shell round as shell");
    expect(loaded.shells.get(shell).data).toBe("shell round as shell");
    expect(loaded.resolveHit).toBeUndefined();
  });

  it("refuses to save data that JSON would spoil", () => {
    const loop = {};
    loop.self = loop;
    for (const data of [loop, new Map(), () => {}, 1n, { deep: [Number.NaN] }]) {
      const { world, enemy } = field(dimensions);
      enemy(0, 0, { data });
      expect(() => world.save()).toThrow(/^save: .*data/);
    }
  });

  it("refuses a save whose ids have no room to count on", () => {
    const saved = new World().save();
    saved.world.lastIds.shell = 2 ** 53 - 2;
    expect(() => World.load(saved)).toThrow(/^load: world.lastIds.shell/);
  });

  it("refuses a save whose turret stands on a removed body, or on the body of a shell", () => {
    const saved = showcase(dimensions).save();
    const missile = saved.shells.find(({ data }) => data === "missile").shellBody;
    for (const mount of [saved.bodies.findIndex(({ removed }) => removed), missile]) {
      saved.turrets[1].options.mount = mount;
      expect(() => World.load(saved)).toThrow(/^load: turrets\[1\].options.mount must (be a body in|not be the body)/);
    }
  });

  it.each(["has ended", "has changed hands"])(
    "lets a late shell pass its own salvo's missile, which %s since",
    (fate) => {
      const { world, at, ball, enemy, shoot } = field(dimensions, { history: 1 });
      const owner = enemy(-100, 0);
      const missile = shoot({
        position: at(100, 0),
        velocity: at(1, 0),
        owner,
        team: "green",
        body: { shape: ball(5) },
      });
      world.step(0.5);
      if (fate === "has ended") world.shells.remove(missile);
      else world.shells.set(missile, { owner: undefined });
      const loaded = World.load(throughJson(world.save()));

      const hitsFrom = (one, owner) => {
        one.fire({ position: at(0, 0), velocity: at(1000, 0), owner, time: 0.1 });
        return hitsOf(one.step(0.01)).map(({ body }) => body.shell);
      };
      expect(hitsFrom(world, owner)).toEqual([]);
      expect(hitsFrom(loaded, loaded.body(owner.id))).toEqual([]);
      expect(hitsFrom(world, undefined)).toEqual([missile]);
      expect(hitsFrom(loaded, undefined)).toEqual([missile]);
    },
  );

  it("will not step until each function that was set has been set again", () => {
    const { world, at, gun, enemy } = field(dimensions);
    const [body, turret] = [enemy(300, 0, { predict: () => at(300, 0) }), gun({ priority: () => 1 })];
    world.resolveHit = () => {};
    const loaded = World.load(World.load(world.save()).save());
    expect(() => loaded.step(0.1)).toThrow(/^step: .*resolveHit.*priority of turret 1.*predict of body 1/);
    loaded.resolveHit = undefined;
    loaded.turret(turret.id).priority = undefined;
    expect(() => loaded.step(0.1)).toThrow(/: the predict of body 1$/);
    loaded.body(body.id).predict = body.predict;
    expect([loaded.time, loaded.step(0.1).length]).toEqual([0, 1]);
  });

  it("says when a save is newer, of the other dimension or no save at all", () => {
    const saved = new World().save();
    expect(() => World.load({ ...saved, format: 3 })).toThrow(/^load: .*format/);
    expect(() => libraryOf(5 - dimensions).World.load(saved)).toThrow(/^load: .*([23]d|dimension)/i);
    for (const junk of [...JUNK, undefined, JSON.stringify(saved)]) expect(() => World.load(junk)).toThrow(/^load: /);
  });

  it("refuses a damaged save by name, or else loads a world that can step and be saved", () => {
    const saved = showcase(dimensions).save();
    const tries = LONG ? 100_000 : 1500;
    expectRefusedOrSound(World, saved, tries);
  });
});
