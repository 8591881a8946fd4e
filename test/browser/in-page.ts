import { afterAll, afterEach, beforeAll, expect } from "vitest";
import type { Site, Visit } from "../../scripts/site.js";
import { joinSite } from "../games/site.js";

/**
 * Opens one page for a file of tests, and loads a module of test/browser in it. Returns a function that runs code there,
 * giving it the result of the module's export `setUp`.
 */
export function inPageWith(module: string, prepare?: (page: Visit["page"]) => Promise<unknown>) {
  let site: Site;
  let visit: Visit;
  beforeAll(async () => {
    site = await joinSite();
    visit = await site.open(site.urlOf("test/browser/blank.html"));
    await prepare?.(visit.page);
    await visit.page.evaluate(
      `import("${site.urlOf(`test/browser/${module}`)}").then((kit) => void (window.kit = kit))`,
    );
  });
  afterEach(() => expect(visit.errors.splice(0)).toEqual([]));
  afterAll(() => site?.close());
  return <Result>(run: (kit, input) => Result, input?: unknown): Promise<Awaited<Result>> =>
    visit.page.evaluate(`(async () => (${run})(await kit.setUp(), ${JSON.stringify(input)}))()`);
}
