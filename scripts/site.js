import { fileURLToPath } from "node:url";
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
 *
 * @typedef {object} PageServer
 * @property {string} url
 * @property {() => Promise<void>} close
 */

const root = new URL("../", import.meta.url);

/**
 * Serves the pages on a free local port.
 * @returns {Promise<PageServer>}
 */
export async function servePages() {
  // Loaded here, because most tests use a server that is already running.
  const { createServer } = await import("vite");
  const server = await createServer({
    configFile: fileURLToPath(new URL("vite.config.ts", root)),
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0, hmr: false, watch: null, fs: { allow: [fileURLToPath(root)] } },
  });
  await server.listen();
  return { url: String(server.resolvedUrls?.local[0]), close: () => server.close() };
}

/**
 * Opens a server's pages in a browser. Closing the site closes both.
 * @param {PageServer} server
 * @param {import("playwright-core").Browser} browser
 * @returns {Site}
 */
export function siteOf(server, browser) {
  return {
    async open(path, options) {
      const page = await browser.newPage({ viewport: { width: 960, height: 540 }, ...options });
      page.setDefaultTimeout(120_000);
      /** @type {string[]} */
      const errors = [];
      page.on("pageerror", (error) => errors.push(String(error.stack ?? error)));
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      await page.goto(new URL(path, server.url).href);
      return { page, errors };
    },
    urlOf: (path) => `/@fs${new URL(path, root).pathname}`,
    async close() {
      await browser.close();
      await server.close();
    },
  };
}

/**
 * Starts a server and a headless browser of its own, for benchmarks and for tests that need special flags.
 * @param {string[]} [flags] Extra command-line flags for the browser.
 * @returns {Promise<Site>}
 */
export async function startSite(flags) {
  return siteOf(await servePages(), await launchBrowser(flags));
}
