import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, preview } from "vite";
import { expect, it, onTestFinished } from "vitest";
import { launchBrowser } from "../../scripts/browser.js";

it("builds a static site whose pages all work from a sub-path", async () => {
  const root = mkdtempSync(join(tmpdir(), "gunnery-site-"));
  await build({ configFile: "vite.config.ts", logLevel: "error", build: { outDir: join(root, "some/where") } });
  const server = await preview({
    configFile: false,
    appType: "mpa",

    build: { outDir: root },
    preview: { host: "127.0.0.1", port: 0 },
  });
  const browser = await launchBrowser();
  onTestFinished(async () => {
    await browser.close();
    await server.close();
    rmSync(root, { recursive: true });
  });

  const page = await browser.newPage({ viewport: { width: 480, height: 270 } });
  const errors = [];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  const home = `${server.resolvedUrls.local[0]}some/where/`;
  await page.goto(home);
  const cards = await page.$$eval("a:has(img)", (links) =>
    links.map((link) => [link.href, link.querySelector("img").naturalWidth]),
  );
  expect(cards).toEqual(["flak/", "warships/", "range/"].map((path) => [home + path, 960]));
  for (const [address] of cards) {
    await page.goto(address);
    await page.waitForSelector("canvas");
  }
  expect(errors).toEqual([]);
});
