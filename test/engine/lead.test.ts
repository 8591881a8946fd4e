import { describe, expect, it } from "vitest";
import { METHODS, score } from "../../bench/lead.js";
import { battle, DRIVERS } from "../../bench/scenes/drivers.js";
import { distanceBetween, field, hitsOn } from "../support/field.js";
import { expectVector, LONG, play, shotsOf, steadily, v } from "../support/play.js";
import { seeded } from "../support/random.js";

/**
 * A gun against a target that is at `path(time)`. Of the time from `from` to `until`, it gives the share of reloads
 * on which the gun fired, and the share of those shells that hit.
 */
function trial(dimensions, path, options = {}) {
  const { fps = 60, radius = 10, speed = 500, reload = 0.27, from = 1.5, until = 10, lead, isKnown } = options;
  const { world, at, ball, gun, enemy } = field(dimensions);
  const place = (time) => at(...path(time));
  const target = enemy(0, 0, { shape: ball(radius), position: place(0) });
  gun({ reload, lead, turnRate: 6, shell: { speed } });
  const events = play(world, until + 2, fps, (end) => {
    target.moveTo(place(end));
    if (isKnown) target.predict = (seconds) => place(end + seconds);
  });
  const shots = shotsOf(events).filter(({ time }) => time >= from && time < until);
  const landed = new Set(hitsOn(events, target).map((hit) => hit.shell));
  const hits = shots.filter((shot) => landed.has(shot.shell));
  return { fired: shots.length / Math.floor((until - from) / reload), hit: hits.length / shots.length };
}

function expectDeadly({ fired, hit }) {
  expect(fired, "share of reloads").toBeGreaterThanOrEqual(0.9);
  expect(hit, "share of shells").toBeGreaterThanOrEqual(0.95);
}

const onTick = (time, rate) => Math.floor(time * rate + 1e-6) / rate;
const walk = (time) => [400 - 11.2 * time, 38.4 * time - 200];
const bob = (time, height, rate) => height * Math.sin(2 * Math.PI * rate * time);
const backAndForth = (distance, leg) => leg - Math.abs((distance % (2 * leg)) - leg);
const zigzag = (time) => [500 - 16 * time, 0.98 * backAndForth(80 * time, 100)];

const ROWS = {
  "walks, rounded to pixels": [(time) => walk(time).map(Math.round)],
  "moves at 60 Hz in a world of 90": [(time) => walk(onTick(time, 60)), { fps: 90 }],
  "moves at 60 Hz in a world of 120": [(time) => walk(onTick(time, 60)), { fps: 120 }],
  "moves at 60 Hz in a world of 144": [(time) => walk(onTick(time, 60)), { fps: 144 }],
  "trembles to and fro": [(time) => [400, Math.round(time * 60) % 2 ? 0.25 : -0.25]],
  "trembles at random": [(time) => [400, 0].map((x) => x + seeded(Math.round(time * 60) * 977 + x).around(0.25))],
  bobs: [(time) => [400, bob(time, 3, 2)]],
  "drives a loop": [(time) => [400 + 80 * Math.cos(1.5 * time), 80 * Math.sin(1.5 * time)], { radius: 12 }],
  falls: [(time) => [400, 450 - 100 * time * time], { speed: 900, reload: 0.1, from: 0.5, until: 2.5 }],
  "zigzags, and has predict": [zigzag, { isKnown: true }],
};

describe.each([2, 3])("in %dD", (dimensions) => {
  describe.each([true, "learn"])("with lead %s", (lead) => {
    it.each(Object.keys(ROWS))("hits a target that %s", (name) => {
      const [path, options] = ROWS[name];
      expectDeadly(trial(dimensions, path, { ...options, lead }));
    });
  });

  it("learns a zigzag that fools the default lead", () => {
    const path = (time) => [400, backAndForth(100 * time, 100)];
    const [usual, learnt] = [true, "learn"].map((lead) => trial(dimensions, path, { lead, from: 15, until: 30 }));
    expect(learnt.fired).toBeGreaterThanOrEqual(0.9);
    expect(learnt.hit).toBeGreaterThan(Math.max(0.8, usual.hit));
  });

  it.each([1, 20, 60, 240])("leads a steady mover exactly from the first step, at %d fps", (fps) => {
    const { world, at, ball, gun, enemy } = field(dimensions);
    const target = enemy(400, 0, { shape: ball(0.01) });
    gun({ turnRate: Infinity });
    const events = play(world, 1, fps, steadily(target, at(-30, 150)));
    expect(hitsOn(events, target).map((hit) => hit.shell)).toEqual([1]);
    expect(shotsOf(events)[0].time).toBe(0);
  });

  it("believes a velocity given to moveTo, whatever the track says", () => {
    const { world, at, onPlane, gun, enemy } = field(dimensions);
    const [target, turret] = [enemy(400, 0), gun({ turnRate: Infinity })];
    play(world, 3, 60, () => target.moveTo(at(400, 0), undefined, at(0, 600)));
    const aim = onPlane(turret.aimPoint);
    expect(aim.y / aim.x).toBeCloseTo(0.75, 1);
  });

  it("does not take a teleport for movement", () => {
    const { world, at, gun, enemy } = field(dimensions);
    const [target, turret] = [enemy(400, 0), gun({ turnRate: Infinity })];
    play(world, 2);
    target.teleport(at(400, 200));
    play(world, 0.1);
    expect(distanceBetween(turret.aimPoint, target.position)).toBeLessThan(10.001);
  });

  it("measures range in the mount's frame when shells inherit its velocity", () => {
    const { world, at, gun, enemy, ally } = field(dimensions);
    const [mount, target] = [ally(0, 0), enemy(0, 200)];
    gun({ mount, range: 400, inheritVelocity: true, reload: 0.27, shell: { speed: 500 } });
    const moves = [mount, target].map((body) => steadily(body, at(1000, 0)));
    const events = play(world, 10, 60, (end) => moves.map((move) => move(end)));
    const shots = shotsOf(events).length;
    expect(shots).toBeGreaterThan(30);
    expect(hitsOn(events, target).length).toBeGreaterThanOrEqual(shots - 2);
  });

  it("spares an ally that predict says will step into the line", () => {
    const { world, at, gun, enemy, ally } = field(dimensions);
    enemy(600, 0);
    const friend = ally(400, 200, { predict: (seconds) => at(400, Math.max(0, 200 - 2000 * seconds)) });
    const turret = gun();
    expect(shotsOf(play(world, 0.5))).toHaveLength(0);
    expect(turret.blockedBy).toBe(friend);
  });

  it("fires at a hidden body that predict says will be in the open", () => {
    const { world, at, onPlane, gun, enemy, wall } = field(dimensions);
    wall(300, 310, -50, 50);
    enemy(600, 0, { predict: (seconds) => at(600, Math.min(300, 3000 * seconds)) });
    gun({ turnRate: Infinity });
    const heading = onPlane(shotsOf(play(world, 0.1))[0].velocity);
    expect(heading.y / heading.x).toBeCloseTo(0.5, 2);
  });

  it("names predict when it returns no position, and can go on", () => {
    const { world, at, gun, enemy } = field(dimensions);
    const target = enemy(400, 0, { predict: () => at(Number.NaN, 0) });
    gun();
    expect(() => world.step(0.1)).toThrow(/predict/);
    target.predict = undefined;
    expectVector(hitsOn(play(world, 1), target)[0].point, at(390, 0), 6);
  });

  it("hits through any mix of rounding, uneven ticks, bobbing, turning and acceleration", () => {
    const results = Array.from({ length: LONG ? 1000 : 40 }, (_, seed) => {
      const random = seeded(seed);
      const [speed, heading] = [random.between(20, 50), random.pick([-1, 1]) * random.between(1.2, 1.9)];
      const [turn, gain] = random.pick([
        [0, 0],
        [random.pick([-1, 1]) * random.between(0.3, 1), 0],
        [0, random.between(-10, 10)],
      ]);
      const [grid, tick, height] = [random.pick([0, 1]), random.pick([0, 30, 60]), random.pick([0, 1, 3])];
      const rate = random.between(2, 3);
      const path = (now) => {
        const time = tick ? onTick(now, tick) : now;
        const chord = turn ? (2 * speed * Math.sin((turn * time) / 2)) / turn : (speed + (gain * time) / 2) * time;
        const bearing = heading + (turn * time) / 2;
        const point = [400 + chord * Math.cos(bearing), chord * Math.sin(bearing) + bob(time, height, rate)];
        return grid ? point.map(Math.round) : point;
      };
      const fps = random.whole(20, 240);
      return { seed, fps, turn, gain, grid, tick, height, ...trial(dimensions, path, { fps, radius: 12, until: 6 }) };
    });
    expect(results.filter(({ fired, hit }) => !(fired >= 0.85 && hit >= 0.75))).toEqual([]);
    const mean = (key) => results.reduce((sum, result) => sum + result[key], 0) / results.length;
    expectDeadly({ fired: mean("fired"), hit: mean("hit") });
  });
});

it("hits a small target that orbits off to one side in a tilted plane", () => {
  const path = (time) => {
    const [along, across] = [Math.cos, Math.sin].map((wave) => 150 * wave(time / 1.5));
    return [400 + along, 100 + 0.8 * across, 50 + 0.6 * across];
  };
  expectDeadly(trial(3, path, { radius: 4, speed: 600 }));
});

it.each(Object.keys(DRIVERS))(
  "hits the %s at least 0.95 times as often as the better of straight and circular lead",
  (name) => {
    const rounds = battle(name);
    const hits = (method) => score(rounds, METHODS[method]);
    expect(hits("`lead: true`")).toBeGreaterThanOrEqual(0.95 * Math.max(hits("Straight lead"), hits("Circular lead")));
  },
);

it("lists the openings of its own forecast", () => {
  const { world, gun, enemy } = field(2);
  const [target, turret] = [enemy(400, 0, { predict: () => v(400, 400) }), gun()];
  play(world, 0.1);
  const [{ from, to }] = turret.openings(target);
  expect((from + to) / 2).toBeCloseTo(Math.PI / 4, 2);
});
