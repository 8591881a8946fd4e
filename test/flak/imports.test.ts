import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";

const files = ["games/flak", "games/common", "server"].flatMap((folder) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => join(folder, file)),
);

const importsOf = (file) =>
  [...readFileSync(file, "utf8").matchAll(/(?:from |import[ (])"(\.[^"]+)\.js"/g)].map(([, name]) =>
    join(dirname(file), `${name}.ts`),
  );

it("has no import cycle in Flak or its server, even one that is only for types", () => {
  // Peel off files that import nothing which is left. A cycle can never be peeled off.
  const left = new Set(files);
  for (let before = Infinity; left.size < before; ) {
    before = left.size;
    for (const file of left) if (!importsOf(file).some((other) => left.has(other))) left.delete(file);
  }
  expect(importsOf(join("games/flak/rules/unit.ts"))).toContain(join("games/flak/rules/blueprints.ts"));
  expect([...left]).toEqual([]);
});
