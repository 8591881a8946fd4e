import { expect } from "vitest";
import { numbersIn, throughJson } from "./plain.js";
import { seeded } from "./random.js";

export const JUNK = [
  null,
  true,
  "",
  "x",
  "__proto__",
  0,
  -1,
  0.5,
  1,
  3,
  1e9,
  2 ** 53,
  1e308,
  -1e308,
  5e-324,
  [],
  {},
  [[]],
  [null],
];

/** Every place in a value, as its holder and key. */
function placesIn(holder) {
  if (typeof holder !== "object" || holder === null) return [];
  return Object.keys(holder).flatMap((key) => [{ holder, key }, ...placesIn(holder[key])]);
}

/** Spoils one place, and says how. It walks down from the top, so that long lists do not draw all the fire. */
function damage(saved, random) {
  let [holder, key] = [saved, random.pick(Object.keys(saved))];
  let path = key;
  while (placesIn(holder[key]).length > 0 && random.chance(0.9)) {
    [holder, key] = [holder[key], random.pick(Object.keys(holder[key]))];
    path += `.${key}`;
  }
  const other = random.pick(placesIn(saved));
  const old = holder[key];
  const value = random.pick([
    random.pick(JUNK),
    random.pick(JUNK),
    other.holder[other.key],
    Array.isArray(old) ? [...old, ...old] : -old,
    old?.slice?.(1) ?? old + 1,
    undefined,
  ]);
  holder[key] = structuredClone(value);
  return `${path} = ${JSON.stringify(value)?.slice(0, 60)}`;
}

/** Damages a save in so many ways. Each must be refused by name, or load as a world that can step and be saved. */
export function expectRefusedOrSound(World, saved, tries) {
  const faults = [];
  let refused = 0;
  for (let seed = 0; seed < tries; seed++) {
    const spoilt = throughJson(saved);
    const how = damage(spoilt, seeded(seed));
    let world = null;
    try {
      world = World.load(throughJson(spoilt));
      const events = [0.05, 0.3].flatMap((seconds) => world.step(seconds));
      if (numbersIn(events).some(Number.isNaN)) faults.push(`${how}: NaN in an event`);
      World.load(throughJson(world.save()));
    } catch (error) {
      const isClear = (error instanceof TypeError || error instanceof RangeError) && /^load: /.test(error.message);
      if (world || !isClear || /Cannot read|is not a function|is not iterable/.test(error.message)) {
        faults.push(`${how}: ${error}`);
      }
      refused++;
    }
  }
  expect(faults.slice(0, 10)).toEqual([]);
  expect(refused).toBeGreaterThan(tries / 4);
  expect(refused).toBeLessThan(tries);
}
