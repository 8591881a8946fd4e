import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { atan2, Phase } from "../../src/math/trig.js";
import { fight, hashBattle, resumeBattle, startBattle } from "../support/battle.js";
import { dropCaches } from "../support/drop-caches.js";
import { throughJson } from "../support/plain.js";
import { startSkirmish } from "../support/skirmish.js";

describe.each([2, 3])("a %dD battle", (dimensions) => {
  let alone = {};
  beforeAll(() => {
    alone = hashBattle(dimensions);
  });

  it("reaches every kind of shape, gun and shell", () => {
    const shapes =
      dimensions === 2 ? ["circle", "box", "polygon", "polyline", "tiles"] : ["sphere", "box", "mesh", "plane"];
    const shells = ["plain", "fuse", "pierce", "bounce", "grenade", "drag", "missile", "mortar", "beam", "late"];
    const marks = ["killed", "splash", "shotDown", "part", "still gun", "mounted gun"];
    expect(alone.seen).toEqual(expect.arrayContaining([...shapes, ...shells, ...marks]));
    expect(alone.mostShells).toBeGreaterThan(2000);
  });

  // A new hash means that stored replays and mixed versions go astray. If that is meant, store it with `vitest -u`.
  it("has the bits that it has always had", () => {
    expect(alone.hash).toMatchSnapshot();
  });

  it("is the same with other worlds stepping in between", () => {
    const others = [startSkirmish(2, 7), startSkirmish(3, 8)];
    expect(hashBattle(dimensions, () => others.map((step) => step(0.02)))).toEqual(alone);
  });

  it("is the same with every cache dropped at every step", () => {
    expect(hashBattle(dimensions, (world) => dropCaches(world))).toEqual(alone);
  });

  it("goes on the same from a snapshot and from a save", () => {
    const world = startBattle(dimensions);
    fight(world, dimensions, 70);
    const [snapshot, saved] = [world.snapshot(), throughJson(world.save())];
    const expected = fight(world, dimensions, 50);
    world.restore(snapshot);
    expect(fight(world, dimensions, 50)).toEqual(expected);
    expect(resumeBattle(saved, dimensions, 50)).toEqual(expected);
  });
});

it("uses none of the functions that differ between engines", () => {
  const exact = new Set(["abs", "ceil", "clz32", "floor", "imul", "max", "min", "sign", "sqrt", "PI", "SQRT2"]);
  const files = readdirSync("src", { recursive: true }).filter(
    (file) => file.endsWith(".ts") && !/^(phaser|pixi|three|babylon|adapter)/.test(file),
  );
  const inexact = files.flatMap((file) => {
    const code = readFileSync(`src/${file}`, "utf8").replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, "");
    return [...code.matchAll(/Math\.(\w+)|\*\*/g)]
      .filter(([, name]) => !exact.has(name))
      .map(([text]) => `${file}: ${text}`);
  });
  expect(files.length).toBeGreaterThan(50);
  expect(inexact).toEqual([]);
});

it("has trigonometry that is true to rounding", () => {
  const number = fc.integer({ min: -1e9, max: 1e9 }).map((whole) => whole / 7e7);
  const property = fc.property(number, number, (a, b) => {
    const { sin, cos } = new Phase().set(a);
    const errors = [sin - Math.sin(a), cos - Math.cos(a), atan2(a, b) - Math.atan2(a, b)];
    return Math.max(...errors.map(Math.abs)) < 2e-15;
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});
