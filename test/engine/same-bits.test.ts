import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { atan2, Phase } from "../../src/math/trig.js";
import { hashBattle, startBattle } from "../support/battle.js";

it.each([2, 3])("runs a %dD battle the same with other worlds stepping in between", (dimensions) => {
  const alone = hashBattle(dimensions);
  const others = [startBattle(2, 7), startBattle(3, 8)];
  expect(alone.bounces).toBeGreaterThan(5);
  expect(hashBattle(dimensions, () => others.map((step) => step(0.02)))).toEqual(alone);
});

it("uses none of the functions that differ between engines", () => {
  const exact = new Set(["abs", "ceil", "clz32", "floor", "imul", "max", "min", "sign", "sqrt", "PI", "SQRT2"]);
  const files = readdirSync("src", { recursive: true }).filter(
    (file) => file.endsWith(".ts") && !/^(phaser|three|adapter)/.test(file),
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
