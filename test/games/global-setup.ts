// Starts the one server and the one browser that every file of browser tests uses.
import { chromium } from "playwright-core";
import type { TestProject } from "vitest/node";
import { launchOptions } from "../../scripts/browser.js";
import { servePages } from "../../scripts/site.js";

export default async function setUp(project: TestProject) {
  const server = await servePages();
  const browser = await chromium.launchServer({ ...launchOptions(), host: "127.0.0.1" });
  project.provide("siteUrl", server.url);
  project.provide("browserUrl", browser.wsEndpoint());
  return async () => {
    await browser.close();
    await server.close();
  };
}
