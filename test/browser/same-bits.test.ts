import { afterAll, expect, it } from "vitest";
import { startSite } from "../../scripts/site.js";
import { hashBattle } from "../support/battle.js";

const site = await startSite();
afterAll(() => site.close());

it.each([2, 3])("hashes a %dD battle the same in Chromium as in Node", async (dimensions) => {
  const { page, errors } = await site.open(site.urlOf("test/browser/blank.html"));
  const inBrowser = await page.evaluate(
    `import("${site.urlOf("test/support/battle.ts")}").then((battle) => battle.hashBattle(${dimensions}))`,
  );
  expect(inBrowser).toEqual(hashBattle(dimensions));
  expect(errors).toEqual([]);
});
