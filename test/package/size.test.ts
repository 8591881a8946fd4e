import { resolve } from "node:path";
import { expect, it } from "vitest";
import { bundleSize } from "../../bench/bundle-size.js";
import { writeModules } from "../../scripts/build/modules.js";
import { builtWith } from "./built.js";

const dist = resolve(builtWith(writeModules));

it.each(["2d", "3d"])("costs under 5 kB to import only `intercept` from gunnery/%s", async (entry) => {
  const bytes = await bundleSize(entry, "intercept", dist);
  expect(bytes).toBeGreaterThan(500);
  expect(bytes).toBeLessThan(5000);
});

it("costs at most 90 kB to import all of gunnery/2d", async () => {
  const bytes = await bundleSize("2d", undefined, dist);
  expect(bytes).toBeGreaterThan(await bundleSize("2d", "circle", dist));
  expect(bytes).toBeLessThanOrEqual(90_000);
});
