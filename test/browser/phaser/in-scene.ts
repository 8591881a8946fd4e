import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { type Site, startSite, type Visit } from "../../../scripts/site.js";
import type { freshScene } from "./kit.js";

type Kit = ReturnType<typeof freshScene>;

/** Opens one page for a file of tests. Returns a function that runs code there, each time in a new Phaser scene. */
export function usePhaser() {
  let site: Site;
  let visit: Visit;
  beforeAll(async () => {
    site = await startSite();
    visit = await site.open(site.urlOf("test/browser/blank.html"));
    await visit.page.evaluate(`import("${site.urlOf("test/browser/phaser/kit.ts")}").then(() => {})`);
  });
  afterEach(() => expect(visit.errors.splice(0)).toEqual([]));
  afterAll(() => site?.close());
  return <Result, Input>(run: (kit: Kit, input: Input) => Result, input?: Input): Promise<Result> =>
    visit.page.evaluate(`(${run})(freshScene(), ${JSON.stringify(input)})`);
}

export function near(x: number, y: number, digits = 6) {
  return { x: expect.closeTo(x, digits), y: expect.closeTo(y, digits) };
}

export function expectSolidAsDrawn({ drawn, wrong }: { drawn: number; wrong: number }) {
  expect(drawn).toBeGreaterThan(50);
  expect(wrong).toBe(0);
}
