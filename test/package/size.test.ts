import { expect, it } from "vitest";
import { bundleSize } from "../../bench/bundle-size.js";

it.each(["2d", "3d"])("costs under 5 kB to import only `intercept` from gunnery/%s", async (entry) => {
  const bytes = await bundleSize(entry, "intercept");
  expect(bytes).toBeGreaterThan(500);
  expect(bytes).toBeLessThan(5000);
});
