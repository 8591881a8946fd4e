// `npx tsx test/support/write-fixtures.ts` writes the saves of a new format. It never replaces those of an old one.
import { mkdirSync, writeFileSync } from "node:fs";
import { fixtureOf, showcase } from "./showcase.js";

for (const dimensions of [2, 3]) {
  mkdirSync(new URL(".", fixtureOf(dimensions)), { recursive: true });
  writeFileSync(fixtureOf(dimensions), `${JSON.stringify(showcase(dimensions).save())}\n`, { flag: "wx" });
}
