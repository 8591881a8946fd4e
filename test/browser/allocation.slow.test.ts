import { expect, it } from "vitest";
import { allocationInChromium } from "../../bench/footprint.js";

it("allocates nothing for a shell in flight in Chromium", async () => {
  // One boxed number for each shell that takes the exact sweep would come to 1.2.
  expect(Math.max(...(await allocationInChromium()))).toBeLessThan(0.5);
});
