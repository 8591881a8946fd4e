import { type BrowserContextOptions, chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, inject } from "vitest";
import { type Site, siteOf, startSite, type Visit } from "../../scripts/site.js";

/**
 * Connects to the server and the browser that all files share. Closing it closes only the pages that it opened.
 * Tests of online play get a server in their own process instead, so that they can reach into its rooms.
 */
export async function joinSite(): Promise<Site> {
  if (inject("hasOwnSite")) return startSite();
  return siteOf({ url: inject("siteUrl"), async close() {} }, await chromium.connect(inject("browserUrl")));
}

/** Serves the site for one file of tests. After each test its pages are closed, and must have logged no error. */
export function serveSite(): Pick<Site, "open" | "urlOf"> {
  let site: Site;
  const visits: Visit[] = [];
  beforeAll(async () => {
    site = await joinSite();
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
