import { describe, expect, it } from "vitest";
import { field, hitsOn, libraryOf } from "../support/field.js";
import { throughJson } from "../support/plain.js";
import { play, shotsOf } from "../support/play.js";

const timesOf = (events) => [...new Set(shotsOf(events).map(({ time }) => +time.toFixed(6)))];

describe.each([2, 3])("in %dD", (dimensions) => {
  function range(options, worldOptions) {
    const scene = field(dimensions, worldOptions);
    return { ...scene, target: scene.enemy(300, 0), turret: scene.gun(options) };
  }

  describe("a magazine", () => {
    it.each([1, 60, 240])("fires its size, and then waits its own reload, at %i fps", (fps) => {
      const { world, turret } = range({ reload: 0.01, magazine: { size: 30, reload: 2 } });
      expect([shotsOf(play(world, 1, fps)).length, turret.ammo, turret.status]).toEqual([30, 0, "reloading"]);
      expect(turret.reloadLeft).toBeCloseTo(1.29, 6);
      expect(timesOf(play(world, 1.305, fps))).toEqual([2.29, 2.3]);
      expect(turret.ammo).toBe(28);
    });

    it("counts pellets as one shot, and cuts a burst short", () => {
      const magazine = { size: 3, reload: 0.2 };
      const pellets = range({ magazine, burst: { count: 5, interval: 0 } });
      expect([shotsOf(play(pellets.world, 0.5)).length, pellets.turret.ammo]).toEqual([5, 2]);
      expect(timesOf(play(range({ magazine, burst: { count: 2, interval: 0.1 } }).world, 1.45))).toEqual([
        0, 0.1, 1.1, 1.3, 1.4,
      ]);
    });

    it("stays empty with an endless reload, until it is given ammo", () => {
      const { world, turret } = range({ reload: 0.1, magazine: { size: 2, reload: Infinity } });
      expect([timesOf(play(world, 1)), turret.status, turret.reloadLeft]).toEqual([[0, 0.1], "empty", Infinity]);
      const loaded = libraryOf(dimensions).World.load(throughJson(world.save()));
      expect(loaded.turret(turret.id).status).toBe("empty");
      turret.ammo = 1;
      expect(timesOf(play(world, 1))).toEqual([1]);
    });

    it("refills when its ammo is set to 0, and keeps its ammo when it grows", () => {
      const { world, turret } = range({ holdFire: true, magazine: { size: 5, reload: 2 } });
      turret.ammo = 0;
      world.step(1.9);
      expect(turret.ammo).toBe(0);
      world.step(0.1);
      turret.magazine = { size: 9, reload: 2 };
      expect(turret.ammo).toBe(5);
      turret.magazine = undefined;
      expect(turret.ammo).toBe(Infinity);
    });
  });

  describe("a wind-up", () => {
    it.each([1, 60, 240])("delays the first shot only, and starts again once the shot is lost, at %i fps", (fps) => {
      const { world, turret, target } = range({ windUp: 0.505, reload: 0.2 });
      expect([timesOf(play(world, 0.25, fps)), turret.status]).toEqual([[], "winding-up"]);
      expect(timesOf(play(world, 0.75, fps))).toEqual([0.505, 0.705, 0.905]);
      target.enabled = false;
      play(world, 1, fps);
      target.enabled = true;
      expect(timesOf(play(world, 0.6, fps))).toEqual([2.505]);
    });

    it("runs while a player's trigger is held", () => {
      const { world, at, turret } = range({ windUp: 0.3, reload: 0.1 });
      turret.aimAt(at(100, 0));
      play(world, 1);
      for (const [seconds, times] of [
        [0.2, []],
        [0.45, [1.6, 1.7]],
      ]) {
        turret.trigger = true;
        expect(timesOf(play(world, seconds))).toEqual(times);
        turret.trigger = false;
        play(world, 0.1);
      }
    });
  });

  it("takes a shot that endangers an ally only without `spareAllies`, and never aims through one", () => {
    const { world, ally, turret } = range({ spread: 0.2, shell: { splash: 90 } });
    ally(300, 40);
    expect(shotsOf(play(world, 1))).toHaveLength(0);
    turret.spareAllies = false;
    expect(shotsOf(play(world, 0.5))).toHaveLength(1);
    ally(40, 0, { shape: field(dimensions).ball(20) });
    expect([shotsOf(play(world, 2)).length, turret.status]).toEqual([0, "blocked"]);
  });

  describe("a gun with a `minSpeed`", () => {
    const speedOf = ({ velocity }) => Math.hypot(...Object.values(velocity));
    const thrower = (shell) =>
      range({ turnRate: Infinity, reload: 99, shell: { speed: 600, minSpeed: 50, ...shell } }, { gravity: 100 });

    it("throws as gently as reaches, and no more gently than it may", () => {
      for (const [minSpeed, speed] of [
        [50, Math.sqrt(100 * 300)],
        [400, 400],
      ]) {
        const { world, target } = thrower({ minSpeed });
        const events = play(world, 4);
        expect([speedOf(shotsOf(events)[0]), hitsOn(events, target).length]).toEqual([expect.closeTo(speed, 3), 1]);
      }
    });

    it.each([0, 0.001])("throws just hard enough to clear a wall, with a drag of %f", (drag) => {
      const { world, target, wall, turret, at } = thrower({ drag });
      wall(145, 155, -900, 200);
      const events = play(world, 7);
      const [shot] = shotsOf(events);
      expect(hitsOn(events, target)).toHaveLength(1);
      turret.remove();
      // At 5% less, no angle gets a shell to the target.
      for (let angle = 0; angle < 1.57; angle += 0.001) {
        const speed = 0.95 * speedOf(shot);
        world.fire({ position: at(0, 0), velocity: at(speed * Math.cos(angle), speed * Math.sin(angle)), drag });
      }
      expect(hitsOn(world.step(10), target)).toHaveLength(0);
    });

    it("does so for a player too", () => {
      const { world, at, turret } = thrower({});
      turret.aimAt(at(400, 0));
      turret.trigger = true;
      expect(speedOf(shotsOf(play(world, 0.1))[0])).toBeCloseTo(200, 3);
    });
  });

  it("refuses bad values by name", () => {
    const { gun, shoot, turret } = range();
    const GUNS = [
      [{ magazine: { size: 0, reload: 1 } }, /magazine\.size/],
      [{ magazine: { size: 3 } }, /magazine\.reload/],
      [{ windUp: -1 }, /windUp/],
      [{ indirect: 1 }, /indirect/],
      [{ spareAllies: null }, /spareAllies/],
      [{ shell: { minSpeed: 2000 } }, /shell\.minSpeed/],
      [{ shell: { speed: Infinity, curve: 1 } }, /curve/],
    ];
    for (const [options, name] of GUNS) expect(() => gun(options)).toThrow(name);
    const SHELLS = [
      [{ thrust: { acceleration: -1, maxSpeed: 9 } }, /thrust\.acceleration/],
      [{ thrust: { acceleration: 1, top: 9 } }, /"top"/],
      [{ curve: Infinity }, /curve/],
      [{ rehit: 0 }, /rehit/],
      [{ ignore: [5] }, /ignore/],
      [{ homing: { turnRate: 1, retarget: "yes" } }, /homing\.retarget/],
    ];
    for (const [options, name] of SHELLS) expect(() => shoot(options)).toThrow(name);
    expect(() => Object.assign(turret, { ammo: 3 })).toThrow(/ammo/);
    expect(() => libraryOf(dimensions).capsule(1, -1)).toThrow(/length/);
  });
});
