// `npx tsx test/support/write-fixtures.ts` writes the saves of a new format. It never replaces those of an old one.
import { writeFileSync } from "node:fs";
import { betweenTicks } from "./between-ticks.js";
import { readingsOf } from "./readings.js";
import { fixtureOf, fullShowcase, readingsFileOf } from "./showcase.js";

const write = (file, json) => writeFileSync(file, `${JSON.stringify(json)}\n`, { flag: "wx" });

function store(world, scene) {
  const saved = world.save();
  write(fixtureOf(saved.format, saved.dimensions, scene), saved);
  write(readingsFileOf(saved.format, saved.dimensions, scene), readingsOf(world));
}

for (const dimensions of [2, 3]) {
  const world = fullShowcase(dimensions);
  const named = Object.fromEntries([...world.bodies, ...world.turrets].map((thing) => [thing.data, thing]));
  // A save notes which functions were set.
  world.resolveHit = () => undefined;
  named.main.priority = () => 0;
  named.bunker.predict = () => named.bunker.position;
  store(world, "");
  store(betweenTicks(dimensions), "-between-ticks");
}
