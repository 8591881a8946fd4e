import { fileURLToPath } from "node:url";
import { createServer } from "vite";
import { launchBrowser } from "./browser.js";

/**
 * @typedef {object} Visit
 * @property {import("playwright-core").Page} page
 * @property {string[]} errors Uncaught exceptions and console errors, as they come.
 *
 * @typedef {object} Site
 * @property {(path: string, options?: import("playwright-core").BrowserContextOptions) => Promise<Visit>} open
 * @property {(path: string) => string} urlOf The URL that serves a file of the project, given from its root.
 * @property {() => Promise<void>} close
 */

const root = new URL("../", import.meta.url);

/**
 * Serves the pages on a free local port and starts a headless browser for them, for tests and benchmarks.
 * @param {string[]} [flags] Extra command-line flags for the browser.
 * @returns {Promise<Site>}
 */
export async function startSite(flags) {
  const server = await createServer({
    configFile: fileURLToPath(new URL("vite.config.ts", root)),
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0, hmr: false, watch: null, fs: { allow: [fileURLToPath(root)] } },
  });
  await server.listen();
  const base = server.resolvedUrls?.local[0];
  const browser = await launchBrowser(flags);
  return {
    async open(path, options) {
      const page = await browser.newPage({ viewport: { width: 960, height: 540 }, ...options });
      page.setDefaultTimeout(120_000);
      /** @type {string[]} */
      const errors = [];
      page.on("pageerror", (error) => errors.push(String(error.stack ?? error)));
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      await page.goto(new URL(path, base).href);
      return { page, errors };
    },
    urlOf: (path) => `/@fs${new URL(path, root).pathname}`,
    async close() {
      await browser.close();
      await server.close();
    },
  };
}
