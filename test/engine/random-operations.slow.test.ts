import { deepStrictEqual } from "node:assert";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { dropCaches } from "../support/drop-caches.js";
import { field, isEnd } from "../support/field.js";
import { CHANGES, HISTORY, perform, QUESTIONS, store } from "../support/operations.js";
import { numbersIn } from "../support/plain.js";
import { LONG } from "../support/play.js";

const COMMON = ["add", "add", "turret", "move", "fire", "step", "step", "step", "drive"];
const NAMES = [...Object.keys(CHANGES), ...Object.keys(QUESTIONS), ...COMMON];
const OPENING = ["add", "add", "add", "turret", "turret"];

const seed = fc.noBias(fc.nat());
const operation = fc.tuple(fc.noBias(fc.constantFrom(...NAMES)), seed);
const scripts = fc
  .tuple(
    fc.tuple(...OPENING.map((name) => fc.tuple(fc.constant(name), seed))),
    fc.array(operation, { minLength: 50, maxLength: 80 }),
  )
  .map((halves) => halves.flat());

const eventsOf = ({ name, result }) => (name === "step" || name === "drive" ? result : []);

/** Each shell starts once and ends once, and between the two its events come in order. */
function expectSoundLives(records) {
  const live = new Set();
  let earliest = Infinity;
  for (const record of records) {
    const { name, result, start, time } = record;
    if (name.startsWith("fire") && result) live.add(result);
    if (name === "fire late") earliest = Math.min(earliest, start - HISTORY);
    if (name === "remove shell" && result) expect(live.delete(result)).toBe(true);
    let last = { time: Math.min(earliest, start), shell: 0 };
    for (const event of eventsOf(record)) {
      expect(event.time > last.time || (event.time === last.time && event.shell >= last.shell), "in order").toBe(true);
      expect(live.has(event.shell)).toBe(event.type !== "fire");
      if (event.type === "fire") live.add(event.shell);
      if (isEnd(event)) live.delete(event.shell);
      last = event;
    }
    expect(last.time).toBeLessThanOrEqual(time);
    if (time > start) earliest = Infinity;
    // A late shell may have ended, with the news still to come.
    if (earliest === Infinity) expect(record.shells.map(({ id }) => id)).toEqual([...live].sort((a, b) => a - b));
    expect(record.count).toBe(record.shells.length);
  }
  return live;
}

describe.each([2, 3])("whatever is done in %dD", (dimensions) => {
  const start = (script) => field(dimensions, { gravity: script[0][1] % 2 ? 20 : 0, history: HISTORY, seed: 5 }).world;
  const check = (runs, property) =>
    fc.assert(fc.property(scripts, property), {
      seed: dimensions,
      numRuns: LONG ? 30 * runs : runs,
      endOnFailure: true,
    });

  /** Does the script from `from` on. `before` is called with the index of each operation. */
  const run = (world, script, from = 0, before = () => {}, betweenSteps = () => {}) =>
    script.slice(from).map((step, index) => {
      before(from + index);
      return perform(world, dimensions, step, betweenSteps);
    });

  function expectSame(actual, expected, how) {
    for (const [index, record] of expected.entries()) {
      try {
        deepStrictEqual(actual[index], record);
      } catch {
        expect(actual[index], `${how}, ${index} operations on, at "${record.name}"`).toStrictEqual(record);
      }
    }
  }

  /** Keeps the world at random moments, and checks every continuation against a run that kept nothing. */
  function expectContinuations(script, keep) {
    const expected = run(start(script), script);
    const world = start(script);
    const kept = [];
    const onward = run(world, script, 0, (index) => script[index][1] % 12 === 0 && kept.push([index, keep(world)]));
    expectSame(onward, expected, "while it is being kept");
    // In no order, so that it goes forward as well as back.
    for (const [index, resume] of kept.sort(([a], [b]) => script[a][1] - script[b][1])) {
      expectSame(run(resume(), script, index), expected.slice(index), `resumed at ${index}`);
    }
  }

  it("ends every shell once, keeps events in order and makes no NaN", () => {
    const records = [];
    check(60, (script) => {
      const world = start(script);
      const story = run(world, script);
      for (const { angle } of story.flatMap(({ turrets }) => turrets))
        expect(angle > -Math.PI && angle <= Math.PI).toBe(true);
      expect(numbersIn(story).some(Number.isNaN)).toBe(false);
      expect(numbersIn(story.map(({ shells }) => shells)).every(Number.isFinite)).toBe(true);
      const live = expectSoundLives(story);
      for (const turret of world.turrets) turret.remove();
      expect(world.step(11).filter(isEnd)).toHaveLength(live.size);
      expect(world.shells.count).toBe(0);
      records.push(...story.map((record) => ({ ...record, bodies: 0, turrets: 0, shells: 0 })));
    });

    // The draws reach what they are meant to.
    const mostlyRefused = NAMES.filter((name) => {
      const tries = records.filter((record) => record.name === name);
      return !(tries.filter(({ refusal }) => refusal).length < tries.length / 2);
    });
    expect(mostlyRefused).toEqual([]);
    const events = records.flatMap(eventsOf);
    for (const mark of ["aimPoint", "killed", "splash", "shotDown"])
      expect(
        events.some((event) => event[mark]),
        mark,
      ).toBe(true);
    expect(new Set(events.map(({ outcome }) => outcome))).toEqual(new Set([undefined, "stop", "pierce", "bounce"]));
  });

  it("goes on from any snapshot with the same bits", () => {
    check(25, (script) =>
      expectContinuations(script, (world) => {
        const snapshot = world.snapshot();
        return () => {
          world.restore(snapshot);
          return world;
        };
      }),
    );
  });

  it("goes on from any save with the same bits", () => {
    check(25, (script) => expectContinuations(script, (world) => store(world, dimensions)));
  });

  it("changes no bit when every cache is dropped before every call and step", () => {
    check(30, (script) => {
      const world = start(script);
      const forgetful = run(
        world,
        script,
        0,
        () => dropCaches(world),
        () => dropCaches(world),
      );
      expectSame(forgetful, run(start(script), script), "with no caches");
    });
  });

  it("changes no bit when no question is asked", () => {
    check(30, (script) => {
      const changes = script.filter(([name]) => name in CHANGES);
      const expected = run(start(script), script).filter(({ name }) => name in CHANGES);
      expectSame(run(start(script), changes), expected, "with no questions");
    });
  });
});
