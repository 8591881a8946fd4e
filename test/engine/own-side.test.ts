import * as solid from "gunnery/3d";
import { describe, expect, it } from "vitest";
import { field, hitsOn, libraryOf } from "../support/field.js";
import { play, shotsOf, v } from "../support/play.js";

describe.each([2, 3])("in %dD a gun spares its own side", (dimensions) => {
  /** Each scene sets up a gun and returns the body that it must not hurt. Without that body, the gun fires. */
  const scenes = {
    "from splash on its own shield": ({ world, ally, enemy, gun, ball }) => {
      const ship = ally(0, 0, { shape: ball(5) });
      enemy(100, 0, { shape: ball(5) });
      gun({ mount: ship, shell: { splash: 60 } });
      return world.addBody({ parent: ship, shape: ball(80), oneWay: true, health: 100 });
    },
    "from splash on an ally's shield": ({ ally, enemy, gun, ball }) => {
      enemy(400, 0);
      gun({ shell: { splash: 60 } });
      return ally(400, 80, { shape: ball(60), oneWay: true, health: 100 });
    },
    "from spread on an ally's shield": ({ ally, enemy, gun, ball }) => {
      enemy(400, 0);
      gun({ spread: 0.05 });
      return ally(200, 64, { shape: ball(60), oneWay: true, health: 100 });
    },
    "from the splash of a shell that has pierced": ({ ally, enemy, gun, wall }) => {
      enemy(200, 0);
      wall(500, 510, -100, 100);
      gun({ shell: { splash: 60, pierce: 1 } });
      return ally(480, 30, { health: 100 });
    },
    "from the splash of a shell that has pierced, and expires": ({ ally, enemy, gun }) => {
      enemy(200, 0);
      gun({ shell: { splash: 60, pierce: 1, lifetime: 0.5 } });
      return ally(480, 30, { health: 100 });
    },
    "from the splash of a stray shell on a wall": ({ ally, enemy, gun, wall }) => {
      enemy(400, 0);
      wall(35, 45, 1, 21);
      gun({ spread: 0.05, shell: { splash: 60 } });
      return ally(0, -20, { health: 100 });
    },
    "from a stray shell that overflies": ({ ally, enemy, gun }) => {
      enemy(400, 0);
      gun({ spread: 0.05, shell: { overfly: true } });
      return ally(400, 22, { health: 100 });
    },
    "from a shell that overflies and pierces": ({ ally, enemy, gun }) => {
      enemy(400, 0);
      gun({ shell: { overfly: true, pierce: 1 } });
      return ally(600, 0, { health: 100 });
    },
    "from a missile that strays before it steers back": ({ ally, enemy, gun, ball }) => {
      enemy(600, 0);
      gun({ spread: 0.1, shell: { homing: { turnRate: 0.8 } } });
      return ally(120, 7, { shape: ball(4), health: 100 });
    },
    "from a missile that passes between the shots across its spread": ({ ally, enemy, gun, ball }) => {
      enemy(500, 0, { shape: ball(60) });
      gun({ spread: 0.25, burst: { count: 20, interval: 0 }, shell: { speed: 700, homing: { turnRate: 0.3 } } });
      return ally(150, 18, { shape: ball(1.5), health: 100 });
    },
    "from a missile that strays and pierces": ({ ally, enemy, gun, ball }) => {
      enemy(150, 0, { shape: ball(60) });
      gun({ spread: 0.25, shell: { homing: { turnRate: 0.3 }, pierce: 1 } });
      return ally(400, 70, { shape: ball(25), health: 100 });
    },
    "from a missile that pierces": ({ ally, enemy, gun }) => {
      enemy(400, 0);
      gun({ shell: { homing: { turnRate: 3 }, pierce: 1 } });
      return ally(600, 0, { health: 100 });
    },
  };
  for (const side of [12, -12]) {
    scenes[`from either of two barrels that fire together, at ${side}`] = ({ ally, enemy, gun, ball }) => {
      enemy(400, 0, { shape: ball(30) });
      gun({ barrels: [-10, 10], burst: { count: 2, interval: 0 } });
      return ally(100, side, { shape: ball(6), health: 100 });
    };
  }

  it.each(Object.keys(scenes))("%s", (name) => {
    const scene = field(dimensions);
    const spared = scenes[name](scene);
    const [turret] = scene.world.turrets;
    turret.set({ reload: 0.1 });
    play(scene.world, 4);
    expect(spared.health).toBe(100);
    spared.remove();
    expect(shotsOf(play(scene.world, 2)).length).toBeGreaterThan(10);
  });
});

it.each([2, 3])(
  "shoots at the part of a target that shields an ally behind it from the spread, in %dD",
  (dimensions) => {
    const { world, gun, enemy, ally, wall, slab } = field(dimensions, { gravity: 20 });
    const sheet = (width, height) => libraryOf(dimensions).box(width, height, height);
    const target = enemy(500, 0, { shape: sheet(20, 200) });
    wall(468, 472, -5, 5);
    const friend = ally(600, 0, { shape: slab(20, 400), health: 100 });
    gun({ spread: 0.02, reload: 0.1, shell: { speed: 900 } });
    expect(hitsOn(play(world, 3), target).length).toBeGreaterThan(15);
    expect(friend.health).toBe(100);
  },
);

it("does not launch a missile that would turn back through its own ship", () => {
  const world = new solid.World();
  // The deck is wider than the missile's turning circle every way, so no launch gets round it.
  const ship = world.addBody({ shape: solid.box(100, 8, 100), team: "red" });
  const enemy = world.addBody({ shape: solid.sphere(10), team: "blue", position: v(0, -300, 0) });
  const shell = { speed: 100, homing: { turnRate: 5 } };
  const gun = world.addTurret({ mount: ship, position: v(0, 5, 0), elevationLimits: { min: 1.5 }, shell });
  expect([play(world, 4).length, gun.status, gun.blockedBy.id]).toEqual([0, "blocked", ship.id]);
  enemy.teleport(v(300, 100, 0));
  expect(shotsOf(play(world, 4)).length).toBeGreaterThan(0);
});
