import { afterAll, expect, it } from "vitest";
import { joinSite } from "../games/site.js";
import { fight, hashBattle, startBattle } from "../support/battle.js";

const site = await joinSite();
afterAll(() => site.close());

it.each([2, 3])("hashes a %dD battle the same in Chromium as in Node", async (dimensions) => {
  const { page, errors } = await site.open(site.urlOf("test/browser/blank.html"));
  const inBrowser = await page.evaluate(
    `import("${site.urlOf("test/support/battle.ts")}").then((battle) => battle.hashBattle(${dimensions}))`,
  );
  expect(inBrowser).toEqual(hashBattle(dimensions));
  expect(errors).toEqual([]);
});

it.each([2, 3])("goes on in Chromium with a %dD battle that Node saved", async (dimensions) => {
  const world = startBattle(dimensions);
  fight(world, dimensions, 70);
  const saved = JSON.stringify(JSON.stringify(world.save()));
  const { page, errors } = await site.open(site.urlOf("test/browser/blank.html"));
  const inBrowser = await page.evaluate(
    `import("${site.urlOf("test/support/battle.ts")}").then((battle) => battle.resumeBattle(JSON.parse(${saved}), ${dimensions}, 80))`,
  );
  expect(inBrowser).toEqual(fight(world, dimensions, 80));
  expect(errors).toEqual([]);
});
