import { describe, expect, it } from "vitest";
import { field, idsHit, idsOf } from "../support/field.js";
import { hitsOf, LONG, play, shotsOf, steadily } from "../support/play.js";
import { seeded } from "../support/random.js";

const RATES = [1, 7, 30, 144, 240];

/** Each victim's id with the hit that killed it, directly or by splash. */
const killsIn = (events) =>
  events.flatMap((event) =>
    [event, ...(event.splash ?? [])].filter(({ killed }) => killed).map(({ body }) => ({ victim: body.id, event })),
  );

describe.each([2, 3])("in %dD", (dimensions) => {
  it("takes damage off at each hit, and lets shells through the dead until they are healed", () => {
    const { world, at, enemy, shoot } = field(dimensions);
    const [target, behind] = [enemy(100, 0, { health: 5 }), enemy(200, 0)];
    for (const x of [0, -10, -20]) shoot({ position: at(x, 0), damage: x ? 4 : undefined });
    const hits = world.step(1);
    expect(hits.map(({ body, damage, killed }) => [body.id, damage, killed])).toEqual([
      [target.id, 1, false],
      [target.id, 4, true],
      [behind.id, 4, false],
    ]);
    expect([target.health, target.removed, behind.health]).toEqual([0, false, Infinity]);
    target.health = 2;
    shoot();
    expect(idsHit(world.step(1))).toEqual([target.id]);
  });

  it("drops a target at the instant that it dies, and takes it up when it is healed", () => {
    const { world, gun, enemy } = field(dimensions);
    const [target, turret] = [enemy(50, 0, { health: 3 }), gun({ reload: 0.1 })];
    expect(shotsOf(world.step(5))).toHaveLength(3);
    expect([turret.target, turret.status]).toEqual([undefined, "idle"]);
    target.health = 1;
    expect(shotsOf(world.step(5))).toHaveLength(1);
  });

  it.each([30, 60, 144])("kills three in a row with three shells 10 ms apart, at %d fps", (fps) => {
    const { world, at, ball, enemy, shoot } = field(dimensions);
    const row = [100, 112, 124].map((x) => enemy(x, 0, { shape: ball(5), health: 1 }));
    for (const x of [0, -10, -20]) shoot({ position: at(x, 0) });
    expect(killsIn(play(world, 1, fps)).map(({ victim }) => victim)).toEqual(idsOf(row));
  });

  it("kills six creeps with one volley of six towers", () => {
    const { world, at, gun, enemy } = field(dimensions);
    const creeps = [0, 1, 2, 3, 4, 5].map((index) => {
      gun({ position: at(0, 10 * index), reload: 3 });
      return enemy(400, 50 * index + 60, { health: 1 });
    });
    const shots = shotsOf(play(world, 20));
    expect(shots).toHaveLength(6);
    expect(shots.at(-1).time).toBeLessThan(3);
    expect(creeps.map(({ health }) => health)).toEqual([0, 0, 0, 0, 0, 0]);
  });

  it("waits while enough damage is on its way, and fires again once that has missed", () => {
    const { world, at, gun, enemy } = field(dimensions);
    const target = enemy(900, 0, { health: 5 });
    const turret = gun({ reload: 0.1, shell: { damage: 3 } });
    expect(shotsOf(play(world, 0.5))).toHaveLength(2);
    expect([target.incoming, turret.status]).toEqual([6, "waiting"]);
    target.teleport(at(900, 100));
    const events = play(world, 2.5);
    expect([shotsOf(events).length, target.health, target.incoming]).toEqual([2, -1, 0]);
  });

  it("stops counting a shell that is removed or stopped on the way", () => {
    const { world, gun, enemy, wall } = field(dimensions);
    const target = enemy(900, 0, { health: 9 });
    gun({ reload: 9, burst: { count: 2, interval: 0.01 } });
    const [first] = play(world, 0.1);
    world.shells.remove(first.shell);
    expect(target.incoming).toBe(1);
    wall(200, 210, -50, 50);
    play(world, 0.2);
    expect(target.incoming).toBe(0);
  });

  it("goes on firing at a doomed body that it was told to attack", () => {
    const { world, gun, enemy } = field(dimensions);
    gun({ reload: 0.1 }).attack(enemy(900, 0, { health: 1 }));
    expect(shotsOf(play(world, 0.45))).toHaveLength(5);
  });

  it("has the same shells make the same kills from 1 to 240 fps", () => {
    const kills = (seed, fps) => {
      const { world, at, enemy, shoot } = field(dimensions);
      const random = seeded(seed);
      const anyVector = (extent) => at(random.around(extent), random.around(extent));
      const moves = Array.from({ length: 30 }, () =>
        steadily(enemy(0, 0, { position: anyVector(150), health: random.whole(1, 3) }), anyVector(20)),
      );
      for (let shell = 0; shell < 100; shell++) {
        const kind = random.pick([{}, { pierce: 2 }, { splash: 30, damage: 2 }, { fuse: 8 }, { drag: 0.002 }]);
        shoot({ position: anyVector(200), velocity: anyVector(300), team: "red", lifetime: 1.9, ...kind });
      }
      const events = play(world, 2, fps, (end) => moves.map((move) => move(end)));
      return killsIn(events).map(({ victim, event }) => [victim, event.shell]);
    };
    for (let seed = 0; seed < (LONG ? 200 : 5); seed++) {
      const expected = kills(seed, 60);
      expect(expected.length).toBeGreaterThan(5);
      for (const fps of RATES) expect(kills(seed, fps), `scene ${seed} at ${fps} fps`).toEqual(expected);
    }
  });

  it("has the same guns make the same kills from 1 to 240 fps", () => {
    const battle = (fps) => {
      const { world, at, gun, enemy } = field(dimensions);
      for (const index of [0, 1, 2]) {
        gun({ position: at(0, 15 * index), turnRate: Infinity, reload: 0.75 }).reloadLeft = 0.1 + 0.25 * index;
      }
      const moves = [1, 2, 3, 1, 2, 2, 1].map((health, index) =>
        steadily(enemy(300 + 10 * index, 45 * index, { health }), at(-5, 0)),
      );
      const events = play(world, 6, fps, (end) => moves.map((move) => move(end)));
      return {
        hits: hitsOf(events).length,
        kills: killsIn(events).map(({ victim, event }) => [victim, event.turret.id]),
      };
    };
    const expected = battle(60);
    expect([expected.hits, expected.kills.length]).toEqual([12, 7]);
    for (const fps of RATES) expect(battle(fps), `${fps} fps`).toEqual(expected);
  });
});
