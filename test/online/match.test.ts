import { describe, expect, it } from "vitest";
import { ARENA, RESPAWN_SECONDS, TIME_LIMIT, WINNING_SCORE } from "../../games/flak/online/match-rules.js";
import { Controls, NO_UNIT, TICK_RATE } from "../../games/flak/online/protocol.js";
import { InputLimiter } from "../../server/input-limiter.js";
import { Match } from "../../server/match.js";
import { createRoomState, isEveryoneReady, Seating } from "../../server/seating.js";
import { isPlausibleTime } from "../../server/validation.js";

const seen = (time, traffic = []) => ({ time, traffic });

/** Six players, of whom the first two face each other across an empty street. */
function duel(rewind = 0.5) {
  const state = createRoomState();
  const match = new Match(state, rewind);
  const seating = new Seating(state);
  const [west, east] = [..."abcdef"].map((name) => seating.take(name, name, name));
  const [shooter, target] = [west, east].map(({ unit }) => state.units[unit]);
  shooter.assign({ x: 760, y: 560, angle: 0, gunAngle: 0 });
  target.assign({ x: 960, y: 560, angle: Math.PI / 2 });
  const tick = (ours = {}, theirs = {}, seenAt = state.time) => {
    match.applyInput(west, new Controls({ aimX: 200, ...ours }), seen(seenAt));
    match.applyInput(east, new Controls(theirs), seen(state.time));
    match.step();
  };
  const run = (seconds, ours?, theirs?) => {
    for (let done = 0; done < seconds * TICK_RATE; done++) tick(ours, theirs);
  };
  run(0.6);
  return { state, match, west, east, shooter, target, tick, run };
}

describe("a match", () => {
  it.each([
    [0.5, 60],
    [0, 100],
  ])("with %d s of rewind leaves %d health to a tank that has left the line of a late shot", (rewind, health) => {
    const { state, target, tick, run } = duel(rewind);
    const seenAt = state.time;
    run(0.4, {}, { moveY: -1 });
    tick({ fire: true }, { moveY: -1 }, seenAt);
    run(0.5);
    expect(target.health).toBe(health);
  });

  it("forgives no more lag than its limit", () => {
    const { state, tick, run } = duel();
    run(2);
    const firedAt = state.time;
    tick({ fire: true }, {}, 0.1);
    expect([...state.shots.values()].map(({ time }) => time)).toEqual([expect.closeTo(firedAt - 0.5)]);
  });

  it.each([
    [-0.1, 1],
    [0.15, 0],
  ])("takes a shot that was fired %d s after its own tank was lost as %d shots", (delay, shots) => {
    const { state, match, east, target, tick, run } = duel();
    while (target.health > 0) tick({ fire: true });
    const lostAt = state.time;
    run(0.2);
    const aim = { aimX: Math.cos(target.gunAngle), aimY: Math.sin(target.gunAngle) };
    match.applyInput(east, new Controls({ ...aim, fire: true }), seen(lostAt + delay));
    expect(target.shots).toBe(shots);
  });

  it("stops a tank against another where its player saw that one", () => {
    const { state, match, west, shooter } = duel();
    const traffic = [{ x: 840, y: 560, angle: Math.PI / 2 }];
    for (let tick = 0; tick < TICK_RATE; tick++)
      match.applyInput(west, new Controls({ moveX: 1 }), seen(state.time, traffic));
    expect(shooter.x).toBeCloseTo(840 - 15 - 23, 0);
  });

  it("keeps to the gun's reload and the stock of rounds", () => {
    const { shooter, run } = duel();
    run(3, { aimX: -200, fire: true, round: 1 });
    expect(shooter).toMatchObject({ shots: ARENA.stock.ricochet, ricochet: 0 });
    run(3, { aimX: -200, fire: true });
    expect(shooter.shots).toBe(ARENA.stock.ricochet + 4);
  });

  it("lobs a bomb over one tank and hurts it where the bomb comes down", () => {
    const { state, target, tick, run } = duel();
    tick({ aimX: 245, fire: true, round: 2 });
    run(1);
    expect([...state.shots.values()][0].struck).toBe(NO_UNIT);
    expect(target.health).toBeGreaterThan(0);
    expect(target.health).toBeLessThan(60);
  });

  it("has an 88 fire at an enemy tank that shows itself, and tells of the shot", () => {
    const { state, east, target, run } = duel();
    target.assign({ x: 600, y: 250 });
    run(1);
    expect(state.units.some(({ target }) => target === east.unit)).toBe(true);
    expect([...state.shots.values()]).toMatchObject([{ number: 0, struck: east.unit }]);
    expect(target.health).toBeLessThan(100);
  });

  it("scores a kill, and brings a new tank", () => {
    const { state, west, east, target, run } = duel();
    run(2.5, { fire: true });
    expect([target.health, [...state.score], west.kills, east.losses]).toEqual([0, [1, 0], 1, 1]);
    run(RESPAWN_SECONDS);
    expect(target).toMatchObject({ health: 100, x: expect.closeTo(ARENA.width - 108.8, 0) });
  });

  it("is fought to its end by bots, and begins afresh when the players agree", () => {
    const state = createRoomState();
    const match = new Match(state, 0.5);
    while (!state.isOver) match.step();
    expect(Math.max(...state.score)).toBeGreaterThanOrEqual(WINNING_SCORE);
    expect(state.time).toBeLessThan(TIME_LIMIT);
    expect(state.breaches.length).toBeGreaterThan(0);

    const seating = new Seating(state);
    const seats = [seating.take("a", "a", "a"), seating.take("b", "b", "b")];
    const agreed = seats.map((seat) => {
      match.applyInput(seat, new Controls({ isReady: true }), seen(state.time));
      return isEveryoneReady(state);
    });
    expect(agreed).toEqual([false, true]);
    new Match(state, 0.5);
    expect(state.toJSON()).toMatchObject({ isOver: false, score: [0, 0], breaches: [], startedAt: state.time });
    expect(state.units.every(({ health }) => health > 0)).toBe(true);
  });
});

describe("the limit on a player's inputs", () => {
  function obeyed(arrivals) {
    const limiter = new InputLimiter();
    const queue = [];
    const inputs = {
      get size() {
        return queue.length;
      },
      next: () => queue.shift(),
    };
    return arrivals.flatMap((count) => {
      queue.push(...Array(count).fill("input"));
      return [...limiter.take(inputs)];
    }).length;
  }

  it("gains a third of a second at most by sending three times as many", () => {
    expect(obeyed(Array(300).fill(3))).toBe(310);
  });

  it("loses none that come in bursts", () => {
    expect(obeyed(Array.from({ length: 300 }, (_, tick) => (tick % 5 === 0 ? 5 : 0)))).toBe(300);
  });
});

it("believes a time that lag could explain, and no other", () => {
  const times = [0, 99_700, 92_000, 100_500, 110_000, 1000, -5, Number.NaN];
  expect(times.filter((time) => isPlausibleTime(time, 100_000))).toEqual(times.slice(0, 4));
});
