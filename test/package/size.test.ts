import { expect, it } from "vitest";
import { bundleSize } from "../../bench/bundle-size.js";

it.each(["2d", "3d"])("costs under 5 kB to import only `intercept` from gunnery/%s", async (entry) => {
  const bytes = await bundleSize(entry, "intercept");
  expect(bytes).toBeGreaterThan(500);
  expect(bytes).toBeLessThan(5000);
});

// The aim is 90 kB, and it is not met. This keeps the gap from growing unnoticed: lower it as the size comes down.
it("costs at most 97 kB to import all of gunnery/2d", async () => {
  const bytes = await bundleSize("2d");
  expect(bytes).toBeGreaterThan(await bundleSize("2d", "circle"));
  expect(bytes).toBeLessThanOrEqual(97_000);
});
