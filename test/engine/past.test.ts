import { describe, expect, it } from "vitest";
import { field, hitsOn, idsHit } from "../support/field.js";
import { expectVector, hitsOf, LONG, play, steadily } from "../support/play.js";
import { expectSameStory, yard } from "../support/yard.js";

const FRAME = 1 / 32;

/** Fires in the name of frame 8, so many frames late, among bodies that swerve, turn and now and then jump. */
function fireLate(dimensions, seed, lateness) {
  const { world, random, turn, anyVector, bodies, shot } = yard(dimensions, seed, { history: 0.5 });
  const events = [];
  for (let frame = 0; frame < 110; frame++) {
    if (frame === 8 + lateness) world.fire({ ...shot, time: lateness ? 8 * FRAME : undefined });
    for (const [index, body] of bodies.slice(0, 12).entries()) {
      const [{ x, y, z }, jolt] = [body.position, anyVector(3)];
      if (random.chance(0.005)) body.teleport(anyVector(100));
      else body.moveTo({ x: x + jolt.x + 1, y: y + jolt.y, ...(z !== undefined && { z }) }, turn(index + frame / 20));
    }
    events.push(...world.step(FRAME));
  }
  return events;
}

describe.each([2, 3])("in %dD", (dimensions) => {
  /** A target that has run along x = 300 for a second at 400 a second, and crossed y = 0 at 0.75 s. */
  function run(options) {
    const scene = field(dimensions, { history: 0.5, ...options });
    const target = scene.enemy(300, -300, { health: 2 });
    play(scene.world, 1, 10, steadily(target, scene.at(0, 400)));
    const cast = (time) => scene.world.cast({ from: scene.at(0, 0), to: scene.at(900, 0), time });
    return { ...scene, target, cast };
  }

  it("casts at bodies as they were, between steps too", () => {
    const { world, at, target, cast } = run();
    expect([cast(undefined), cast(world.time), cast(0.7)]).toEqual([null, null, null]);
    expect(cast(0.75).body).toBe(target);
    expectVector(cast(0.75).point, at(290, 0));
    expectVector(target.position, at(300, 100));
  });

  it("does not see a body before it was added, or on the way of a teleport", () => {
    const { world, at, enemy, target, cast } = run();
    enemy(100, 0);
    target.teleport(at(300, -100));
    world.step(0.1);
    expect(cast(0.75).body).toBe(target);
    expect(cast(0.99)).toBeNull();
    expect(cast(1.05).point.x).toBeCloseTo(90, 9);
  });

  it("reports a late shot's hit first in the next step, at its true time", () => {
    const { world, at, target, shoot } = run();
    const prompt = shoot({ position: at(280, 100) });
    const late = shoot({ position: at(100, 0), time: 0.56 });
    expect(hitsOn(world.step(0.1), target)).toMatchObject([
      { shell: late, time: expect.closeTo(0.75, 9), killed: false },
      { shell: prompt, time: expect.closeTo(1.01, 9), killed: true },
    ]);
  });

  it("has a late shot that hit nothing fly on from where it would be", () => {
    const { world, at, enemy, shoot } = run();
    enemy(200, 500);
    const ahead = enemy(700, 500);
    const id = shoot({ position: at(0, 500), time: 0.6 });
    expectVector(world.shells.get(id).position, at(400, 500));
    expect(idsHit(world.step(1))).toEqual([ahead.id]);
  });

  it("refuses a time that is not within the history", () => {
    const { world, cast, shoot } = run();
    for (const time of [0.4, 1.01, Number.NaN]) {
      expect(() => cast(time)).toThrow(/^cast: time/);
      expect(() => shoot({ time })).toThrow(/^fire: time/);
    }
    expect(() => run({ history: undefined }).cast(0.95)).toThrow(/^cast: time/);
    expect(() => field(dimensions, { history: 1 }).shoot({ time: -0.1 })).toThrow(/^fire: time/);
    expect(world.shells.count).toBe(0);
  });

  it("has a shot that is fired late do what it would have done on time", () => {
    const scenes = LONG ? 5000 : 120;
    let caughtUp = 0;
    for (let seed = 0; seed < scenes; seed++) {
      const lateness = 4 + (seed % 12);
      const onTime = fireLate(dimensions, seed, 0);
      expectSameStory(fireLate(dimensions, seed, lateness), onTime, `scene ${seed}`);
      caughtUp += hitsOf(onTime).filter(({ time }) => time < (8 + lateness) * FRAME).length;
    }
    expect(caughtUp).toBeGreaterThan(scenes / 12);
  });
});
