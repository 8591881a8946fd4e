import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";

const LAYERS = [
  ["math"],
  ["input"],
  ["collision"],
  ["bodies"],
  ["forecast"],
  ["codecs"],
  ["options"],
  ["flight"],
  ["shells"],
  ["aiming"],
  ["visibility"],
  ["turrets"],
  ["engine"],
  ["saving"],
  ["world"],
  ["index"],
  ["2d", "3d"],
  ["adapter"],
  ["babylon", "phaser", "pixi", "three"],
];

function importsIn(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((file) =>
      [...readFileSync(join(folder, file), "utf8").matchAll(/(?:from |import[ (])"([^"]+)"/g)].map(([, name]) => ({
        file,
        name,
      })),
    );
}

it("has imports that run one way", () => {
  const top = (path) => path.split(/[/\\.]/)[0];
  const layer = (path) => LAYERS.findIndex((names) => names.includes(top(path)));
  const wrong = importsIn("src").filter(({ file, name }) => {
    if (!name.startsWith(".")) return !name.replace(/^@/, "").startsWith(top(file));
    const target = join(dirname(file), name);
    return top(target) !== top(file) && layer(target) >= layer(file);
  });
  expect(importsIn("src").length).toBeGreaterThan(300);
  expect(wrong).toEqual([]);
});

it.each(["src", "games/warships", "games/recipes"])(
  "has no import cycle in %s, even a long one or one only for types",
  (folder) => {
    const moduleOf = (path) => path.replace(/\.(js|tsx?)$/, "");
    const importsOf = new Map();
    for (const { file, name } of importsIn(folder).filter(({ name }) => name.startsWith("."))) {
      const from = moduleOf(file);
      importsOf.set(from, [...(importsOf.get(from) ?? []), moduleOf(join(dirname(file), name))]);
    }
    const cycles = [];
    const done = new Set();
    const visit = (file, trail) => {
      if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file].join(" → "));
      else if (!done.has(file)) {
        for (const next of importsOf.get(file) ?? []) visit(next, [...trail, file]);
        done.add(file);
      }
    };
    for (const file of importsOf.keys()) visit(file, []);
    expect(done.size).toBeGreaterThan(folder === "src" ? 100 : 40);
    expect(cycles).toEqual([]);
  },
);

it.each(["games", "examples"])("has %s that use only the public entry points", (folder) => {
  const names = importsIn(folder).map(({ name }) => name);
  expect(names).toContain("gunnery/2d");
  expect(
    names.filter((name) => name.includes("src/") || /^gunnery\/(?!(2d|3d|babylon|phaser|pixi|three)$)/.test(name)),
  ).toEqual([]);
});
