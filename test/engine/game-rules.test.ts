import * as flat from "gunnery/2d";
import * as solid from "gunnery/3d";
import { describe, expect, it } from "vitest";
import { field, hitsOn, idsHit, lengthOf, libraryOf } from "../support/field.js";
import { hitsOf, LONG, play, polar, shotsOf, v } from "../support/play.js";
import { seeded } from "../support/random.js";

/** One body with plywood at x = 5 and concrete at 10. */
const TWO_WALLS = {
  mesh: () =>
    solid.mesh([5, 10].flatMap((x) => [x, -50, -50, x, 50, -50, x, 50, 50, x, -50, -50, x, 50, 50, x, -50, 50])),
  polyline: () => flat.polyline([v(5, 50), v(5, 0), v(5, -50), v(10, -50), v(10, 50)]),
  polygon: () => flat.polygon([v(5, 50), v(5, -50), v(11, -50), v(11, 50), v(10, 50), v(10, -49), v(6, -49), v(6, 50)]),
  tiles: () =>
    flat.tiles({
      columns: 11,
      rows: 2,
      tileWidth: 1,
      tileHeight: 0.2,
      solid: Array.from({ length: 22 }, (_, at) => at % 11 === 5 || at % 11 === 10),
    }),
};

describe.each(Object.keys(TWO_WALLS))("a %s with plywood and concrete", (kind) => {
  it.each([0, 0.5, 1.5].flatMap((radius) => [1, 60, 2000].map((fps) => [radius, fps])))(
    "lets a shell of radius %f through the plywood only, at %i fps",
    (radius, fps) => {
      const shape = TWO_WALLS[kind]();
      const { world, at, shoot } = field(shape.dimensions, { gravity: kind === "tiles" ? 0 : 3 });
      world.addBody({ shape, position: at(0, kind === "tiles" ? -0.2 : 0) });
      world.resolveHit = ({ point }) => (point.x < 8 ? { outcome: "pierce" } : undefined);
      shoot({ velocity: at(100, 0), radius });
      const hits = hitsOf(play(world, 0.2, fps)).map(({ point, outcome }) => [point.x, outcome]);
      expect(hits).toEqual([
        [expect.closeTo(5, 6), "pierce"],
        [expect.closeTo(10, 6), "stop"],
      ]);
    },
  );
});

describe.each([2, 3])("in %dD", (dimensions) => {
  it("puts splash through the armour as a square hit", () => {
    const { world, at, enemy, wall, shoot } = field(dimensions);
    const [struck, missed, ghost] = [enemy(300, 0, { health: 500 }), enemy(300, 500, { health: 500 }), enemy(300, 540)];
    const asked = [];
    world.resolveHit = (hit) =>
      asked.push(hit) && (hit.body === ghost ? { outcome: "ignore" } : { damage: hit.damage / 4, outcome: "pierce" });
    shoot({ position: at(300, 512), velocity: at(0, 0), lifetime: 0, damage: 100, splash: 50 });
    const [burst] = world.step(0.1);
    expect(burst.splash).toMatchObject([{ body: { id: missed.id }, damage: expect.closeTo(24, 9) }]);
    expect(asked[0]).toMatchObject({ cause: "splash", distance: expect.closeTo(2, 9), damage: expect.closeTo(96, 9) });
    const { velocity, normal } = asked[0];
    expect(lengthOf(velocity)).toBeGreaterThan(0);
    for (const axis in normal) expect(normal[axis]).toBeCloseTo(-velocity[axis] / lengthOf(velocity), 9);
    wall(900, 910, -9, 9);
    shoot({ damage: 100, splash: 50 });
    world.step(0.5);
    expect([struck.health, missed.health]).toEqual([475, expect.closeTo(476, 9)]);
    expect(asked.at(-1)).toMatchObject({ cause: "hit" });
    expect(asked.some(({ foreseen }) => foreseen)).toBe(false);
  });

  it("kills as fast through armour as with the same damage on the shell", () => {
    const times = [20, 1].map((damage) => {
      const { world, gun, enemy } = field(dimensions);
      enemy(400, 0, { health: 20 });
      for (let tower = 0; tower < 6; tower++) gun({ position: field(dimensions).at(0, tower), shell: { damage } });
      if (damage > 1) world.resolveHit = () => ({ damage: 1 });
      return hitsOf(play(world, 6)).find(({ killed }) => killed).time;
    });
    expect(times[0]).toBe(times[1]);
  });

  it("shoots through what it would pierce or ignore, and does not pick what it would ignore", () => {
    const { world, gun, enemy, wall } = field(dimensions);
    const [plywood, mist, ghost, target] = [
      wall(100, 105, -300, 300),
      wall(200, 220, -300, 300),
      enemy(0, 50),
      enemy(400, 0),
    ];
    const real = [];
    world.resolveHit = ({ body, foreseen }) => {
      if (!foreseen) real.push(body.id);
      return { outcome: body === plywood ? "pierce" : body === mist || body === ghost ? "ignore" : "stop" };
    };
    const turret = gun({ reload: 9 });
    expect(idsHit(play(world, 1))).toEqual([plywood.id, target.id]);
    turret.trace();
    expect(real).toEqual([plywood.id, mist.id, target.id]);
    target.remove();
    play(world, 0.1);
    expect([turret.status, turret.target]).toEqual(["idle", undefined]);
    turret.attack(ghost);
    play(world, 0.1);
    expect(turret.status).toBe("unhittable");
  });

  it("does no damage by rebounding with a shell that has splash", () => {
    const { world, at, wall, shoot } = field(dimensions, { gravity: 100 });
    const floor = wall(-500, 500, -30, -20, { health: 1000 });
    shoot({ velocity: at(10, 0), damage: 50, splash: 5, bounce: 9, lifetime: 2.5 });
    expect(hitsOf(world.step(2.5)).map(({ damage }) => damage)).toEqual([0, 0]);
    expect(floor.health).toBe(1000);
  });

  it.each([undefined, Infinity])("has a shield with a health of %s keep what it stops", (health) => {
    const { world, ball, enemy, shoot } = field(dimensions);
    const hull = enemy(300, 0, { health: 10 });
    const shield = world.addBody({ parent: hull, shape: ball(40), oneWay: true, health });
    shoot({ damage: 4, splash: 90 });
    expect([idsHit(world.step(1)), hull.health]).toEqual([[shield.id], 10]);
  });

  it.each([0, 2])("lets the fragments of radius %f that head away from a wall fly", (radius) => {
    const thin =
      dimensions === 2 ? flat.polyline([v(0, -90), v(0, 90)]) : solid.mesh([0, -90, -90, 0, 90, -90, 0, 0, 90]);
    for (const isThin of [false, true]) {
      const { world, at, wall, shoot } = field(dimensions);
      wall(100.3, 140, -90, 90, isThin ? { shape: thin } : {});
      shoot({ velocity: at(1000, 70), radius });
      const [{ position }] = world.step(1);
      for (let index = 0; index < 8; index++)
        shoot({ position, radius, velocity: at(...Object.values(polar(100, 22.5 + 45 * index))) });
      expect([hitsOf(world.step(0.1)).length, world.shells.count]).toEqual([4, 4]);
    }
  });

  it("hits the engine of a ship that turns steadily, and never its shield", () => {
    const { world, at, ball, turn, gun, enemy } = field(dimensions);
    const ship = enemy(600, 0);
    const engine = world.addBody({ parent: ship, shape: ball(6), position: at(-60, 0) });
    world.addBody({ parent: ship, shape: ball(48), oneWay: true });
    gun({ reload: 0.1, turnRate: 9, shell: { speed: 400 } }).attack(engine);
    const events = play(world, 12, 60, (end) => ship.moveTo(at(600, 20 * end), turn(0.6 * end)));
    const early = shotsOf(events).filter(({ time }) => time < 10).length;
    expect(early).toBeGreaterThan(40);
    expect(new Set(idsHit(events))).toEqual(new Set([engine.id]));
    expect(hitsOf(events).length).toBeGreaterThanOrEqual(early);
  });

  it("is out of the fight while every part on its turret is dead", () => {
    const { world, at, ball, gun, enemy } = field(dimensions);
    enemy(300, 0);
    const turret = gun({ reload: 0.1 });
    const parts = [-5, 5].map((y) => world.addBody({ parent: turret, shape: ball(2), position: at(0, y), health: 1 }));
    const fires = () => shotsOf(play(world, 0.3)).length > 0;
    parts[0].health = 0;
    expect(fires()).toBe(true);
    parts[1].health = 0;
    expect([fires(), turret.status]).toEqual([false, "idle"]);
    parts[0].health = 1;
    expect(fires()).toBe(true);
  });

  it("stays out of the fight when its dead parts are removed, but not when live ones are", () => {
    for (const health of [0, 1]) {
      const { world, ball, gun, enemy } = field(dimensions);
      enemy(300, 0);
      const turret = gun({ reload: 0.1 });
      const part = world.addBody({ parent: turret, shape: ball(2), health: 1 });
      part.health = health;
      part.remove();
      expect(shotsOf(play(world, 0.3)).length > 0).toBe(health > 0);
      world.addBody({ parent: turret, shape: ball(2), health: 1 });
      expect(shotsOf(play(world, 0.3)).length).toBeGreaterThan(0);
    }
  });

  it("hits a body that has turned a long way in a very short step", () => {
    const { world, at, turn, gun, enemy } = field(dimensions);
    const target = enemy(300, 0, { shape: libraryOf(dimensions).box(20, 30, 20) });
    gun();
    target.moveTo(at(300, 0), turn(2));
    world.step(1e-9);
    expect(idsHit(play(world, 2))).toContain(target.id);
  });

  it("keeps a bank shot at a target whose root has no shape", () => {
    const { world, at, ball, gun, wall } = field(dimensions);
    const root = world.addBody({ shape: ball(1), team: "blue", position: at(400, 0) });
    const part = world.addBody({ parent: root, shape: ball(15) });
    wall(190, 210, -300, 60);
    wall(-100, 500, 150, 160);
    gun({ indirect: true, windUp: 0.5, turnRate: 5, shell: { speed: 600, bounce: 1 } });
    // Only an adapter makes such a root, so this one is written into a save.
    const saved = world.save();
    saved.shapes[saved.bodies[0].shape] = { kind: "nothing" };
    expect(idsHit(play(world.constructor.load(saved), 5))).toContain(part.id);
  });

  it("ends an order when the target becomes a friend, but not one that was given against a friend", () => {
    const { world, gun, enemy } = field(dimensions);
    const [unit, turret] = [enemy(300, 0), gun()];
    turret.attack(unit);
    turret.team = "blue";
    expect(shotsOf(play(world, 2))).toHaveLength(0);
    turret.attack(unit);
    expect(shotsOf(play(world, 1.5))).toHaveLength(2);
  });

  it("tells where a fixed gun would aim at a target that is out of its arc", () => {
    const { world, at, gun, enemy } = field(dimensions);
    const [target, turret] = [enemy(0, 500), gun({ arc: { from: 0, to: 0 } })];
    play(world, 0.5, 60, (end) => target.moveTo(at(-600 * end + 300, 500)));
    expect(turret.status).toBe("out-of-arc");
    expect(turret.aimPoint.x).toBeCloseTo(-375, 6);
  });

  it("leaves the reload that is under way when `reload` changes", () => {
    const { world, gun, enemy } = field(dimensions);
    enemy(300, 0);
    const turret = gun({ reload: 4 });
    play(world, 0.5);
    turret.set({ reload: 0.3 });
    expect(turret.reloadLeft).toBeCloseTo(3.5, 9);
    expect(shotsOf(play(world, 4)).map(({ time }) => time)).toEqual([4, 4.3].map((time) => expect.closeTo(time, 6)));
  });

  it("has every airburst from a moving mount reach its target", () => {
    const { world, at, gun, enemy, ally } = field(dimensions);
    const [own, other] = [ally(0, 0), enemy(2400, 0)];
    gun({ mount: own, inheritVelocity: true, range: 1500, reload: 0.25, shell: { speed: 700, airburst: true } });
    const events = play(world, 6, 60, (end) => [own.moveTo(at(180 * end, 0)), other.moveTo(at(2400 - 120 * end, 0))]);
    expect(hitsOn(events, other).length).toBeGreaterThan(8);
    expect(events.filter(({ type }) => type === "expire")).toEqual([]);
  });

  /** Targets that move and turn steadily, among ghosts and thin walls, under a random table of armour. */
  function randomBattle(seed, { fps = 60, isOnShell = false, hasObstacles = true }) {
    const random = seeded(seed);
    const { world, at, slab, ball, turn, gun, enemy, wall } = field(dimensions);
    const share = random.pick([0.1, 0.25, 2]);
    const kinds = ["ghost", "plywood", "concrete"];
    for (let count = 0; count < 6; count++) {
      const [x, y, data] = [random.between(80, 300), random.around(200), random.pick(kinds)];
      if (hasObstacles) wall(x, x + 2, y - 40, y + 40, { data });
    }
    const moves = Array.from({ length: 4 }, (_, index) => {
      const [x, y, vx, vy, spin] = [
        random.between(450, 600),
        150 * index - 220,
        random.around(20),
        random.around(15),
        random.around(1),
      ];
      const isGhost = random.chance(0.2) && hasObstacles;
      const body = enemy(x, y, {
        shape: random.chance(0.5) ? slab(50, 8) : ball(9),
        health: 5,
        data: isGhost ? "ghost" : "tank",
      });
      return (end) => body.moveTo(at(x + vx * end, y + vy * end), turn(spin * end));
    });
    for (let index = 0; index < 3; index++) {
      gun({
        position: at(0, 50 * index - 50),
        reload: 0.31,
        turnRate: 5,
        shell: { speed: 600, damage: isOnShell ? 4 * share : 4 },
      });
    }
    const RULINGS = { ghost: { outcome: "ignore" }, plywood: { outcome: "pierce" }, tank: { damage: 4 * share } };
    if (!isOnShell) world.resolveHit = ({ body }) => RULINGS[body.data];
    const events = play(world, 5, fps, (end) => moves.map((move) => move(end)));
    const kills = hitsOf(events)
      .filter(({ killed }) => killed)
      .map(({ body, time }) => [body.id, time]);
    return { events, kills };
  }

  it("holds to the game's rules in random battles", () => {
    const roughly = (kills) => kills.map(([id, time]) => [id, expect.closeTo(time, 4)]);
    let total = 0;
    for (let seed = 0; seed < (LONG ? 200 : 6); seed++) {
      const { events, kills } = randomBattle(seed, {});
      total += kills.length;
      expect(
        hitsOf(events).filter(({ body }) => body.data === "concrete"),
        `scene ${seed}`,
      ).toEqual([]);
      expect(
        shotsOf(events).filter(({ target }) => target.data === "ghost"),
        `scene ${seed}`,
      ).toEqual([]);
      for (const fps of [1, 240])
        expect(randomBattle(seed, { fps }).kills, `scene ${seed} at ${fps} fps`).toEqual(roughly(kills));
      const [ruled, written] = [false, true].map(
        (isOnShell) => randomBattle(seed, { isOnShell, hasObstacles: false }).kills,
      );
      expect(ruled, `scene ${seed}`).toEqual(roughly(written));
    }
    expect(total).toBeGreaterThan(10);
  });
});

it("keeps turning while an aircraft passes overhead, and fires as it comes back within the limits", () => {
  const world = new solid.World();
  const plane = world.addBody({ shape: solid.sphere(4), team: "blue", position: v(-700, 300, 30) });
  const firstAfter = (gun, events) =>
    shotsOf(events).find(({ turret, velocity }) => turret === gun && velocity.x > 0).time;
  const [slow, instant] = [Math.PI / 2, Infinity].map((turnRate) =>
    world.addTurret({
      team: "red",
      turnRate,
      reload: 0.05,
      elevationLimits: { max: Math.PI / 3 },
      shell: { speed: 1000 },
    }),
  );
  const events = play(world, 10, 60, (end) => plane.moveTo(v(-700 + 150 * end, 300, 30)));
  expect(firstAfter(slow, events) - firstAfter(instant, events)).toBeLessThan(0.5);
});
