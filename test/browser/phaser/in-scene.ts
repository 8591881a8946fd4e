import { afterAll, afterEach, beforeAll, describe, expect } from "vitest";
import type { Site, Visit } from "../../../scripts/site.js";
import { joinSite } from "../../games/site.js";
import type { freshScene } from "./kit.js";

type Kit = ReturnType<typeof freshScene>;
/** Runs code in the page, each time in a new Phaser scene. */
type InScene = <Result, Input>(run: (kit: Kit, input: Input) => Result, input?: Input) => Promise<Result>;

const PACKAGES = { 3: "phaser3", 4: "phaser" };

/** Declares the tests once for each major version of Phaser, which gets a page of its own. */
export function onEachPhaser(declare: (inScene: InScene, version: number) => void) {
  let site: Site;
  beforeAll(async () => {
    site = await joinSite();
  });
  afterAll(() => site?.close());

  describe.each([3, 4])("Phaser %d", (version) => {
    let visit: Visit;
    beforeAll(async () => {
      visit = await site.open(site.urlOf("test/browser/blank.html"));
      await visit.page.addScriptTag({ path: `node_modules/${PACKAGES[version]}/dist/phaser.min.js` });
      expect(await visit.page.evaluate("parseInt(Phaser.VERSION)")).toBe(version);
      await visit.page.evaluate(`import("${site.urlOf("test/browser/phaser/kit.ts")}").then(() => {})`);
    });
    afterEach(() => expect(visit.errors.splice(0)).toEqual([]));
    afterAll(() => visit?.page.close());
    declare((run, input) => visit.page.evaluate(`(${run})(freshScene(), ${JSON.stringify(input)})`), version);
  });
}
