import type { BrowserContextOptions } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { type Site, startSite, type Visit } from "../../scripts/site.js";

/** Serves the site for one file of tests. After each test its pages are closed, and must have logged no error. */
export function serveSite(): Pick<Site, "open" | "urlOf"> {
  let site: Site;
  const visits: Visit[] = [];
  beforeAll(async () => {
    site = await startSite();
  });
  afterEach(async () => {
    const done = visits.splice(0);
    for (const { page } of done) await page.close();
    expect(done.flatMap(({ errors }) => errors)).toEqual([]);
  });
  afterAll(() => site.close());
  return {
    urlOf: (path) => site.urlOf(path),
    async open(path: string, options?: BrowserContextOptions) {
      const visit = await site.open(path, options);
      visits.push(visit);
      return visit;
    },
  };
}
